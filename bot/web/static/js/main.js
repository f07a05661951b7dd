// Joins the parts: what a person does is sent, and what comes back is drawn.

import { Api } from "./api.js";
import { isCardPress } from "./buttons.js";
import { Conversation } from "./conversation.js";
import { guardPresses, hold, settle } from "./guard.js";
import { listenToKeys } from "./keyboard.js";
import { announce, showConnection, showProblem } from "./notices.js";
import { keepingStill, reveal, scrollToEnd } from "./scroll.js";
import { Transcript, drawOwnMessage } from "./transcript.js";

const log = document.getElementById("log");
const unsent = document.getElementById("unsent");
const textBox = document.getElementById("text");

const transcript = new Transcript(log);
const conversation = new Conversation(new Api(showConnection), {
  restore,
  receive,
  refuse: showProblem,
});

function restore(messages) {
  transcript.clear();
  transcript.add(messages);
  if (!log.lastChild) return;
  reveal(log.lastChild, log.lastChild);
  focusPrompt();
}

function receive(messages) {
  const isNewPrompt = transcript.isMovedOnBy(messages);
  const { nodes, spoken } = transcript.add(messages);
  announce(spoken);
  if (!nodes.length) return;
  // A prompt that is only repeated gives way to what was said before it, such as the help.
  reveal(nodes[0], isNewPrompt ? transcript.openNode : null);
  focusPrompt();
  settle(log);
  settle(document.querySelector("nav"));
}

function focusPrompt() {
  if (document.activeElement.closest("#composer")) return;
  transcript.openNode?.focus({ preventScroll: true });
}

/** Sends what moves the conversation on. Until the reply, nothing else may do so. */
async function say(content, { text, role }) {
  const release = hold(document.querySelectorAll("[data-advances]"));
  const bubble = unsent.appendChild(drawOwnMessage({ text, role }));
  if (content.text) scrollToEnd();
  const wasTaken = await conversation.send(content, (replies) => {
    bubble.remove();
    receive([{ from: "person", text, role }, ...replies]);
  });
  bubble.remove();
  release();
  return wasTaken;
}

/** Sends a card's button. The person stays where they are, and may press on meanwhile. */
async function pressOnCard(button, control) {
  const release = hold([control]);
  const list = control.closest(".cards");
  await conversation.send({ button: button.id }, (replies) => {
    const messages = [{ from: "person", text: button.title, role: button.role }, ...replies];
    if (transcript.isMovedOnBy(replies)) return receive(messages);
    keepingStill(list, () => announce([button.title, ...transcript.add(messages).spoken]));
  });
  release();
}

async function onClick({ target }) {
  const control = target.closest("[data-say], [data-meaning]");
  if (!control) return;
  showProblem("");
  const text = control.dataset.say;
  if (text) return say({ text }, { text });

  const button = transcript.buttonFor(control);
  control.classList.add("pressed");
  if (isCardPress(button)) await pressOnCard(button, control);
  else await say({ button: button.id }, { text: button.title, role: button.role });
  control.classList.remove("pressed");
}

async function onSubmit(event) {
  event.preventDefault();
  const text = textBox.value.trim();
  if (!text) return;
  showProblem("");
  textBox.value = "";
  if (!(await say({ text }, { text }))) textBox.value = `${text} ${textBox.value}`.trim();
}

guardPresses();
listenToKeys();
document.addEventListener("click", onClick);
document.getElementById("composer").addEventListener("submit", onSubmit);
for (const name of ["visibilitychange", "focus", "online", "offline"]) {
  window.addEventListener(name, () => conversation.poll());
}
conversation.run();
