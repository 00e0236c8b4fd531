/** The puzzles of the seat at this screen, which take pieces by mouse, touch and keyboard. */

import { cards } from "../api/catalog.js";
import { cardArt, cardLabel, dotsOn, GRID, GRID_SIZE } from "../art/card.js";
import { covers, rotated } from "../art/geometry.js";
import { pieceArt, pieceOnGrid } from "../art/piece.js";
import { boardClasses, boardHeading, emptySlots } from "../game/board.js";
import { currentMoves } from "../game/history.js";
import { suggestedPieces } from "../game/suggestion.js";
import { bankTimer } from "../game/timers.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { isTouch } from "../ui/input.js";
import { emptySlotText } from "./advice.js";
import { aimOf } from "./drag.js";

/** @import { MoveDraft } from "./move-draft.js" */
/** @import { MoveController } from "./move-controller.js" */

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// How far a second tap may miss the previewed piece, in cells.
const NEAR_MISS = 0.25;

/** @param {Game} game @param {Player} player @param {MoveController} controller */
export function ownBoard(game, player, controller) {
  return h(
    "section.panel.board.own",
    { class: boardClasses(game, player), "aria-label": "Your puzzles", tabindex: -1 },
    boardHeading(game, player, [
      h("span.chip", {}, "you"),
      bankTimer(game, player),
      completionBadge(controller.session.events, player),
    ]),
    h(
      "div.puzzles",
      {},
      player.puzzles.map((puzzle) => ownPuzzle(puzzle, controller)),
      emptySlots(player, emptySlotText(game, player, controller.session.legal)),
    ),
  );
}

/** A full puzzle leaves the board at once, so this says what it brought. @param {GameEvent[]} events @param {Player} player */
function completionBadge(events, { seat }) {
  const move = currentMoves(events).findLast((each) => each.seat === seat);
  const completed = move?.effects?.filter(({ type }) => type === "completed") ?? [];
  const points = completed.reduce((sum, { puzzle }) => sum + cards[puzzle ?? ""].points, 0);
  const rewards = completed.map(({ reward }) => reward && pieceArt(reward));
  return (
    completed.length > 0 &&
    h(
      "span.chip.completion",
      { key: move?.version, role: "status" },
      "Completed!",
      points > 0 && ` +${points}`,
      rewards,
    )
  );
}

/** @param {Puzzle} puzzle @param {MoveController} controller */
function ownPuzzle({ id, placed, free }, controller) {
  const { draft } = controller;
  const fits = draft?.fits(id) ?? [];
  const props = {
    key: id,
    class: draft?.piece && (fits.length ? "fits" : "unavailable"),
    "data-puzzle": id,
    "data-meaning": id,
    // A finger taps once to preview the piece, and again to place it.
    "data-repeatable": Boolean(draft?.piece) && isTouch(),
    role: "application",
    "aria-label": `Your ${cardLabel(id)}. ${plural(free.length, "free cell")}`,
    tabindex: 0,
  };
  return h(
    "div.slot",
    Object.assign(draft ? handlers(id, draft, controller) : {}, props),
    cardArt(id, placed, [suggestedPieces(controller.hint.suggestion, id), draft && overlay(id, draft, fits)]),
  );
}

/** @param {string} id @param {MoveDraft} draft @param {Placement[]} fits */
function overlay(id, draft, fits) {
  const aim = draft.aim?.puzzle === id ? draft.aim : undefined;
  const preview = aim && draft.preview;
  return [
    h("path.spots", { d: dotsOn(GRID.filter((cell) => fits.some(({ cells }) => covers(cells, cell)))) }),
    draft.stagedIn(id).map((placement) => pieceOnGrid(placement, "staged")),
    draft.sentTo(id).map((placement) => pieceOnGrid(placement, "sent")),
    preview && pieceOnGrid(preview, "preview"),
    aim && h("rect.cursor", { x: aim.cell[1], y: aim.cell[0], width: 1, height: 1, rx: 0.15 }),
    GRID.map(([y, x]) => h("rect.cell", { x, y, width: 1, height: 1, "data-cell": `${y},${x}` })),
  ];
}

/** @param {Placement} placement @param {Cell} cell The one that was tapped. @param {MouseEvent} tap */
function isOn({ cells }, [row, column], { target, x, y }) {
  const { top, left, width } = /** @type {Element} */ (target).getBoundingClientRect();
  const point = [row + (y - top) / width, column + (x - left) / width];
  return cells.some((cell) => cell.every((start, axis) => Math.abs(start + 0.5 - point[axis]) <= 0.5 + NEAR_MISS));
}

/** @param {string} puzzle @param {MoveDraft} draft @param {MoveController} controller @returns {Props} */
function handlers(puzzle, draft, controller) {
  /** @param {Event} event */
  const cellUnder = ({ target }) => aimOf(target)?.cell;
  /** @param {Cell | undefined} cell */
  const aimAt = (cell) => (draft.aim = cell && draft.piece ? { puzzle, cell } : undefined);
  /** A piece that has been clicked into place stays there. @param {PointerEvent} event */
  const isAiming = ({ pointerType }) => pointerType === "mouse" && !draft.queued;
  return {
    onpointerover: (event) => isAiming(event) && aimAt(cellUnder(event)),
    onpointerleave: (event) => isAiming(event) && aimAt(undefined),
    // Not on pointerup: the click that follows a tap would land on the dialog that placing may open.
    onclick: (event) => {
      const cell = cellUnder(event);
      if (!cell) return;
      if (!draft.piece) return draft.unstage(draft.stagedIn(puzzle).find(({ cells }) => covers(cells, cell)));
      // A finger cannot hover, so its first tap only shows where the piece would go.
      if (isTouch() && draft.preview?.puzzle === puzzle && isOn(draft.preview, cell, event)) return controller.place();
      aimAt(cell);
      if (!isTouch() || !draft.preview) return controller.place();
    },
    oncontextmenu: (event) => {
      if (draft.piece) event.preventDefault();
      draft.turn(rotated);
    },
    onfocus: (event) => event.target.matches(":focus-visible") && draft.aimAtFirstFit(puzzle),
    onkeydown: (event) => {
      const step = STEPS[event.key];
      if (!draft.piece || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (draft.aim?.puzzle !== puzzle) return draft.aimAtFirstFit(puzzle);
      if (!step) return controller.place();
      aimAt(draft.aim.cell.map((value, axis) => Math.min(Math.max(value + step[axis], 0), GRID_SIZE - 1)));
    },
  };
}
