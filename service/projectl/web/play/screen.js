/** A live game, for those who play it and those who watch. */

import { catalog } from "../api/catalog.js";
import { isRefusal } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox } from "../api/inbox.js";
import { repeat } from "../api/timers.js";
import { goneBanner } from "../game/feed-notices.js";
import { storeLinkTokens } from "../game/link-tokens.js";
import { ratedKeyReminder } from "../players/key.js";
import { hasWrittenComments } from "../replay/comments.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { onShortcut } from "../ui/input.js";
import { linkTo } from "../ui/links.js";
import { redraw, run } from "../ui/render.js";
import { savedGames } from "../ui/storage.js";
import { freeSeatButton } from "./leaving.js";
import { lobbyBanner, resumeJoin } from "./lobby.js";
import { MoveController } from "./move-controller.js";
import { RatingNote } from "./rating-note.js";
import { lastGameLink, Rematch } from "./rematch.js";
import { SavedSession } from "./saved-session.js";
import { playKey } from "./shortcuts.js";
import { liveStatus, liveTable } from "./table.js";
import { toolbar } from "./toolbar.js";
import { undoBanner } from "./undo.js";

const JOIN_RETRY_MS = 2000;

/** @type {ScreenLoader} */
export async function openGame(route) {
  const { id, query, signal } = route;
  storeLinkTokens("game", route);
  const session = new SavedSession(await fetchGame(id, { withLegalActions: true }), fetchGame, signal);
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
  const rematch = new Rematch(session);
  session.follow(() => update().then(() => rematch.noteChange()));
  repeat(500, signal, () => (session.game.deadline || session.game.expires_at || rematch.isOffered) && redraw());
  const retryJoin = () => run(() => resumeJoin(session)?.catch((error) => isRefusal(error) && Promise.reject(error)));
  retryJoin();
  repeat(JOIN_RETRY_MS, signal, retryJoin);
  onShortcut(session, (event) => playKey(event, controller));
  // A hidden tab's timers may be slowed to one a minute, but the player's feed still arrives at once.
  const isBehind = () => inbox.turns.some((game) => game.id === id && game.version > session.game.version);
  addEventListener("inboxchange", () => document.hidden && isBehind() && session.refresh().then(update), { signal });
  const rating = new RatingNote();
  return () => page(session, controller, rematch, rating.draw(session.game));
}

/**
 * @param {SavedSession} session @param {MoveController} controller @param {Rematch} rematch @param {Child} ratingNote
 * @returns {Page}
 */
function page(session, controller, rematch, ratingNote) {
  const { game, legal } = session;
  return {
    title: legal ? "Your turn" : gameTitle(game),
    gameId: game.id,
    status: liveStatus(session),
    tools: toolbar(session),
    body: liveTable(controller, {
      banners: goneBanner(session, waysOn(session)) ?? [
        lobbyBanner(session),
        undoBanner(session),
        rematch.banner(),
        game.result && ratedKeyReminder(),
      ],
      resultButtons: game.result && !session.gone && resultButtons(session, rematch),
      resultNote: ratingNote,
      news: rematch.news,
      seatButton: (player) => freeSeatButton(session, player),
    }),
  };
}

/** From a game that has gone. @param {SavedSession} session */
function waysOn({ id, gone }) {
  if (!gone) return null;
  if (hasWrittenComments(id)) return h("a.button", { href: linkTo("replay", id) }, "Your comments");
  const last = gone === "deleted" && savedGames.get(id)?.rematchOf;
  return last && lastGameLink(last);
}

/** @param {SavedSession} session @param {Rematch} rematch */
function resultButtons(session, rematch) {
  const replay = linkTo("replay", session.game.id, { ply: 0 });
  const review = linkTo("replay", session.game.id, { ply: session.game.ply, review: 1 });
  return [
    rematch.button(),
    catalog.analysis && h("a.button", { href: review }, "Review"),
    h("a.button", { href: replay }, "Watch the replay"),
  ];
}
