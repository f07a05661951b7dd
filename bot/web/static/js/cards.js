// Lists of items with their own buttons: full cards for recommendations, rows for the rest.

import { drawButton, findButton } from "./buttons.js";
import { drawArt, drawCaption } from "./cover.js";
import { element, isWebAddress, reconcile } from "./dom.js";
import { drawStars, showStars } from "./stars.js";

const compactNumber = new Intl.NumberFormat("en", { notation: "compact" });

function drawControls(item, message) {
  const rates = message.buttons.filter(({ role, item: id }) => role === "rate" && id === item.id);
  const verdicts = ["seen", "not_for_me"].map((role) => findButton(message, role, item));
  return element(
    "div",
    { class: "controls" },
    rates.length > 0 && drawStars(item, rates),
    element(
      "div",
      { class: "verdicts" },
      ...verdicts.filter(Boolean).map((button) => drawButton(button, { class: "verdict" })),
    ),
  );
}

function drawScore({ mean_rating: mean, rating_count: count }) {
  if (!mean) return null;
  const source = count
    ? ` from ${compactNumber.format(count)} rating${count === 1 ? "" : "s"}`
    : "";
  return element(
    "span",
    { class: "score", role: "img", "aria-label": `Rated ${mean.toFixed(1)}${source}` },
    `★ ${mean.toFixed(1)}`,
    count ? element("small", {}, ` (${compactNumber.format(count)})`) : null,
  );
}

function drawLinks(item) {
  const links = (item.links ?? []).filter(({ url }) => isWebAddress(url));
  const draw = ({ title, url }) =>
    element(
      "a",
      {
        href: url,
        target: "_blank",
        rel: "noopener noreferrer",
        "aria-label": `${title}: ${item.title}`,
      },
      title,
    );
  return element("div", { class: "links" }, ...links.map(draw));
}

function drawCard(item, message) {
  const labels = element(
    "span",
    { class: "labels" },
    item.badge ? element("span", { class: "badge" }, item.badge) : null,
    drawScore(item),
  );
  return [
    drawArt(item, drawCaption(item), labels),
    element("p", { class: "why" }, item.why),
    drawControls(item, message),
    drawLinks(item),
  ];
}

function drawRow(item, message) {
  return [drawArt(item), drawCaption(item), drawControls(item, message)];
}

/** Brings `list` up to date with `message`, and returns the cards that are new. */
export function fillCards(list, message) {
  const [shape, draw] = message.kind === "recommendations" ? ["card", drawCard] : ["row", drawRow];
  const parts = message.items.map((item) => [
    { ...item, stars: null },
    () =>
      element(
        "li",
        { class: shape, tabindex: -1, "aria-label": item.title, "data-item": item.id },
        ...draw(item, message),
      ),
  ]);
  const drawn = reconcile(list, parts);
  message.items.forEach((item, index) => {
    const stars = list.children[index].querySelector(".stars");
    if (stars && item.stars) showStars(stars, item.stars);
  });
  return drawn;
}

/** Shows on its card that `button` was pressed. The server redraws only the open list. */
export function markCard(list, button) {
  const card = [...list.children].find((child) => child.dataset.item === button.item);
  if (!card) return;
  if (button.role === "rate") return showStars(card.querySelector(".stars"), button.stars);
  card.querySelector(`[data-role="${button.role}"]`).ariaPressed = "true";
}
