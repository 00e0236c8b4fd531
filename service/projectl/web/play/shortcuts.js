/** Shortcuts that work wherever the focus is. */

import { flipped, rotated } from "../art/geometry.js";
import { activeRoot, drawNow } from "../ui/render.js";

/** @import { MoveDraft } from "./move-draft.js" */
/** @import { MoveController } from "./move-controller.js" */

/** @param {KeyboardEvent} event @param {MoveController} controller */
export function playKey(event, controller) {
  const { draft } = controller;
  if (!draft) return;
  const [piece, count] = draft.pieces[Number(event.key) - 1] ?? [];
  if (piece && count) return holdByKeyboard(draft, piece);
  switch (event.key.toLowerCase()) {
    case "r":
      return draft.turn(rotated);
    case "f":
      return draft.turn(flipped);
    case "m":
      return draft.toggleMaster();
    case "u":
      return controller.upgrade();
    case "escape":
      return draft.piece ? draft.hold() : draft.isMaster && draft.toggleMaster();
  }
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
