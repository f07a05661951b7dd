// Draws a message's buttons, and finds the button behind a pressed element.

import { element } from "./dom.js";

const CARD_ROLES = ["rate", "seen", "not_for_me"];
const ANSWER_ROLES = ["left", "right", "neither", "favourite"];

/** Card buttons act on one item and leave the prompt open. All others move the talk on. */
export const isCardPress = ({ role }) => CARD_ROLES.includes(role);
export const isAnswer = ({ role }) => ANSWER_ROLES.includes(role);

/** What a button means. Unlike its id, this holds from one version of a prompt to the next. */
export function meaning({ role, item, stars, title }) {
  return JSON.stringify(item ? [role, item, stars] : [role, title]);
}

export function findButton(message, role, item) {
  return message.buttons.find(
    (button) => button.role === role && (!item || button.item === item.id),
  );
}

export function drawButton(button, attributes, ...content) {
  return element(
    "button",
    {
      type: "button",
      "aria-label": button.title,
      "data-meaning": meaning(button),
      "data-role": button.role,
      "data-advances": !isCardPress(button),
      ...attributes,
    },
    ...(content.length ? content : [button.label ?? button.title]),
  );
}

export function drawChips(buttons, name, className = "") {
  return element(
    "div",
    { class: `chips ${className}`, role: "group", "aria-label": name },
    ...buttons.map((button) => drawButton(button, { class: "chip" })),
  );
}
