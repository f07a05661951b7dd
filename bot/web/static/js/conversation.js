// Keeps the page in step with the server: one message out at a time, and a poll when idle.

import { Refusal, SessionEnded, pause } from "./api.js";

const POLL_MS = 4000;
const STALE_MS = 12 * 60 * 60 * 1000;

export class Conversation {
  #api;
  #view;
  #queue = Promise.resolve();
  #waiting = 0;
  #tasksBegun = 0;
  #session = 0;
  #lastId = null;
  #polling = false;
  #hasWorked = false;

  /** `view` has restore(messages), receive(messages) and refuse(reason). */
  constructor(api, view) {
    this.#api = api;
    this.#view = view;
  }

  async run() {
    await this.#enqueue(() => this.#open());
    for (;;) {
      await pause(POLL_MS);
      await this.poll();
    }
  }

  /** Sends `content` after all that was sent before. Resolves to whether the server took it. */
  send(content, onReplies) {
    return this.#enqueue(async () => onReplies(this.#noted(await this.#api.send(content))));
  }

  /** Fetches what this page has not caused, and so also finds out that the connection is gone. */
  async poll() {
    if (document.hidden || this.#polling || this.#waiting || !this.#api.hasSession) return;
    const tasksBefore = this.#tasksBegun;
    this.#polling = true;
    try {
      const messages = await this.#api.messages(this.#lastId);
      // A message sent meanwhile may be among these, and is drawn with its own replies.
      if (messages.length && tasksBefore === this.#tasksBegun) {
        this.#view.receive(this.#noted(messages));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof SessionEnded && tasksBefore === this.#tasksBegun) this.#renew();
    } finally {
      this.#polling = false;
    }
  }

  async #open() {
    const messages = await this.#api.messages().catch((error) => {
      if (error instanceof SessionEnded) return this.#api.messages();
      throw error;
    });
    this.#lastId = null;
    this.#view.restore(this.#noted(messages));
    if (!messages.length || Date.now() - Date.parse(messages.at(-1).at) > STALE_MS) {
      const replies = this.#noted(await this.#api.send({ text: "/start" }));
      this.#view.receive([{ from: "person", text: "/start" }, ...replies]);
    }
    this.#hasWorked = true;
  }

  #renew() {
    this.#session += 1;
    this.#hasWorked = false;
    this.#view.refuse("Your session had ended, so this is a new one.");
    this.#enqueue(() => this.#open());
  }

  #enqueue(task) {
    const session = this.#session;
    this.#waiting += 1;
    this.#tasksBegun += 1;
    const done = this.#queue.then(() => session === this.#session && this.#perform(task));
    this.#queue = done.finally(() => (this.#waiting -= 1));
    return done;
  }

  async #perform(task) {
    try {
      await task();
      return true;
    } catch (error) {
      // Renewing a session that never worked would make new ones without end.
      if (error instanceof SessionEnded && this.#hasWorked) this.#renew();
      else if (error instanceof Refusal) this.#view.refuse(error.message);
      else reportError(error);
      return false;
    }
  }

  #noted(messages) {
    this.#lastId = messages.at(-1)?.id ?? this.#lastId;
    return messages;
  }
}
