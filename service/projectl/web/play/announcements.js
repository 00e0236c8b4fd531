/** Notices for what would otherwise just vanish from the screen. */

import { nameOf } from "../ui/format.js";

/**
 * @param {import("./session.js").PlaySession} session It still has the position and the seat that were on screen.
 * @param {GameEvent[]} events Those that have come since.
 */
export function announceUndoOutcome(session, events) {
  const { game: before, seat } = session;
  const asker = before.undo_request?.seat ?? events.find(({ type }) => type === "undo_requested")?.seat;
  const outcome = events.find(({ type }) => ["undo_declined", "undone", "action"].includes(type));
  if (!outcome || outcome.seat === seat) return;
  const name = nameOf(before, outcome.seat ?? 0);
  if (asker === undefined) {
    const isRivals = seat !== undefined && !session.mySeats.includes(outcome.seat ?? 0);
    if (outcome.type === "undone" && isRivals) session.notify(`${name} has gone back to move ${outcome.ply}.`, "info");
  } else if (outcome.type === "undo_declined") {
    session.notify(
      outcome.seat === asker ? `${name} withdrew the request for an undo.` : `${name} declined the undo.`,
      "info",
    );
  } else if (outcome.type === "action" && before.undo_request && asker === seat) {
    session.notify(`${name} played on, so there is no undo.`, "info");
  }
}
