// One message of the bot on the page. A newer version of its prompt changes only what differs.

import { drawChips, isAnswer, isCardPress, meaning } from "./buttons.js";
import { fillCards, markCard } from "./cards.js";
import { element, reconcile } from "./dom.js";
import { settle } from "./guard.js";
import { drawChoice, drawProgress, drawRecap, progressText, titles } from "./question.js";

/** The first line, or the question that it opens with. */
const headline = (text) => text.match(/^[^\n?]*\??/)[0];

function drawHeading({ text, progress }) {
  const lead = text.slice(headline(text).length).trim();
  return element(
    "div",
    { class: "heading" },
    element("h2", { dir: "auto" }, headline(text)),
    progress ? drawProgress(progress) : null,
    lead ? element("p", { class: "lead", dir: "auto" }, lead) : null,
  );
}

function drawBubble(text) {
  const lines = text.split(/\n+/).map((line) => element("p", { dir: "auto" }, line));
  return element("div", { class: "bubble" }, ...lines);
}

function chipsPart(buttons, name, className) {
  return buttons.length > 0 && [buttons.map(meaning), () => drawChips(buttons, name, className)];
}

export class Entry {
  node = element("div", { class: "entry", tabindex: -1 });
  #cards = element("ul", { class: "cards" });
  #message = null;
  #isOpen = true;
  #answer = null;

  get #isQuestion() {
    return this.#message.left.length > 0 && this.#message.right.length > 0;
  }

  /** Draws `message`, and returns the few words that a screen reader should say of it. */
  show(message) {
    const isUpdate = this.#message !== null && this.#isOpen;
    const lists = ["buttons", "left", "right", "items"].map((name) => [name, message[name] ?? []]);
    this.#message = { ...message, text: message.text ?? "", ...Object.fromEntries(lists) };
    this.#isOpen = true;
    this.#answer = null;
    this.#draw();

    const focused = [...this.#cards.children].findIndex((card) => card.matches(":focus-within"));
    const newCards = fillCards(this.#cards, this.#message);
    if (focused >= 0 && !this.#cards.matches(":focus-within")) {
      (this.#cards.children[focused] ?? this.node).focus({ preventScroll: true });
    }
    if (!isUpdate) return this.#summary();
    for (const card of newCards) {
      card.classList.add("replacement");
      settle(card);
    }
    return newCards.map((card) => `New: ${card.ariaLabel}.`).join(" ");
  }

  /** Takes away the buttons that a newer prompt has made stale. */
  close() {
    this.#isOpen = false;
    this.#draw();
  }

  buttonFor(control) {
    return this.#message.buttons.find((button) => meaning(button) === control.dataset.meaning);
  }

  /** Shows the effect of a person's message, if it was a press of one of this entry's buttons. */
  notePress({ role, text }) {
    const button = this.#message.buttons.find((each) => each.role === role && each.title === text);
    if (button && isCardPress(button)) markCard(this.#cards, button);
    else if (button && isAnswer(button)) this.#answer = button;
  }

  #draw() {
    const { kind, text, items, buttons } = this.#message;
    const isPanel = this.#isQuestion || items.length > 0;
    this.node.dataset.kind = kind;
    this.node.classList.toggle("open", this.#isOpen && buttons.length > 0);
    if (isPanel || buttons.length) {
      this.node.role = "group";
      this.node.ariaLabel = headline(text);
    }
    const parts = this.#isQuestion ? this.#questionParts() : this.#listParts();
    reconcile(this.node, parts.filter(Boolean));
  }

  #questionParts() {
    const message = this.#message;
    const { left, right, items } = message;
    if (!this.#isOpen) return [["recap", () => drawRecap(message, this.#answer)]];
    return [
      this.#headingPart(),
      [[...left, ...right].map((item) => item.id), () => drawChoice(message)],
      chipsPart(this.#chips(), "Other options", "quiet"),
      items.length > 0 && ["so far", () => element("h3", {}, "Best so far")],
      items.length > 0 && ["cards", () => this.#cards],
    ];
  }

  #listParts() {
    const { kind, text, items, buttons } = this.#message;
    const steers = buttons.filter((button) => button.role === "steer");
    const isSurvey = kind === "survey";
    return [
      items.length > 0 || (isSurvey && this.#isOpen)
        ? this.#headingPart()
        : text && [["bubble", text], () => drawBubble(text)],
      items.length > 0 && ["cards", () => this.#cards],
      this.#isOpen && chipsPart(steers, "Steer the list", "steer"),
      this.#isOpen && chipsPart(this.#chips(), isSurvey ? "Your answer" : "What next", "next"),
    ];
  }

  #headingPart() {
    const { text, progress } = this.#message;
    return [[text, progress], () => drawHeading(this.#message)];
  }

  #chips() {
    const hasOwnPlace = (button) =>
      isCardPress(button) || (this.#isQuestion ? isAnswer(button) : button.role === "steer");
    return this.#message.buttons.filter((button) => !hasOwnPlace(button));
  }

  #summary() {
    const { text, progress, left, right, items } = this.#message;
    const content = this.#isQuestion
      ? `Left: ${titles(left)}. Right: ${titles(right)}.`
      : titles(items);
    return [progress && `${progressText(progress)}.`, text, content].filter(Boolean).join(" ");
  }
}
