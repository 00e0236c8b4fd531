/** What a move will bring, worked out before it is sent so that the player can be asked the right questions. */

import { cards, catalog } from "../api/catalog.js";
import { covers } from "../art/geometry.js";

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

/**
 * The unfinished puzzle on which further Finishing Touches would gain the most, if they gain anything.
 * @param {MoveDraft} draft @param {boolean} penalty Whether an unfinished puzzle costs its points.
 */
export function bestTouches(draft, penalty) {
  const chances = draft.player.puzzles.flatMap(({ id, free }) => {
    const staged = draft.stagedIn(id).flatMap(({ cells }) => cells);
    const open = free.filter((cell) => !covers(staged, cell));
    const placements = draft.legal.placements.filter(({ puzzle }) => puzzle === id);
    const worth = cards[id].points * (penalty ? 2 : 1);
    for (let pieces = 1; open.length && pieces < worth; pieces++) {
      if (canFill(open, placements, Object.fromEntries(draft.pieces), pieces))
        return { id, pieces, gain: worth - pieces };
    }
    return [];
  });
  return chances.sort((a, b) => b.gain - a.gain).at(0);
}

/**
 * @param {Cell[]} open @param {Placement[]} placements @param {Record<string, number>} supply @param {number} most
 * @returns {boolean}
 */
function canFill(open, placements, supply, most) {
  if (!open.length) return true;
  const sizes = Object.entries(supply).flatMap(([shape, count]) => Array(Math.min(count, most)).fill(levelOf(shape)));
  const largest = sizes.sort((a, b) => b - a).slice(0, most);
  if (largest.reduce((sum, size) => sum + size, 0) < open.length) return false;
  const fitting = placements.filter(({ piece, cells }) => supply[piece] && cells.every((cell) => covers(open, cell)));
  return fitting.some(({ piece, cells }) => {
    if (!covers(cells, open[0])) return false;
    const rest = open.filter((cell) => !covers(cells, cell));
    return canFill(rest, fitting, { ...supply, [piece]: supply[piece] - 1 }, most - 1);
  });
}
