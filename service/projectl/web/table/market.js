/** The middle of the table: decks, face-up puzzles and the reserve. */

import { catalog } from "../api/catalog.js";
import { cardArt, cardLabel, deckArt } from "../art/card.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { h } from "../page/dom.js";
import { named } from "../page/widgets.js";
import { counted } from "../page/words.js";

/**
 * How a seat at this screen takes from the market. What the server has not listed is dimmed but can still be tried,
 * so that its refusal tells why.
 * @typedef {{legal: Action[], act: (action: Action) => unknown, recycle: (color: "white" | "black") => unknown}} Buyer
 */

/** @param {Game} game @param {Buyer} [buyer] */
export function market(game, buyer) {
  const rows = game.rows.grid
    ? soloGrid(game, buyer)
    : [markers(game), colorRow(game, "white", buyer), colorRow(game, "black", buyer)];
  return h("section.market", { "aria-label": "Market", tabindex: -1 }, h("div.rows", {}, rows), reserve(game));
}

/** @param {Game} game @param {"white" | "black"} color @param {Buyer} [buyer] */
function colorRow(game, color, buyer) {
  const right = game.rows[`${color}_right`];
  const mayRecycle = buyer?.legal.some((action) => action.type === "recycle" && action.color === color);
  const recycle = {
    onclick: () => buyer?.recycle(color),
    "aria-disabled": !mayRecycle,
    "aria-label": `Recycle the ${color} row`,
    title: "Recycle this row",
  };
  return h(
    "div.row",
    {},
    deck(game, color, color, buyer),
    slots(game.rows[color], buyer),
    buyer && game.rules.recycle && h("button.recycle", recycle, icon("recycle")),
    right && [h("span.divide"), slots(right, buyer)],
  );
}

/** @param {Game} game @param {Buyer} [buyer] */
function soloGrid(game, buyer) {
  const locks = game.opponent?.locks.map((count, column) =>
    h(
      "span.locks",
      { class: !count && "open", role: "img", "aria-label": `Column ${column + 1}: ${counted(count, "lock")}` },
      count ? [icon("lock"), count] : "open",
    ),
  );
  return h(
    "div.row",
    {},
    deck(game, "solo", game.whites_on_top ? "white" : "black", buyer),
    h("div.grid", {}, locks, slots(game.rows.grid, buyer)),
  );
}

/** @param {Game} game */
function markers({ markers, players }) {
  /** @param {"white" | "black"} color */
  const holder = (color) =>
    markers &&
    h("span.marker", { class: color, title: `Holds the ${color} marker` }, named(players[markers[color]].name));
  return markers && h("div.markers", {}, holder("white"), holder("black"));
}

/** @param {Game} game @param {string} name @param {"white" | "black"} color @param {Buyer} [buyer] */
function deck(game, name, color, buyer) {
  const art = deckArt(color, game.decks[name]);
  if (!buyer || !game.rules.blind_take) return h("div.slot.pile", {}, art);
  /** @type {Action} */
  const action = name === "solo" ? { type: "take_blind" } : { type: "take_blind", color };
  const listed = buyer.legal.some((each) => each.type === "take_blind" && (each.color ?? color) === color);
  return offer(
    "button.slot.pile",
    art,
    `Take unseen from the ${name} deck, ${game.decks[name]} left`,
    listed,
    action,
    buyer,
  );
}

/** @param {(string | null)[]} row @param {Buyer} [buyer] */
function slots(row, buyer) {
  return row.map((puzzle) => {
    if (!puzzle) return h("div.slot.empty");
    if (!buyer) return h("div.slot", {}, cardArt(puzzle));
    const listed = buyer.legal.some((action) => action.type === "take" && action.puzzle === puzzle);
    return offer("button.slot", cardArt(puzzle), `Take ${cardLabel(puzzle)}`, listed, { type: "take", puzzle }, buyer);
  });
}

/** @param {string} selector @param {View} art @param {string} label @param {boolean} listed @param {Action} action @param {Buyer} buyer */
function offer(selector, art, label, listed, action, buyer) {
  // The second half of a double click would take the card that has just been dealt there.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && buyer.act(action);
  return h(
    selector,
    { class: listed ? "offered" : buyer.legal.length > 0 && "withheld", "aria-label": label, title: label, onclick },
    art,
  );
}

/** @param {Game} game */
function reserve(game) {
  const stock = Object.keys(catalog.shapes).map((shape) =>
    h("li", { class: !game.reserve[shape] && "spent" }, pieceArt(shape), h("span", {}, game.reserve[shape] ?? 0)),
  );
  return h("div.reserve", {}, h("h2", {}, "Reserve"), h("ul", {}, stock));
}
