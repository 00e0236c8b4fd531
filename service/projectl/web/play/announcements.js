/** Notices for what would otherwise just vanish from the screen. */

import { nameOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";

/**
 * @param {Game} before The position that was on screen.
 * @param {GameEvent[]} events Those that have come since.
 * @param {number | undefined} seat The seat on screen.
 */
export function announceUndoOutcome(before, events, seat) {
  const asker = before.undo_request?.seat ?? events.find(({ type }) => type === "undo_requested")?.seat;
  const outcome = events.find(({ type }) => ["undo_declined", "undone", "action"].includes(type));
  if (asker === undefined || !outcome || outcome.seat === seat) return;
  const name = nameOf(before, outcome.seat ?? 0);
  if (outcome.type === "undo_declined") {
    notify(outcome.seat === asker ? `${name} withdrew the request for an undo.` : `${name} declined the undo.`, "info");
  } else if (outcome.type === "action" && before.undo_request && asker === seat) {
    notify(`${name} played on, so there is no undo.`, "info");
  }
}
