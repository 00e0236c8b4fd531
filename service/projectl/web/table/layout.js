import { h } from "../page/dom.js";
import { gameTitle } from "../page/words.js";

/**
 * The arrangement that playing, watching and replaying share.
 * @param {Game} game
 * @param {{banners?: Child, middle: Child, boards: Child, dock: Child, side: Child, seated?: boolean, busy?: boolean}} parts
 */
export function tableLayout(game, { banners, middle, boards, dock, side, seated, busy = false }) {
  const look = [
    `mode-${game.mode}`,
    `is-${game.status}`,
    seated ? "seated" : "watching",
    game.players.length > 2 && "crowded",
    game.players.length > 4 && "packed",
  ];
  return h(
    "div.table",
    { class: look, "aria-busy": busy, "data-ply": game.ply },
    h("h1.unseen", {}, gameTitle(game)),
    h("div.banners", {}, banners),
    h("div.centre", {}, middle, boards),
    h("aside.side", {}, side),
    dock,
  );
}
