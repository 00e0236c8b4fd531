/** A live game, for those who play it and those who watch. */

import { GameFeed } from "../api/feed.js";
import { repeat } from "../api/timers.js";
import { h } from "../ui/dom.js";
import { onShortcut, redraw } from "../ui/render.js";
import { linkTo, storeLinkTokens } from "../ui/links.js";
import { savedGames, readToken } from "../ui/storage.js";
import { offlineChip } from "../ui/widgets.js";
import { gameTitle } from "../ui/format.js";
import { playAgain } from "../home/game-creation.js";
import { board, isToAct, opponentBoard } from "../game/board.js";
import { gameLayout } from "../game/layout.js";
import { logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { clock, stageChip } from "../game/status.js";
import { actionBar } from "./action-bar.js";
import { playKey } from "./shortcuts.js";
import { MoveController } from "./move-controller.js";
import { ownBoard } from "./own-board.js";
import { gameTools, waitingBanner } from "./seats.js";
import { GameSession } from "./session.js";
import { undoBanner } from "./undo.js";

/** @type {ScreenLoader} */
export async function openGame(route) {
  const { id, query, signal } = route;
  storeLinkTokens("game", route);
  const feed = await GameFeed.open(id, readToken(id));
  // A game that has just been made is shown from its start, though its bots are already under way.
  const from = Number(query.get("from") ?? feed.game.ply);
  const session = new GameSession(feed, from < feed.game.ply ? await feed.at(from) : feed.game, signal);
  const controller = new MoveController(session);
  const update = () => {
    const entry = savedGames.get(id);
    if (entry && entry.title !== gameTitle(feed.game)) savedGames.save(id, { title: gameTitle(feed.game) });
    redraw();
    return session.sync();
  };
  session.seat = session.mySeats[0];
  const shown = update();
  if (session.game === feed.game) await shown;
  feed.follow(signal, update);
  repeat(500, signal, () => session.game.deadline && redraw());
  onShortcut(signal, (event) => playKey(event, controller));
  return () => page(controller);
}

/** @param {MoveController} controller @returns {Page} */
function page(controller) {
  const { game, feed, events, busy, legal } = controller.session;
  const seat = game.result ? undefined : controller.session.seat;
  const others = [
    game.players.filter((player) => player.seat !== seat).map((player) => otherBoard(controller.session, player)),
    opponentBoard(game),
  ];
  const seated = seat !== undefined;
  return {
    title: legal ? "Your turn" : gameTitle(game),
    status: [stageChip(game), clock(game), !feed.online && offlineChip()],
    tools: gameTools(controller.session),
    body: gameLayout(game, {
      banners: [
        feed.error && h("p.banner", { role: "alert" }, feed.error),
        waitingBanner(controller.session),
        undoBanner(controller.session),
      ],
      middle: game.result
        ? resultPanel(game, game.result, resultButtons(controller.session))
        : market(game, seated && game.phase !== "finishing_touches" ? controls(controller) : undefined),
      boards: seated ? ownBoard(game, game.players[seat], controller) : h("div.boards", {}, others),
      side: [seated && h("div.boards", {}, others), logPanel(game, events)],
      actionBar: actionBar(controller),
      seated,
      busy,
    }),
  };
}

/** @param {MoveController} controller @returns {import("../game/market.js").MarketControls} */
function controls(controller) {
  return {
    legal: controller.session.legal?.actions ?? [],
    act: (action) => (controller.session.animating ? controller.session.skip() : controller.act(action)),
    recycle: (color) => controller.recycle(color),
  };
}

/** @param {GameSession} session @param {Player} player */
function otherBoard(session, player) {
  const alsoOurs = session.mySeats.includes(player.seat) && isToAct(session.game, player.seat);
  return board(
    session.game,
    player,
    alsoOurs && h("button.chip.warm", { onclick: () => session.sync(player.seat) }, "Play this seat"),
  );
}

/** @param {GameSession} session */
function resultButtons({ game, mySeats }) {
  return [
    mySeats.length > 0 && h("button.primary", { onclick: () => playAgain(game, mySeats) }, "Play again"),
    h("a.button", { href: linkTo("replay", game.id, { ply: 0 }) }, "Watch the replay"),
  ];
}
