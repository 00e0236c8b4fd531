/** The buttons at the top of a live game. */

import { request } from "../api/http.js";
import { shareGame } from "../game/sharing.js";
import { deleteSavedGame } from "../home/saved-games.js";
import { confirmAction } from "../ui/dialog.js";
import { nameOf } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { savedGames } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { leave } from "./lobby.js";

/** @import { GameSession } from "./session.js" */

/** @param {GameSession} session */
export function toolbar(session) {
  const { game, feed, seat } = session;
  if (feed.gone) return null;
  const seated = seat !== undefined;
  const waiting = game.status === "waiting";
  const playing = seated && game.status === "active" && !game.players[seat].out;
  const replay = linkTo("replay", game.id, { ply: game.result ? 0 : game.ply });
  return [
    seated && waiting && iconButton("leave", "Leave", () => leave(session, seat)),
    playing && iconButton("flag", "Resign", () => resign(session, seat)),
    !playing && savedGames.get(game.id)?.owner && iconButton("trash", "Delete", () => deleteGame(game)),
    !waiting && iconButton("replay", "Replay", () => (location.hash = replay)),
    iconButton("share", "Share", () => shareGame(feed, seat, seated ? session.tokenOf(seat) : undefined)),
  ];
}

/** @param {GameSession} session @param {number} seat */
async function resign(session, seat) {
  const text = `${nameOf(session.game.players[seat])} leaves the game, and ranks below all who stay.`;
  if (!(await confirmAction("Resign?", text, "Resign"))) return;
  session.skip();
  await session.sync();
  await session.submit(() => request("post", "/v1/games/{game_id}/resign", { ...session.credentials(seat), body: {} }));
}

/** @param {Game} game */
async function deleteGame({ id }) {
  if (!(await confirmAction("Delete this game?", "It goes for everyone, with its replay.", "Delete"))) return;
  await deleteSavedGame(id);
  location.hash = "#/";
}
