/** @import { Game } from "../models.js" */
/**
 * Until the seat times out, by this machine's clock. Null unless the seat is to act and has a deadline.
 * @param {Game} game @param {number} seat
 */
export function secondsLeft(game: Game, seat: number): number | null;
import type { Game } from "../models.js";
