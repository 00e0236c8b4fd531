/** Shortcuts that work wherever the focus is. */

import { catalog } from "../api/catalog.js";
import { flipped, rotated } from "../art/geometry.js";
import { activeRoot, drawNow } from "../ui/render.js";

/** @import { MoveDraft } from "./move-draft.js" */
/** @import { MoveController } from "./move-controller.js" */

/** Each of the nine shapes keeps its digit, whichever others are in the supply. @param {string} shape */
export const keyOf = (shape) => String(Object.keys(catalog.shapes).indexOf(shape) + 1);

/** @param {KeyboardEvent} event @param {MoveController} controller */
export function playKey(event, controller) {
  const { draft } = controller;
  if (!draft) return;
  if (/^[1-9]$/.test(event.key)) return holdByDigit(draft, event.key, controller);
  const isMeantToPlace = draft.hasMissedPiece;
  if (!event.key.startsWith("Arrow") && event.key !== "Tab") draft.hasMissedPiece = false;
  switch (event.key.toLowerCase()) {
    case "r":
      return draft.turn(rotated);
    case "f":
      return draft.turn(flipped);
    case "m":
      return controller.unlessMidMaster(() => draft.toggleMaster());
    case "u":
      return controller.upgrade();
    case "escape":
      return stepBack(draft);
    case "enter":
      return isMeantToPlace || confirmStaged(event, draft, controller);
  }
}

/** @param {MoveDraft} draft @param {string} digit @param {MoveController} controller */
function holdByDigit(draft, digit, controller) {
  const [piece, count] = draft.pieces.find(([shape]) => keyOf(shape) === digit) ?? [];
  focusBoard();
  if (piece && count) return holdByKeyboard(draft, piece);
  // Or the Enter that follows would place the piece that was in hand.
  draft.hold();
  draft.hasMissedPiece = true;
  controller.session.notify("You have no such piece left.", "info");
}

/** Undoes one thing: the piece in hand, the last staged piece, or the choice of a Master. @param {MoveDraft} draft */
function stepBack(draft) {
  if (draft.piece) draft.hold();
  else if (draft.staged.length) draft.unstage(draft.staged.at(-1));
  else if (draft.isMaster) draft.toggleMaster();
}

/** Also moves the focus to its puzzle, so that Enter confirms and takes no more back. @param {MoveDraft} draft */
export function takeBackLast(draft) {
  const last = draft.staged.at(-1);
  draft.unstage(last);
  focusPuzzle(activeRoot, last?.puzzle);
}

/** @param {Root} root @param {string} [puzzle] */
export function focusPuzzle(root, puzzle) {
  const target = root.querySelector(`[data-puzzle="${puzzle}"]`);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** The Enter after a digit is meant for a puzzle, and must not press the card or button that had the focus. */
function focusBoard() {
  const board = activeRoot.querySelector(".own");
  if (board instanceof HTMLElement && !board.querySelector("[data-puzzle]:focus")) board.focus({ preventScroll: true });
}

/** Unless this Enter has staged a piece, or is for a button. @param {KeyboardEvent} event @param {MoveDraft} draft @param {MoveController} controller */
function confirmStaged(event, draft, controller) {
  const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest("button, a"));
  if (isTaken || draft.piece || !draft.staged.length) return;
  // Or it would go on to press a button of the dialog that this may open.
  event.preventDefault();
  return controller.commit();
}

/** Also moves the focus to a puzzle where the piece fits, so that the arrow keys can aim it. @param {MoveDraft} draft @param {string} piece */
export function holdByKeyboard(draft, piece) {
  draft.hold(piece);
  drawNow();
  const target = activeRoot.querySelector(".own .fits:focus") ?? activeRoot.querySelector(".own .fits");
  if (!(target instanceof HTMLElement)) return;
  target.focus();
  draft.aimAtFirstFit(target.dataset.puzzle ?? "");
  drawNow();
}
