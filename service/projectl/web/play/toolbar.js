/** The buttons at the top of a live game. */

import { shareGame } from "../game/sharing.js";
import { leagueLink } from "../game/status.js";
import { deleteSavedGame, isPermanent } from "../home/saved-games.js";
import { commentWarning } from "../replay/comment-warning.js";
import { confirmAction } from "../ui/dialog.js";
import { linkTo } from "../ui/links.js";
import { forgetComments, seatToken } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { leave } from "./leaving.js";
import { resignButton } from "./resign.js";

/** @import { SavedSession } from "./saved-session.js" */

/** @param {SavedSession} session */
export function toolbar(session) {
  const { game, seat, ownerToken } = session;
  if (session.gone) return null;
  const seated = seat !== undefined;
  const waiting = game.status === "waiting";
  const resign = resignButton(session);
  const replay = linkTo("replay", game.id, { ply: game.result ? 0 : game.ply });
  return [
    leagueLink(game),
    seated && waiting && iconButton("leave", "Leave", () => leave(session, seat)),
    resign,
    !resign && ownerToken && !isPermanent(game) && iconButton("trash", "Delete", () => deleteGame(game, ownerToken)),
    !waiting && iconButton("replay", "Replay", () => (location.hash = replay)),
    // Never the player's key, which would give away every game.
    iconButton("share", "Share", () => shareGame(session, seat, seated ? seatToken(game.id, seat) : undefined)),
  ];
}

/** @param {Game} game @param {string} token */
async function deleteGame({ id }, token) {
  const text = ["It goes for everyone, with its replay.", commentWarning(id)];
  if (!(await confirmAction("Delete this game?", text, "Delete"))) return;
  await deleteSavedGame(id, token);
  forgetComments(id);
  location.hash = "#/";
}
