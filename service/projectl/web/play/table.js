/** The table of a live game, which the client and an embedded table both show. */

import { board, opponentBoard } from "../game/board.js";
import { gameLayout } from "../game/layout.js";
import { logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { stageChip } from "../game/status.js";
import { bankTimer, turnTimer } from "../game/timers.js";
import { h } from "../ui/dom.js";
import { offlineChip } from "../ui/widgets.js";
import { actionBar } from "./action-bar.js";
import { draggedPiece } from "./drag.js";
import { ownBoard } from "./own-board.js";
import { undoLastMoveButton } from "./undo.js";

/** @import { MoveController } from "./move-controller.js" */
/** @import { PlaySession } from "./session.js" */

/** @param {PlaySession} session */
const seatShown = ({ game, gone, seat }) => (game.result || gone ? undefined : seat);

/** @param {PlaySession} session */
export function liveStatus(session) {
  const { game, gone, online } = session;
  const rated = game.rated && h("span.chip.rated", {}, "Rated");
  return !gone && [stageChip(game), rated, turnTimer(game, seatShown(session)), !online && offlineChip()];
}

/**
 * @param {MoveController} controller
 * @param {{banners: Child, side?: Child, resultButtons?: Child, resultNote?: Child, news?: Child, seatButton?: (player: Player) => Child}} extras
 */
export function liveTable(controller, { banners, side, resultButtons, resultNote, news, seatButton }) {
  const { session } = controller;
  const { game, busy } = session;
  const seat = seatShown(session);
  const seated = seat !== undefined;
  const others = [
    game.players
      .filter((player) => player.seat !== seat)
      .map((player) => otherBoard(controller, player, seatButton?.(player))),
    opponentBoard(game),
  ];
  const controls = seated && game.phase !== "finishing_touches" ? marketControls(controller) : undefined;
  return gameLayout(game, {
    banners,
    middle: game.result
      ? resultPanel(game, game.result, resultButtons, resultNote)
      : market(game, controls, controller.hint.suggestion),
    boards: seated ? ownBoard(game, game.players[seat], controller) : h("div.boards", {}, others),
    side: [side, seated && h("div.boards", {}, others), logPanel(game, session, { news })],
    actionBar: !session.gone && actionBar(controller),
    overlay: draggedPiece(controller.draft),
    seated,
    busy,
    actor: session.legal?.seat,
    revealsResult: true,
  });
}

/** @param {MoveController} controller @returns {import("../game/market.js").MarketControls} */
function marketControls(controller) {
  const { session } = controller;
  return {
    legal: session.legal?.actions ?? [],
    isLocked: controller.isMidMaster,
    act: (action) => (session.animating ? session.skip() : controller.act(action)),
    recycle: (color) => controller.recycle(color),
  };
}

/** @param {MoveController} controller @param {Player} player @param {Child} button */
function otherBoard(controller, player, button) {
  const { session } = controller;
  const turnTo = () => controller.turnTo(player.seat);
  return board(session.game, player, [
    bankTimer(session.game, player),
    session.mayTurnTo(player.seat) && h("button.chip.warm", { onclick: turnTo }, "Play this seat"),
    !controller.isMidMaster && undoLastMoveButton(session, player.seat),
    button,
  ]);
}
