import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";

/**
 * The arrangement that playing, watching and replaying share.
 * @param {Game} game
 * @param {{banners?: Child, middle: Child, boards: Child, actionBar: Child, overlay?: Child, side: Child, seated?: boolean, busy?: boolean}} parts
 */
export function gameLayout(game, { banners, middle, boards, actionBar, overlay, side, seated, busy = false }) {
  const classes = [
    `mode-${game.mode}`,
    `is-${game.status}`,
    seated ? "seated" : "watching",
    game.players.length > 2 && "crowded",
    game.players.length > 4 && "packed",
  ];
  return h(
    "div.game",
    { class: classes, "aria-busy": busy, "data-ply": game.ply },
    h("h1.visually-hidden", {}, gameTitle(game)),
    h("div.banners", {}, banners),
    h("div.centre", {}, middle, boards),
    h("aside.side", {}, side),
    actionBar,
    overlay,
  );
}
