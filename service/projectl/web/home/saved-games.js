/** Forgetting and deleting a game that this browser remembers. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { commentWarning } from "../replay/comment-warning.js";
import { hasWrittenComments } from "../replay/comments.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forgetComments, savedGames, seatsHeld, seatToken } from "../ui/storage.js";

/** @import { GameEntry } from "../ui/storage.js" */
/** @typedef {Game | "deleted" | "private" | undefined} Lookup Undefined until the server has answered. */

/** Forgetting alone would leave others waiting at a dead table, so this offers a way out first. @param {GameEntry} entry @param {Lookup} game */
export async function forget({ id, owner }, game) {
  if (game === "deleted" && !hasWrittenComments(id)) return savedGames.remove(id);
  const live = typeof game === "object" && !game.result ? game : undefined;
  const seats = live ? seatsHeld(live).filter((seat) => seatToken(id, seat) && !live.players[seat].out) : [];
  const waiting = live?.status === "waiting";
  /** @type {[string, () => unknown][]} */
  const ways = [];
  // If its owner only left a waiting game, the game would stay in the public list.
  if (seats.length && !(waiting && owner))
    ways.push([waiting ? "Leave and forget" : "Resign and forget", () => giveUpSeats(id, seats, waiting)]);
  if (owner && game !== "deleted" && !(typeof game === "object" && isPermanent(game)))
    ways.push(["Delete for everyone", () => deleteSavedGame(id, owner)]);
  ways.push([ways.length ? "Only forget" : "Forget", () => undefined]);
  const way = await openDialog("Forget this game?", (answer) => [
    h(
      "p",
      {},
      "This browser loses its link to the game, and its seats there, for good.",
      seats.length > 0 && " The game is not over. If you only forget it, the others go on waiting for you.",
      commentWarning(id),
    ),
    h(
      "div.buttons",
      {},
      ways.map(([label, act], index) =>
        h("button", { class: live && !index && "primary", onclick: () => answer(act) }, label),
      ),
      h("button", { onclick: () => answer(undefined) }, "Cancel"),
    ),
  ]);
  if (!way) return;
  await way();
  savedGames.remove(id);
  forgetComments(id);
}

/** @param {string} id @param {number[]} seats @param {boolean} waiting */
async function giveUpSeats(id, seats, waiting) {
  for (const seat of seats) {
    const token = seatToken(id, seat);
    await (waiting ? api.leaveGame(id, { token, delete_if_last: true }) : api.resign(id, { token })).catch((error) => {
      if (!hasCode(error, "game_over", "not_found", "unauthorized", "banned")) throw error;
    });
  }
}

/** @param {Game} game */
export const isPermanent = ({ rated, league, status }) => (rated || league !== null) && status !== "waiting";

/**
 * Deletes a game, and forgets it.
 * @param {string} id @param {string} token The owner's. @param {string} [ifMatch] Only if it is still at this revision.
 */
export async function deleteSavedGame(id, token, ifMatch) {
  await api.deleteGame(id, { token, ifMatch }).catch((error) => {
    // Another device may have deleted it.
    if (!hasCode(error, "not_found")) throw error;
  });
  savedGames.remove(id);
}
