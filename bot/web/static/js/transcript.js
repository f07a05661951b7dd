// The messages on the page, in order, with each prompt drawn once in its newest version.

import { isCardPress } from "./buttons.js";
import { element } from "./dom.js";
import { Entry } from "./entry.js";

// The header's command reads better as the name of its button.
const COMMANDS = new Map([["/help", "Help"]]);

export function drawOwnMessage({ text, role }) {
  if (text === "/start") return element("p", { class: "divider" }, "New chat");
  return element(
    "p",
    { class: "bubble own", "data-role": role },
    element("span", { class: "spoken" }, "You: "),
    element("bdi", {}, COMMANDS.get(text) ?? text),
  );
}

export class Transcript {
  #log;
  #prompts = new Map();
  #open = null;

  constructor(log) {
    this.#log = log;
  }

  /** The element of the prompt that awaits an answer. */
  get openNode() {
    return this.#open?.node;
  }

  /** Whether `messages` hold a prompt other than the open one. */
  isMovedOnBy(messages) {
    return messages.some(({ prompt }) => prompt && this.#prompts.get(prompt) !== this.#open);
  }

  clear() {
    this.#log.replaceChildren();
    this.#prompts.clear();
    this.#open = null;
  }

  buttonFor(control) {
    const entry = [...this.#prompts.values()].find(({ node }) => node.contains(control));
    return entry.buttonFor(control);
  }

  /** Draws `messages`. Returns the elements that hold them, and what to say aloud. */
  add(messages) {
    const nodes = [];
    const spoken = [];
    for (const message of messages) {
      if (message.from === "person") {
        this.#notePress(message);
        if (!isCardPress(message)) nodes.push(this.#log.appendChild(drawOwnMessage(message)));
      } else {
        const entry = this.#place(message);
        spoken.push(entry.show(message));
        nodes.push(entry.node);
      }
    }
    return { nodes, spoken: spoken.filter(Boolean) };
  }

  #notePress(message) {
    if (!message.role) return;
    if (isCardPress(message)) this.#prompts.forEach((entry) => entry.notePress(message));
    else this.#open?.notePress(message);
  }

  #place({ prompt }) {
    const entry = this.#prompts.get(prompt) ?? new Entry();
    if (entry === this.#open) {
      // Moving the entry would drop its focus, so what came after it moves instead.
      while (entry.node.nextSibling) entry.node.before(entry.node.nextSibling);
      return entry;
    }
    this.#log.append(entry.node);
    if (prompt) {
      this.#open?.close();
      this.#open = entry;
      this.#prompts.set(prompt, entry);
    }
    return entry;
  }
}
