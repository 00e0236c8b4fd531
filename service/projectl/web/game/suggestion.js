/** A suggested turn, from a hint or a review: as numbered steps in words, and as marks on the table. */

import { cards } from "../api/catalog.js";
import { centerCell } from "../art/geometry.js";
import { pieceArt, pieceOnGrid } from "../art/piece.js";
import { h } from "../ui/dom.js";
import { thumb } from "./event-text.js";
import { placementsOf } from "./history.js";

/** @typedef {{seat: number, actions: Action[]}} Suggestion */

/** Equal for two actions that do the same, whatever the order of their cells and pieces. @param {PlayedAction | Action} action */
export function actionKey(action) {
  const laid = placementsOf(action).map(({ puzzle, piece, cells }) => [puzzle, piece, cells.map(String).sort()].join());
  const details = ["puzzle", "color", "give", "take"].map((name) => Reflect.get(action, name));
  return [action.type, details, laid.sort()].join();
}

/** Whether they are the same in some order. @param {(PlayedAction | Action)[]} some @param {(PlayedAction | Action)[]} others */
export const sameActions = (some, others) =>
  String(some.map(actionKey).sort()) === String(others.map(actionKey).sort());

/** @param {Suggestion} suggestion */
export const suggestedSteps = ({ actions }) =>
  actions.map((action, index) => [h("span.step", {}, h("b.step-number", {}, index + 1), " ", stepText(action)), " "]);

/** @param {Action} action @returns {Child} */
function stepText(action) {
  const targets = placementsOf(action).map((each) => thumb(each.puzzle, [each]));
  switch (action.type) {
    case "take":
      return ["Take ", thumb(action.puzzle), ` worth ${cards[action.puzzle].points}`];
    case "take_blind":
      return `Draw from the ${action.color ?? ""} deck`;
    case "recycle":
      return `Recycle the ${action.color} row`;
    case "upgrade":
      return [action.give ? ["Trade ", pieceArt(action.give), " for "] : "Take a new ", pieceArt(action.take)];
    case "place":
      return ["Place ", pieceArt(action.piece), " in ", targets];
    case "master":
      return ["Master ", targets];
    case "finish":
      return targets.length ? ["Finish with ", targets] : "Finish without touches";
    case "pass":
      return "Pass";
  }
}

/** The numbers of the steps that use something. @param {Suggestion | undefined} suggestion @param {(action: Action) => unknown} uses */
export function stepMarks(suggestion, uses) {
  const numbers = suggestion?.actions.flatMap((action, index) => (uses(action) ? index + 1 : [])) ?? [];
  return numbers.length > 0 && h("b.step-number.pinned", { "aria-hidden": true, "data-steps": numbers.join(" ") });
}

/** For a card's grid. @param {Suggestion | undefined} suggestion @param {string} puzzle */
export function suggestedPieces(suggestion, puzzle) {
  return suggestion?.actions.map((action, index) =>
    placementsOf(action)
      .filter((each) => each.puzzle === puzzle)
      .map((each) => {
        const [row, column] = centerCell(each.cells);
        const number = h("text", { x: column + 0.5, y: row + 0.73 }, index + 1);
        return h("g.suggested", {}, pieceOnGrid(each), number);
      }),
  );
}
