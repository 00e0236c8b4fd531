/** What a move will bring, worked out before it is sent so that the player can be asked the right questions. */

import { cards, catalog } from "../api/catalog.js";

/** @import { MoveDraft } from "./move-draft.js" */

/** @param {string} shape */
const levelOf = (shape) => catalog.shapes[shape].level;

/**
 * The reward, or its substitutes if it has run out. The server lists these only for the reserve as it stands, but in
 * a Master each completed puzzle draws on what the ones before it have left.
 * @param {string} puzzle @param {Record<string, number>} reserve
 */
export function rewardOptions(puzzle, reserve) {
  const { reward } = cards[puzzle];
  const stocked = /** @type {Shape[]} */ (Object.keys(catalog.shapes).filter((shape) => reserve[shape] > 0));
  if (reserve[reward] > 0) return stocked.filter((shape) => shape === reward);
  const sameLevel = stocked.filter((shape) => levelOf(shape) === levelOf(reward));
  if (sameLevel.length) return sameLevel;
  const nextLevel = Math.min(...stocked.map(levelOf).filter((level) => level > levelOf(reward)));
  return stocked.filter((shape) => levelOf(shape) <= nextLevel);
}

/** What the server gives when none is named. @param {Shape[]} options @returns {Shape | undefined} */
export const defaultReward = (options) => options.toSorted((a, b) => levelOf(b) - levelOf(a))[0];

/** The staged touches that lie in puzzles which stay unfinished. @param {MoveDraft} draft */
export function wastedTouches(draft) {
  const filled = draft.filledBy(draft.staged);
  return draft.staged.filter(({ puzzle }) => !filled.includes(puzzle));
}

/** @typedef {{puzzles: string[], morePieces: number, gain: number}} MissedTouches */

/**
 * What the server's best Finishing Touches would gain over the staged ones, if they gain anything.
 * @param {MoveDraft} draft @param {boolean} penalty Whether an unfinished puzzle costs its points.
 * @returns {MissedTouches | undefined}
 */
export function missedTouches(draft, penalty) {
  const [best, { staged }] = [draft.legal.best_finish?.placements ?? [], draft];
  /** @param {Placement[]} placements */
  const worth = (placements) =>
    draft.filledBy(placements).reduce((sum, id) => sum + cards[id].points * (penalty ? 2 : 1), -placements.length);
  const gain = worth(best) - worth(staged);
  if (gain <= 0) return undefined;
  const filled = draft.filledBy(best);
  const puzzles = filled.filter((id) => !draft.filledBy(staged).includes(id));
  const goesFurther = puzzles.length > 0 && staged.every(({ puzzle }) => filled.includes(puzzle));
  return { puzzles, gain, morePieces: goesFurther ? best.length - staged.length : 0 };
}
