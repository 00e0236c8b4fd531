/** The middle of the table: decks, face-up puzzles and the reserve. */

import { catalog } from "../api/catalog.js";
import { cardArt, cardLabel, deckArt } from "../art/card.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { spokenText } from "../ui/widgets.js";
import { stepMarks, suggestedPieces } from "./suggestion.js";

/** @import { Suggestion } from "./suggestion.js" */

/**
 * How a seat at this screen takes from the market. What the server has not listed is dimmed but can still be tried,
 * so that the refusal tells why. So is everything while the market is locked.
 * @typedef {{legal: Action[], isLocked: boolean, act: (action: Action) => unknown, recycle: (color: "white" | "black") => unknown}} MarketControls
 */

/** @param {Game} game @param {MarketControls} [controls] @param {Suggestion} [suggestion] */
export function market(game, controls, suggestion) {
  const rows = game.rows.grid
    ? soloGrid(game, controls, suggestion)
    : [markers(game), colorRow(game, "white", controls, suggestion), colorRow(game, "black", controls, suggestion)];
  return h(
    "section.market",
    { "aria-label": "Market", tabindex: -1 },
    h("div.rows", {}, rows),
    // A player's steps are marked on the buttons.
    reserve(game, controls ? undefined : suggestion),
  );
}

/** @param {Game} game @param {"white" | "black"} color @param {MarketControls} [controls] @param {Suggestion} [suggestion] */
function colorRow(game, color, controls, suggestion) {
  const right = game.rows[`${color}_right`];
  const mayRecycle = controls?.legal.some((action) => action.type === "recycle" && action.color === color);
  const marks = stepMarks(suggestion, (action) => action.type === "recycle" && action.color === color);
  const recycle = {
    onclick: () => controls?.recycle(color),
    "aria-disabled": !mayRecycle,
    "aria-label": `Recycle the ${color} row`,
    title: "Recycle this row",
  };
  return h(
    "div.row",
    {},
    deck(game, color, color, controls, suggestion),
    slots(game.rows[color], controls, suggestion),
    controls
      ? game.rules.recycle && h("button.recycle", recycle, icon("recycle"), marks)
      : marks && h("span.recycle", { title: "Recycle this row" }, icon("recycle"), marks),
    right && [h("span.divide"), slots(right, controls, suggestion)],
  );
}

/** @param {Game} game @param {MarketControls} [controls] @param {Suggestion} [suggestion] */
function soloGrid(game, controls, suggestion) {
  const locks = game.opponent?.locks.map((count, column) =>
    h(
      "span.locks",
      { class: !count && "open", role: "img", "aria-label": `Column ${column + 1}: ${plural(count, "lock")}` },
      count ? [icon("lock"), count] : "open",
    ),
  );
  return h(
    "div.row",
    {},
    deck(game, "solo", game.whites_on_top ? "white" : "black", controls, suggestion),
    h("div.grid", {}, locks, slots(game.rows.grid, controls, suggestion)),
  );
}

/** @param {Game} game */
function markers(game) {
  const { markers } = game;
  /** @param {"white" | "black"} color */
  const holder = (color) =>
    markers && h("span.marker", { class: color, title: `Holds the ${color} marker` }, seatName(game, markers[color]));
  return markers && h("div.markers", {}, holder("white"), holder("black"));
}

/** @param {Game} game @param {string} name @param {"white" | "black"} color @param {MarketControls} [controls] @param {Suggestion} [suggestion] */
function deck(game, name, color, controls, suggestion) {
  const uses = (/** @type {Action} */ action) =>
    action.type === "take_blind" && (name === "solo" || action.color === color);
  const art = [deckArt(color, game.decks[name]), stepMarks(suggestion, uses)];
  if (!controls || !game.rules.blind_take) return h("div.slot.pile", {}, art);
  /** @type {Action} */
  const action = name === "solo" ? { type: "take_blind" } : { type: "take_blind", color };
  const listed = controls.legal.some((each) => each.type === "take_blind" && (each.color ?? color) === color);
  const title = `Take unseen from the ${name} deck`;
  return takeButton("button.slot.pile", [spokenText("Take unseen from the "), art], title, listed, action, controls);
}

/** @param {(string | null)[]} row @param {MarketControls} [controls] @param {Suggestion} [suggestion] */
function slots(row, controls, suggestion) {
  return row.map((puzzle) => {
    if (!puzzle) return h("div.slot.empty");
    const takes = (/** @type {Action} */ action) => action.type === "take" && action.puzzle === puzzle;
    const art = [cardArt(puzzle, [], suggestedPieces(suggestion, puzzle)), stepMarks(suggestion, takes)];
    if (!controls) return h("div.slot", {}, art);
    const listed = controls.legal.some(takes);
    const title = `Take ${cardLabel(puzzle)}`;
    return takeButton("button.slot", [spokenText("Take "), art], title, listed, { type: "take", puzzle }, controls);
  });
}

/** @param {string} selector @param {Child} art @param {string} title @param {boolean} listed @param {Action} action @param {MarketControls} controls */
function takeButton(selector, art, title, listed, action, controls) {
  return h(
    selector,
    {
      class: listed && !controls.isLocked ? "available" : controls.legal.length > 0 && "unavailable",
      title,
      "data-card": action.type === "take" && action.puzzle,
      "data-meaning": action.type === "take" ? action.puzzle : "deck",
      onclick: () => controls.act(action),
    },
    art,
  );
}

/** @param {Game} game @param {Suggestion} [suggestion] */
function reserve(game, suggestion) {
  const stock = Object.keys(catalog.shapes).map((shape) =>
    h(
      "li",
      { class: !game.reserve[shape] && "spent" },
      pieceArt(shape),
      h("span", {}, game.reserve[shape] ?? 0),
      stepMarks(suggestion, (action) => action.type === "upgrade" && action.take === shape),
    ),
  );
  return h("div.reserve", {}, h("h2", {}, "Reserve"), h("ul", {}, stock));
}
