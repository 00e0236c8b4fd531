/** The Play button, which finds an opponent, and what stands in its place while it does. */

import { clockText, DEFAULT_CLOCK, shortClockText, SLOWEST_TURN, USUAL_CLOCKS } from "../game/clock-text.js";
import { h } from "../ui/dom.js";
import { checkbox, REPEATABLE, troubleText } from "../ui/widgets.js";
import { cancelSearch, isCancelling, search, seekGame } from "./own-seek.js";

let chosen = DEFAULT_CLOCK;
let rated = true;

export function playButton() {
  return h("div.play-now", { role: "group", "aria-label": "Play someone", tabindex: -1 }, searchStatus() ?? form());
}

function form() {
  const clock = USUAL_CLOCKS[chosen];
  const clocks = Object.keys(USUAL_CLOCKS).map((name) => {
    const props = { ...REPEATABLE, type: "button", title: clockText({ clock: USUAL_CLOCKS[name] }) };
    return h("button", { ...props, "aria-pressed": name === chosen, onclick: () => (chosen = name) }, name);
  });
  return h(
    "form",
    { onsubmit: () => seekGame({ clock, rated }) },
    h("div.segments", { role: "group", "aria-label": "Clock" }, clocks),
    checkbox("Rated", rated, (value) => (rated = value)),
    h("button.primary.large", {}, "Play"),
    h("small", {}, `Finds an opponent. ${clockText({ clock })}.`),
  );
}

export function searchStatus() {
  if (!search) return null;
  const { terms } = search.wish;
  const doing = isCancelling()
    ? "Cancelling…"
    : (terms.players ?? 2) > 2
      ? "Looking for players…"
      : "Looking for an opponent…";
  const detail = search.online ? termsText(terms) : troubleText();
  return h(
    "div.searching",
    {},
    h("span.spinner", { "aria-hidden": true }),
    h("p", { role: "status" }, h("strong", {}, doing), " ", h("small", {}, detail)),
    h("button", { onclick: cancelSearch, "aria-disabled": isCancelling() }, "Cancel"),
  );
}

/** @param {NewSeek} terms */
export function termsText({ players = 2, rated, rating_range: range, ...control }) {
  const facts = [
    shortClockText(control) || `${SLOWEST_TURN} a turn`,
    rated ? "Rated" : "Not rated",
    `${players} players`,
    range && `Ratings ${range[0]} to ${range[1]}`,
  ];
  return facts.filter(Boolean).join(" · ");
}
