/** A live game, for those who play it and those who watch. */

import { Feed } from "../api/feed.js";
import { every } from "../api/waiting.js";
import { h } from "../page/dom.js";
import { redraw } from "../page/drawing.js";
import { onShortcut } from "../page/keyboard.js";
import { linkTo, takeTokens } from "../page/links.js";
import { myGames, readingToken } from "../page/memory.js";
import { offline } from "../page/widgets.js";
import { gameTitle } from "../page/words.js";
import { playAgain } from "../start/creating.js";
import { board, isToAct, opponentBoard } from "../table/board.js";
import { tableLayout } from "../table/layout.js";
import { logPanel } from "../table/log.js";
import { market } from "../table/market.js";
import { resultPanel } from "../table/result.js";
import { clock, stageChip } from "../table/status.js";
import { dock } from "./dock.js";
import { playKey } from "./keys.js";
import { Moves } from "./moves.js";
import { ownBoard } from "./own-board.js";
import { tableTools, waitingBanner } from "./seating.js";
import { Sitting } from "./sitting.js";
import { undoBanner } from "./undo.js";

/** @type {Opener} */
export async function openGame(route) {
  const { id, query, signal } = route;
  takeTokens("game", route);
  const feed = await Feed.open(id, readingToken(id));
  // A game that has just been made is shown from its start, though its bots are already under way.
  const from = Number(query.get("from") ?? feed.game.ply);
  const sitting = new Sitting(feed, from < feed.game.ply ? await feed.at(from) : feed.game, signal);
  const moves = new Moves(sitting);
  const update = () => {
    const entry = myGames.get(id);
    if (entry && entry.title !== gameTitle(feed.game)) myGames.keep(id, { title: gameTitle(feed.game) });
    redraw();
    return sitting.show();
  };
  sitting.seat = sitting.held[0];
  const shown = update();
  if (sitting.game === feed.game) await shown;
  feed.follow(signal, update);
  every(500, signal, () => sitting.game.deadline && redraw());
  onShortcut(signal, (event) => playKey(event, moves));
  return () => page(moves);
}

/** @param {Moves} moves @returns {Page} */
function page(moves) {
  const { game, feed, events, busy, legal } = moves.sitting;
  const seat = game.result ? undefined : moves.sitting.seat;
  const others = [
    game.players.filter((player) => player.seat !== seat).map((player) => otherBoard(moves.sitting, player)),
    opponentBoard(game),
  ];
  const seated = seat !== undefined;
  return {
    title: legal ? "Your turn" : gameTitle(game),
    status: [stageChip(game), clock(game), !feed.online && offline()],
    tools: tableTools(moves.sitting),
    body: tableLayout(game, {
      banners: [
        feed.lost && h("p.banner", { role: "alert" }, feed.lost),
        waitingBanner(moves.sitting),
        undoBanner(moves.sitting),
      ],
      middle: game.result
        ? resultPanel(game, game.result, afterwards(moves.sitting))
        : market(game, seated && game.phase !== "finishing_touches" ? buyer(moves) : undefined),
      boards: seated ? ownBoard(game, game.players[seat], moves) : h("div.boards", {}, others),
      side: [seated && h("div.boards", {}, others), logPanel(game, events)],
      dock: dock(moves),
      seated,
      busy,
    }),
  };
}

/** @param {Moves} moves @returns {import("../table/market.js").Buyer} */
function buyer(moves) {
  return {
    legal: moves.sitting.legal?.actions ?? [],
    act: (action) => (moves.sitting.pacing ? moves.sitting.skip() : moves.act(action)),
    recycle: (color) => moves.recycle(color),
  };
}

/** @param {Sitting} sitting @param {Player} player */
function otherBoard(sitting, player) {
  const alsoOurs = sitting.held.includes(player.seat) && isToAct(sitting.game, player.seat);
  return board(
    sitting.game,
    player,
    alsoOurs && h("button.chip.warm", { onclick: () => sitting.show(player.seat) }, "Play this seat"),
  );
}

/** @param {Sitting} sitting */
function afterwards({ game, held }) {
  return [
    held.length > 0 && h("button.primary", { onclick: () => playAgain(game, held) }, "Play again"),
    h("a.button", { href: linkTo("replay", game.id, { ply: 0 }) }, "Watch the replay"),
  ];
}
