/** The owner or another device may free a seat that this browser holds. */

import { background } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { removeSeat, seatToken } from "../ui/storage.js";

/**
 * Forgets the tokens of the seats that these events have freed. Only the server knows whether ours is the dead one.
 * @param {string} id @param {GameEvent[]} events @param {() => void} dropped Called for each token that goes.
 */
export async function dropFreedSeats(id, events, dropped) {
  const freed = events.filter(({ type }) => type === "left").map(({ seat = 0 }) => seat);
  for (const seat of new Set(freed)) {
    const token = seatToken(id, seat);
    if (!token) continue;
    await background.getWatchToken(id, { token }).catch((error) => {
      if (!hasCode(error, "unauthorized")) throw error;
      if (token !== seatToken(id, seat)) return;
      removeSeat(id, seat);
      dropped();
    });
  }
}
