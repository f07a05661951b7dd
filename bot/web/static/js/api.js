// The HTTP API. A call is repeated until the server answers it, so callers see only refusals.

const TOKEN_KEY = "rather.token";
const TIMEOUT_MS = 45_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 2000;
// A proxy answers 502 or 504 when the server behind it is gone.
const OUTAGES = { 502: "lost", 503: "starting", 504: "lost" };

export class Refusal extends Error {}
export class SessionEnded extends Refusal {}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function storage() {
  try {
    return window.localStorage;
  } catch {
    return null; // Site data is blocked, so the session lasts as long as the page.
  }
}

// crypto.randomUUID is missing on plain http.
function requestId() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}

export class Api {
  #token = null;
  #onConnection;

  /** `onConnection` hears "up", "starting" or "lost" after each attempt. */
  constructor(onConnection) {
    this.#onConnection = onConnection;
  }

  get hasSession() {
    return this.#token !== null;
  }

  messages(after) {
    const query = after ? `?${new URLSearchParams({ after })}` : "";
    return this.#exchange("GET", `api/messages${query}`);
  }

  send(content) {
    return this.#exchange("POST", "api/messages", { ...content, request_id: requestId() });
  }

  async #exchange(method, path, body) {
    this.#token ??= storage()?.getItem(TOKEN_KEY) ?? (await this.#createSession());
    return (await this.#call(method, path, body)).messages;
  }

  async #createSession() {
    const { token } = await this.#call("POST", "api/sessions");
    storage()?.setItem(TOKEN_KEY, token);
    return token;
  }

  async #call(method, path, body) {
    const token = this.#token;
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      const reply = await attempt(method, path, body, token);
      const outage = reply ? OUTAGES[reply.status] : "lost";
      this.#onConnection(outage ?? "up");
      if (!outage) return this.#read(reply, token);
      await pause(wait);
    }
  }

  #read({ status, json }, token) {
    if (status < 400 && json) return json;
    const reason = json?.error ?? `The server gave an unexpected answer (${status}).`;
    if (status !== 401) throw new Refusal(reason);
    // Another tab may have stored a new token already.
    if (storage()?.getItem(TOKEN_KEY) === token) storage().removeItem(TOKEN_KEY);
    if (this.#token === token) this.#token = null;
    throw new SessionEnded(reason);
  }
}

/** The reply's status and JSON, or null when the network failed. */
async function attempt(method, path, body, token) {
  try {
    const response = await fetch(path, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, json: isJson ? await response.json() : null };
  } catch {
    return null;
  }
}
