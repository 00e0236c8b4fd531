/** @import { Game } from "../models.js" */

/**
 * Until the seat times out, by this machine's clock. Null unless the seat is to act and has a deadline.
 * @param {Game} game @param {number} seat
 */
export function secondsLeft(game, seat) {
  const { bank, bot } = game.players[seat];
  const deadline = bank ? bank.deadline : game.deadline;
  if (!deadline || bot || !game.to_act.includes(seat)) return null;
  return Math.max(0, (Date.parse(deadline) - Date.now()) / 1000);
}
