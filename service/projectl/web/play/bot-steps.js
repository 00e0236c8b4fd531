/** A bot's whole turn arrives in an instant. Stepping through it lets a person follow. */

import { serverNow } from "../api/client.js";
import { isToAct } from "../game/board.js";

export const BOT_STEP_MS = 650;
// The steps take time from the next turn, which matters only if that is short.
const AMPLE_MS = 3_600_000;

/**
 * Whether to show the next action on its own, and not go straight to the latest game.
 * @param {Game} shown @param {Game} latest
 * @param {GameEvent[]} events The whole log. @param {number[]} mySeats
 */
export function isWorthAStep(shown, latest, events, mySeats) {
  const isHurried = latest.deadline && Date.parse(latest.deadline) - serverNow() < AMPLE_MS;
  if (isHurried || latest.ply <= shown.ply) return false;
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return false;
  const coming = events.slice(shown.version);
  if (coming.some(({ type }) => type === "undone" || type === "redone")) return false;
  const moves = coming.filter(({ action }) => action);
  const isBots = (/** @type {GameEvent} */ move) => latest.players[move.seat ?? 0].bot;
  if (!moves.some(isBots)) return false;
  const keepsUsWaiting = isBots(moves[0]) && mySeats.some((seat) => isToAct(shown, seat));
  return !keepsUsWaiting;
}
