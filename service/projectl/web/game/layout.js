import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";

/**
 * The arrangement that playing, watching and replaying share.
 * @param {Game} game
 * @param {{banners?: Child, middle: Child, boards: Child, actionBar: Child, overlay?: Child, side: Child, seated?: boolean, busy?: boolean, actor?: number, revealsResult?: boolean}} parts
 *   `actor` is the seat for which the controls now play.
 */
export function gameLayout(game, parts) {
  const { banners, middle, boards, actionBar, overlay, side, seated, busy = false, actor, revealsResult } = parts;
  const classes = [
    `mode-${game.mode}`,
    `is-${game.status}`,
    seated ? "seated" : "watching",
    game.players.length > 2 && "crowded",
    game.players.length > 4 && "packed",
  ];
  return h(
    "div.game",
    {
      class: classes,
      "aria-busy": busy,
      "data-ply": game.ply,
      "data-subject": actor,
      "data-reveal": revealsResult && game.result !== null,
    },
    h("h1.visually-hidden", {}, gameTitle(game)),
    h("div.banners", {}, banners),
    h("div.centre", {}, middle, boards),
    h("aside.side", {}, side),
    actionBar,
    overlay,
  );
}
