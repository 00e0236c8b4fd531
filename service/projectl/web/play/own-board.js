/** The puzzles of the seat at this screen, which take pieces by mouse, touch and keyboard. */

import { cards } from "../api/catalog.js";
import { cardArt, cardLabel, dotsOn, GRID, GRID_SIZE } from "../art/card.js";
import { covers, rotated } from "../art/cells.js";
import { pieceArt, pieceOnGrid } from "../art/piece.js";
import { h } from "../page/dom.js";
import { counted } from "../page/words.js";
import { boardHeading, boardLook, emptySlots } from "../table/board.js";
import { standingMoves } from "../table/history.js";

/** @import { Hand } from "./hand.js" */
/** @import { Moves } from "./moves.js" */

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Game} game @param {Player} player @param {Moves} moves */
export function ownBoard(game, player, moves) {
  const invitation =
    game.phase === "finishing_touches" ? "Nothing more to finish" : "Room for a puzzle from the market";
  return h(
    "section.panel.board.own",
    { class: boardLook(game, player), "aria-label": "Your puzzles", tabindex: -1 },
    boardHeading(game, player, [h("span.chip", {}, "you"), applause(moves.sitting.events, player)]),
    h(
      "div.puzzles",
      {},
      player.puzzles.map((puzzle) => ownPuzzle(puzzle, moves)),
      emptySlots(player, invitation),
    ),
  );
}

/** A full puzzle leaves the board at once, so this says what it brought. @param {GameEvent[]} events @param {Player} player */
function applause(events, { seat }) {
  const move = standingMoves(events).findLast((each) => each.seat === seat);
  const completed = move?.effects?.filter(({ type }) => type === "completed") ?? [];
  const points = completed.reduce((sum, { puzzle }) => sum + cards[puzzle ?? ""].points, 0);
  const rewards = completed.map(({ reward }) => reward && pieceArt(reward));
  return (
    completed.length > 0 &&
    h("span.chip.applause", { key: move?.version, role: "status" }, "Completed!", points > 0 && ` +${points}`, rewards)
  );
}

/** @param {Puzzle} puzzle @param {Moves} moves */
function ownPuzzle({ id, placed, free }, moves) {
  const { hand } = moves;
  const fits = hand?.fits(id) ?? [];
  const props = {
    key: id,
    class: hand?.piece && (fits.length ? "fits" : "withheld"),
    "data-puzzle": id,
    role: "application",
    "aria-label": `Your ${cardLabel(id)}. ${counted(free.length, "free cell")}`,
    tabindex: 0,
  };
  return h(
    "div.slot",
    Object.assign(hand ? handlers(id, hand, moves) : {}, props),
    cardArt(id, placed, hand && overlay(id, hand, fits)),
  );
}

/** @param {string} id @param {Hand} hand @param {Placement[]} fits */
function overlay(id, hand, fits) {
  const aim = hand.aim?.puzzle === id ? hand.aim : undefined;
  const preview = aim && hand.preview;
  return [
    h("path.spots", { d: dotsOn(GRID.filter((cell) => fits.some(({ cells }) => covers(cells, cell)))) }),
    hand.stagedIn(id).map((placement) => pieceOnGrid(placement, "staged")),
    preview && pieceOnGrid(preview, "preview"),
    aim && h("rect.cursor", { x: aim.cell[1], y: aim.cell[0], width: 1, height: 1, rx: 0.15 }),
    GRID.map(([y, x]) => h("rect.cell", { x, y, width: 1, height: 1, "data-cell": `${y},${x}` })),
  ];
}

/** @param {string} puzzle @param {Hand} hand @param {Moves} moves @returns {Props} */
function handlers(puzzle, hand, moves) {
  /** @param {Event} event */
  const cellUnder = ({ target }) =>
    target instanceof SVGElement ? target.dataset.cell?.split(",").map(Number) : undefined;
  /** @param {Cell | undefined} cell */
  const aimAt = (cell) => (hand.aim = cell && hand.piece ? { puzzle, cell } : undefined);
  return {
    onpointerover: (event) => event.pointerType === "mouse" && aimAt(cellUnder(event)),
    onpointerleave: (event) => event.pointerType === "mouse" && aimAt(undefined),
    onpointerup: (event) => {
      const cell = cellUnder(event);
      if (!cell || event.button !== 0) return;
      if (!hand.piece) return hand.unstage(hand.stagedIn(puzzle).find(({ cells }) => covers(cells, cell)));
      const shown = hand.preview;
      aimAt(cell);
      // A finger cannot hover, so its first tap only shows where the piece would go.
      if (event.pointerType === "mouse" || !hand.preview || hand.preview === shown) return moves.lay();
    },
    oncontextmenu: (event) => {
      if (hand.piece) event.preventDefault();
      hand.turn(rotated);
    },
    onfocus: (event) => event.target.matches(":focus-visible") && hand.aimAtFirstFit(puzzle),
    onkeydown: (event) => {
      const step = STEPS[event.key];
      if (!hand.piece || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (hand.aim?.puzzle !== puzzle) return hand.aimAtFirstFit(puzzle);
      if (!step) return moves.lay();
      aimAt(hand.aim.cell.map((value, axis) => Math.min(Math.max(value + step[axis], 0), GRID_SIZE - 1)));
    },
  };
}
