/** A live game, for those who play it and those who watch. */

import { catalog } from "../api/catalog.js";
import { isRefusal } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox } from "../api/inbox.js";
import { repeat } from "../api/timers.js";
import { board, isToAct, opponentBoard } from "../game/board.js";
import { goneBanner } from "../game/feed-notices.js";
import { gameLayout } from "../game/layout.js";
import { logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { stageChip } from "../game/status.js";
import { bankTimer, turnTimer } from "../game/timers.js";
import { ratedKeyReminder } from "../players/key.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { onShortcut } from "../ui/input.js";
import { linkTo, storeLinkTokens } from "../ui/links.js";
import { redraw, run } from "../ui/render.js";
import { offlineChip } from "../ui/widgets.js";
import { actionBar } from "./action-bar.js";
import { draggedPiece } from "./drag.js";
import { freeSeatButton, lobbyBanner, resumeJoin } from "./lobby.js";
import { MoveController } from "./move-controller.js";
import { ownBoard } from "./own-board.js";
import { RatingNote } from "./rating-note.js";
import { Rematch } from "./rematch.js";
import { PlaySession } from "./session.js";
import { playKey } from "./shortcuts.js";
import { toolbar } from "./toolbar.js";
import { undoBanner, undoLastMoveButton } from "./undo.js";

const JOIN_RETRY_MS = 2000;

/** @type {ScreenLoader} */
export async function openGame(route) {
  const { id, query, signal } = route;
  storeLinkTokens("game", route);
  const session = new PlaySession(await fetchGame(id, { withLegalActions: true }), signal);
  await session.loadLog();
  // A game that has just been made is shown from its start, though its bots are already under way.
  const from = Number(query.get("from") ?? session.game.ply);
  const isUnderWay = from < session.game.ply;
  if (isUnderWay) await session.rewind(from);
  const controller = new MoveController(session);
  const update = () => {
    if (session.gone) closeDialog();
    redraw();
    return session.sync();
  };
  const shown = update();
  if (!isUnderWay) await shown;
  session.follow(update);
  const rematch = new Rematch(session);
  repeat(500, signal, () => (session.game.deadline || session.game.expires_at || rematch.isOffered) && redraw());
  const retryJoin = () => run(() => resumeJoin(session)?.catch((error) => isRefusal(error) && Promise.reject(error)));
  retryJoin();
  repeat(JOIN_RETRY_MS, signal, retryJoin);
  onShortcut(signal, (event) => playKey(event, controller));
  // A hidden tab's timers may be slowed to one a minute, but the player's feed still arrives at once.
  const isBehind = () => inbox.turns.some((game) => game.id === id && game.version > session.game.version);
  addEventListener("inboxchange", () => document.hidden && isBehind() && session.refresh().then(update), { signal });
  const rating = new RatingNote();
  return () => page(controller, rematch, rating.draw(session.game));
}

/** @param {MoveController} controller @param {Rematch} rematch @param {Child} ratingNote @returns {Page} */
function page(controller, rematch, ratingNote) {
  const { session } = controller;
  const { game, busy, legal } = session;
  const seat = game.result || session.gone ? undefined : session.seat;
  const others = [
    game.players.filter((player) => player.seat !== seat).map((player) => otherBoard(session, player)),
    opponentBoard(game),
  ];
  const seated = seat !== undefined;
  return {
    title: legal ? "Your turn" : gameTitle(game),
    gameId: game.id,
    status: !session.gone && [
      stageChip(game),
      game.rated && h("span.chip.rated", {}, "Rated"),
      turnTimer(game, seat),
      !session.online && offlineChip(),
    ],
    tools: toolbar(session),
    body: gameLayout(game, {
      banners: goneBanner(session) ?? [
        lobbyBanner(session),
        undoBanner(session),
        rematch.banner(),
        game.result && ratedKeyReminder(),
      ],
      middle: game.result
        ? resultPanel(game, game.result, !session.gone && resultButtons(session, rematch), ratingNote)
        : market(
            game,
            seated && game.phase !== "finishing_touches" ? marketControls(controller) : undefined,
            controller.hint.suggestion,
          ),
      boards: seated ? ownBoard(game, game.players[seat], controller) : h("div.boards", {}, others),
      side: [seated && h("div.boards", {}, others), logPanel(game, session)],
      actionBar: !session.gone && actionBar(controller),
      overlay: draggedPiece(controller.draft),
      seated,
      busy,
    }),
  };
}

/** @param {MoveController} controller @returns {import("../game/market.js").MarketControls} */
function marketControls(controller) {
  const { session } = controller;
  return {
    legal: session.legal?.actions ?? [],
    act: (action) => (session.animating ? session.skip() : session.act(action)),
    recycle: (color) => controller.recycle(color),
  };
}

/** @param {PlaySession} session @param {Player} player */
function otherBoard(session, player) {
  const alsoOurs = session.mySeats.includes(player.seat) && isToAct(session.game, player.seat);
  return board(session.game, player, [
    bankTimer(session.game, player),
    alsoOurs && h("button.chip.warm", { onclick: () => session.sync(player.seat) }, "Play this seat"),
    undoLastMoveButton(session, player.seat),
    freeSeatButton(session, player),
  ]);
}

/** @param {PlaySession} session @param {Rematch} rematch */
function resultButtons(session, rematch) {
  const replay = linkTo("replay", session.game.id, { ply: 0 });
  const review = linkTo("replay", session.game.id, { ply: session.game.ply, review: 1 });
  return [
    rematch.button(),
    catalog.analysis && h("a.button", { href: review }, "Review"),
    h("a.button", { href: replay }, "Watch the replay"),
  ];
}
