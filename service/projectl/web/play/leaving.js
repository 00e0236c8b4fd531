/** Giving up a seat in a game that waits for players, and freeing someone else's. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { deleteSavedGame } from "../home/saved-games.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameTitle, nameOf } from "../ui/format.js";
import { goTo } from "../ui/notices.js";
import { playerSeat, removeSeat, savedGames } from "../ui/storage.js";

/** @import { SavedSession } from "./saved-session.js" */

/** An owner who is the last to leave takes the table along. @param {SavedSession} session @param {number} seat */
export async function leave(session, seat) {
  const { game, ownerToken } = session;
  const isAlone = game.players.every((player) => player.seat === seat || player.open || player.bot);
  const arrival = session.events.findLast((event) => event.type === "joined" && event.seat === seat);
  const endsChallenge = game.challenge && (!arrival || "invited" in arrival);
  const whose = session.mySeats.length > 1 ? `The seat of ${nameOf(game, seat)}` : "Your seat";
  const text =
    endsChallenge || (isAlone && ownerToken)
      ? "The game is then called off for everyone."
      : `${whose} becomes open for someone else${isAlone ? ", or the table is closed if nobody is left to wait there" : ""}.`;
  if (!(await confirmAction("Leave the game?", text, "Leave"))) return;
  // A challenge ends anyway, and its players are told who left.
  if (endsChallenge || !isAlone || !ownerToken) return freeSeat(session, seat, session.credentials(seat).token);
  // Someone may have sat down while the question was open.
  await deleteSavedGame(game.id, ownerToken, game.revision);
  location.hash = "#/";
}

/** The owner can free a seat that someone else has taken. @param {SavedSession} session @param {Player} player */
export function freeSeatButton(session, player) {
  const { game, gone, ownerToken: owner } = session;
  if (!owner || gone || game.status !== "waiting" || (player.open && !player.reserved)) return null;
  const onclick = async () => {
    const text = player.open
      ? `Anyone ${game.visibility === "public" ? "" : "with the invitation "}can then take it.`
      : `${nameOf(game, player.seat)} loses the seat, and it becomes open again.`;
    if (await confirmAction("Free this seat?", text, "Free the seat")) await freeSeat(session, player.seat, owner);
  };
  return h("button.chip", { onclick }, "Free this seat");
}

/** @param {SavedSession} session @param {number} seat @param {string | undefined} token */
function freeSeat(session, seat, token) {
  const { game, ownerToken, mySeats } = session;
  if (seat === playerSeat(game) && (ownerToken || mySeats.length > 1)) {
    // First, since the response may be lost.
    savedGames.save(game.id, { title: gameTitle(game), ofPlayer: true, isUnseated: true });
  }
  return session.submit(async () => {
    const { deleted } = await api.leaveGame(session.id, { token, seat, delete_if_last: true }).catch((error) => {
      // An earlier try, whose response was lost, may have ended the game.
      if (!hasCode(error, "not_found")) throw error;
      return { deleted: true };
    });
    if (!deleted) return removeSeat(session.id, seat);
    savedGames.remove(session.id);
    goTo("#/", "You have left, and the game is off.");
  });
}
