/** The names of a game's seats. A guest can type any name, so a player's has a badge, which no text can imitate. */

import { icon } from "../art/icons.js";
import { h } from "./dom.js";
import { nameOf, titleParts } from "./format.js";

/** @param {Game} game @param {number} seat */
export function seatName(game, seat) {
  const badge = h("span.badge", { role: "img", "aria-label": "player", title: "A registered player" }, icon("person"));
  return [h("bdi", {}, nameOf(game, seat)), game.players[seat].player && badge];
}

/** `gameTitle`, with the badges. @param {Game} game */
export const gameHeading = (game) => titleParts(game, seatName);
