/** The marks that a review gives to turns. */

import { h } from "../ui/dom.js";
import { humanize, percent } from "../ui/format.js";

// A blunder starts at 4 points, or at 0.15 of win chance.
const POINTS_PER_CHANCE = 4 / 0.15;

/** The points or the win chance that a turn lost, whichever is worse. @param {TurnReview} turn */
const lossText = ({ loss, win_loss }) =>
  win_loss && win_loss * POINTS_PER_CHANCE > loss ? `−${percent(win_loss)}%` : `−${loss.toFixed(1)}`;

/** @param {TurnReview} turn */
export const markChip = (turn) =>
  turn.mark && h("span.chip.turn-mark", { class: turn.mark }, `${humanize(turn.mark)} ${lossText(turn)}`);
