/** Shortcuts that work wherever the focus is. */

import { flipped, rotated } from "../art/cells.js";
import { drawNow } from "../page/drawing.js";

/** @import { Hand } from "./hand.js" */
/** @import { Moves } from "./moves.js" */

/** @param {KeyboardEvent} event @param {Moves} moves */
export function playKey(event, moves) {
  const { hand } = moves;
  if (!hand) return;
  const [piece, count] = hand.pieces[Number(event.key) - 1] ?? [];
  if (piece && count) return holdByKeyboard(hand, piece);
  switch (event.key.toLowerCase()) {
    case "r":
      return hand.turn(rotated);
    case "f":
      return hand.turn(flipped);
    case "m":
      return hand.toggleMaster();
    case "u":
      return moves.upgrade();
    case "escape":
      return hand.piece ? hand.hold() : hand.mastering && hand.toggleMaster();
  }
}

/** Also moves the focus to a puzzle where the piece fits, so that the arrow keys can aim it. @param {Hand} hand @param {string} piece */
export function holdByKeyboard(hand, piece) {
  hand.hold(piece);
  drawNow();
  const target = document.querySelector(".own .fits:focus") ?? document.querySelector(".own .fits");
  if (!(target instanceof HTMLElement)) return;
  target.focus();
  hand.aimAtFirstFit(target.dataset.puzzle ?? "");
  drawNow();
}
