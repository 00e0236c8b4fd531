/** Dragging a piece from the action bar to a puzzle, with a mouse or a finger. */

import { GRID_SIZE } from "../art/card.js";
import { centerCell } from "../art/geometry.js";
import { pieceOnGrid } from "../art/piece.js";
import { noteChanges } from "../ui/changes.js";
import { h } from "../ui/dom.js";
import { ignoreClick, isUnseenAt } from "../ui/input.js";
import { activeRoot, run } from "../ui/render.js";
import { focusPuzzle } from "./shortcuts.js";

/** @import { MoveController } from "./move-controller.js" */
/** @import { MoveDraft } from "./move-draft.js" */

// A shorter movement is still a click or a tap.
const DRAG_PIXELS = 12;
const DEFAULT_CELL_PIXELS = 120 / GRID_SIZE;

/** @type {{controller: MoveController, shape: string, x: number, y: number, cellSize: number} | undefined} */
let pointer;

/** On a phone they may be out of view. The scroll counts as a change, so that no press meets another puzzle. */
export function showPuzzles() {
  noteChanges(activeRoot, () => activeRoot.querySelector(".own")?.scrollIntoView({ block: "nearest" }));
}

/** A drag outlasts the arrival of the last move, whose next draft keeps the piece in hand. @param {MoveDraft} draft */
export const isDragged = (draft) => pointer?.controller.draft === draft && pointer.shape === draft.piece;

/** @param {PointerEvent} down @param {string} shape @param {MoveController} controller */
export function startDrag(down, shape, controller) {
  if (!controller.draft || down.button !== 0 || !down.isPrimary) return;
  const { root, seat } = controller.session;
  const listeners = new AbortController();
  /** @param {PointerEvent} event */
  const move = ({ clientX: x, clientY: y }) => {
    if (!pointer && Math.hypot(x - down.clientX, y - down.clientY) < DRAG_PIXELS) return;
    ignoreClick();
    const { draft } = controller;
    if (!draft || draft.player.seat !== seat) return;
    if (!pointer && draft.piece !== shape) draft.hold(shape);
    const cellSize = root.querySelector(".own .cell")?.getBoundingClientRect().width ?? DEFAULT_CELL_PIXELS;
    // In an embedded table, the piece's layer covers only the element.
    const origin = root instanceof ShadowRoot ? root.host.getBoundingClientRect() : { x: 0, y: 0 };
    pointer = { controller, shape, x: x - origin.x, y: y - origin.y, cellSize };
    if (isDragged(draft)) draft.aim = aimOf(root.elementFromPoint(x, y));
  };
  /** @param {PointerEvent} event */
  const end = async (event) => {
    const { draft } = controller;
    const isDrop = event.type === "pointerup" && draft && isDragged(draft);
    listeners.abort();
    pointer = undefined;
    if (!isDrop) return;
    const puzzle = draft.aim?.puzzle;
    const target = root.querySelector(`[data-puzzle="${puzzle}"]`);
    // Not before now, because nothing may move under a piece that is on its way.
    if (!target) return showPuzzles();
    if (isUnseenAt(target, event.timeStamp, event)) return;
    await controller.place();
    // As after a click there, so that Enter confirms and does not pick the piece up again.
    if (draft.staged.length && !draft.piece) focusPuzzle(root, puzzle);
  };
  for (const [type, handler] of /** @type {const} */ ([
    ["pointermove", move],
    ["pointerup", end],
    ["pointercancel", end],
  ])) {
    addEventListener(type, (event) => event.pointerId === down.pointerId && run(() => handler(event), root), {
      signal: listeners.signal,
    });
  }
}

/** The puzzle and the cell that an element shows. @param {EventTarget | null} element */
export function aimOf(element) {
  if (!(element instanceof SVGElement) || !element.dataset.cell) return undefined;
  const puzzle = element.closest("[data-puzzle]")?.getAttribute("data-puzzle") ?? "";
  return { puzzle, cell: element.dataset.cell.split(",").map(Number) };
}

/** The piece under the pointer, at the size of the puzzles' cells. @param {MoveDraft | undefined} draft */
export function draggedPiece(draft) {
  if (!pointer || !draft?.piece || !isDragged(draft)) return null;
  const [row, column] = centerCell(draft.cells);
  const { x, y, cellSize } = pointer;
  const transform = `translate(${x} ${y}) scale(${cellSize}) translate(${-column - 0.5} ${-row - 0.5})`;
  return h(
    "svg.drag-layer",
    { class: draft.preview && "over-spot", "aria-hidden": true },
    h("g", { transform }, pieceOnGrid({ piece: draft.piece, cells: draft.cells })),
  );
}
