/** Whether the answer to a problem is about as good as the best turn. */

import { sameActions } from "../game/suggestion.js";

/** @import { Line } from "./line.js" */
/** @typedef {"best" | "good" | "played" | "worse"} Grade */

// Where a game is as good as decided, a review marks no loss below 2.25 points. An answer must do better than that.
const POINTS_FORGIVEN = 1;

/** What follows such an action depends on the cards that come. @param {{type: string} | undefined} action */
const isGamble = (action) => action?.type === "take_blind" || action?.type === "recycle";

/** An answer ends with the seat's turn, or with a gamble. @param {Explored} explored @param {Game} start @param {number} seat */
export function isAnswered({ steps, view }, start, seat) {
  const last = steps.at(-1);
  if (!last) return false;
  const isNewTurn = view.round !== start.round || view.phase !== start.phase;
  const isHandedOn = !view.to_act.includes(seat) || last.effects.some(({ type }) => type === "turn_started");
  return isNewTurn || isHandedOn || isGamble(last.action);
}

/** @param {Line} line It holds the answer. @param {Action[]} solution @param {PlayedAction[]} played @returns {Promise<Grade>} */
export async function judge(line, solution, played) {
  const { actions } = line;
  if (sameActions(actions.slice(0, solution.length), solution)) return "best";
  if (sameActions(actions, played.slice(0, actions.length))) return "played";
  const verdict = await line.verdict();
  return verdict && !verdict.mark && verdict.loss < POINTS_FORGIVEN ? "good" : "worse";
}
