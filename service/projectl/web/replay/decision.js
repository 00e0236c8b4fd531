/** The point in a reviewed turn at which it went wrong. A card that is turned up can put that after its start. */

import { currentMoves, placementsOf } from "../game/history.js";

/** @import { GameSession } from "../game/session.js" */

/** @param {TurnReview} turn */
export const decisionPly = ({ better, from_ply }) => better?.from_ply ?? from_ply;

/** The number of the move that was made there. The position on screen is the one before it. @param {TurnReview} turn */
export const markedMove = (turn) => decisionPly(turn) + 1;

/** The seat's moves from there to the end of its turn. @param {TurnReview} turn @param {GameSession} session */
export const movesPlayed = (turn, session) =>
  currentMoves(session.events)
    .slice(decisionPly(turn), turn.to_ply)
    .filter(({ seat }) => seat === turn.seat);

/**
 * The better way to go on. An older release's review can name a card that came up later, so it is cut before that.
 * @param {TurnReview} turn @param {Game} game At the decision.
 */
export function betterActions({ better, best, seat }, game) {
  if (better) return better.actions;
  const seen = [...Object.values(game.rows).flat(), ...game.players[seat].puzzles.map(({ id }) => id)];
  /** @param {Action} action */
  const named = (action) => {
    if (action.type === "take") return [action.puzzle];
    return action.type === "recycle" ? (action.order ?? []) : placementsOf(action).map(({ puzzle }) => puzzle);
  };
  const end = best.findIndex((action) => named(action).some((id) => !seen.includes(id)));
  return end < 0 ? best : best.slice(0, end);
}
