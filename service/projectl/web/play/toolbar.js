/** The buttons at the top of a live game. */

import { api } from "../api/client.js";
import { shareGame } from "../game/sharing.js";
import { leagueLink } from "../game/status.js";
import { deleteSavedGame, isPermanent } from "../home/saved-games.js";
import { confirmAction } from "../ui/dialog.js";
import { nameOf } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { seatToken } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { leave } from "./lobby.js";

/** @import { PlaySession } from "./session.js" */

/** @param {PlaySession} session */
export function toolbar(session) {
  const { game, seat, ownerToken } = session;
  if (session.gone) return null;
  const seated = seat !== undefined;
  const waiting = game.status === "waiting";
  const playing = seated && game.status === "active" && !game.players[seat].out;
  const replay = linkTo("replay", game.id, { ply: game.result ? 0 : game.ply });
  return [
    leagueLink(game),
    seated && waiting && iconButton("leave", "Leave", () => leave(session, seat)),
    playing && iconButton("flag", "Resign", () => resign(session, seat)),
    !playing && ownerToken && !isPermanent(game) && iconButton("trash", "Delete", () => deleteGame(game, ownerToken)),
    !waiting && iconButton("replay", "Replay", () => (location.hash = replay)),
    // Never the player's key, which would give away every game.
    iconButton("share", "Share", () => shareGame(session, seat, seated ? seatToken(game.id, seat) : undefined)),
  ];
}

/** @param {PlaySession} session @param {number} seat */
async function resign(session, seat) {
  const text = `${nameOf(session.game, seat)} leaves the game, and ranks below all who stay.${session.game.rated ? " This game is rated." : ""}`;
  if (!(await confirmAction("Resign?", text, "Resign"))) return;
  session.skip();
  await session.sync();
  await session.submit(() => api.resign(session.id, session.credentials(seat)));
}

/** @param {Game} game @param {string} token */
async function deleteGame({ id }, token) {
  if (!(await confirmAction("Delete this game?", "It goes for everyone, with its replay.", "Delete"))) return;
  await deleteSavedGame(id, token);
  location.hash = "#/";
}
