/** The marks that a review gives to turns. */

import { h } from "../ui/dom.js";
import { humanize } from "../ui/format.js";

/** With the points that the turn lost. @param {TurnReview} turn */
export const markChip = ({ mark, loss }) =>
  mark && h("span.chip.turn-mark", { class: mark }, `${humanize(mark)} −${loss.toFixed(1)}`);
