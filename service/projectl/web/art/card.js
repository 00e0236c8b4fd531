/** Puzzle cards and decks. */

import { cards } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { cardIds } from "./card-ids.js";
import { covers, outlinePath, sizeOf } from "./geometry.js";
import { defaultOrientation, pieceOnGrid } from "./piece.js";

const BOX = "0 0 100 118";
export const GRID_SIZE = 5;
export const GRID = Array.from({ length: GRID_SIZE ** 2 }, (_, index) => [
  Math.floor(index / GRID_SIZE),
  index % GRID_SIZE,
]);

/** @param {Cell[]} cells */
export const dotsOn = (cells) => cells.map(([row, column]) => `M${column + 0.5} ${row + 0.5}h0`).join("");

/** @param {string} id */
export function cardLabel(id) {
  const { color, points, reward, recess } = cards[id];
  return `${color} puzzle${cardIds.areShown ? ` ${id}` : ""}: ${plural(points, "point")}, ${recess.length} cells, reward ${reward}`;
}

/** @param {string} id @param {PlacedPiece[]} placed @param {Child} overlay Drawn on the grid, where a cell is one unit. */
export function cardArt(id, placed = [], overlay = null) {
  const { color, points, reward, recess } = cards[id];
  const [rows, columns] = sizeOf(defaultOrientation(reward));
  // The wall above the top cells casts a shadow into them.
  const shaded = recess.filter(([row, column]) => !covers(recess, [row - 1, column]));
  return h(
    "svg.card",
    { key: id, class: color, viewBox: BOX, role: "img", "aria-label": cardLabel(id) },
    blank(),
    h("text.points", { x: 9, y: 21.5 }, points),
    cardIds.areShown && h("text.card-id", { x: 26, y: 20, textLength: 29, lengthAdjust: "spacingAndGlyphs" }, id),
    h(
      "g",
      { transform: `translate(${92 - columns * 8.5} ${14.5 - rows * 4.25}) scale(8.5)` },
      pieceOnGrid({ piece: reward, cells: defaultOrientation(reward) }),
    ),
    h(
      "g",
      { transform: "translate(7.5 26.5) scale(17)" },
      h("path.studs", { d: dotsOn(GRID) }),
      h("path.hollow", { d: outlinePath(recess, 0.08) }),
      h("path.wells", { d: recess.map((cell) => outlinePath([cell], 0.13)).join("") }),
      h("path.shade", { d: shaded.map(([row, column]) => `M${column + 0.02} ${row + 0.02}h.96v.2h-.96z`).join("") }),
      placed.map((piece) => pieceOnGrid(piece)),
      overlay,
    ),
  );
}

/** @param {string} color @param {number} count */
export function deckArt(color, count) {
  return h(
    "svg.card.deck",
    {
      class: [color, !count && "spent"],
      viewBox: BOX,
      role: "img",
      "aria-label": `${color} deck: ${plural(count, "card")}`,
    },
    blank(),
    h("rect.border", { x: 9, y: 9, width: 82, height: 100, rx: 5 }),
    h("text.count", { x: 50, y: 65 }, count),
    h("text.caption", { x: 50, y: 85 }, "in deck"),
  );
}

const blank = () => h("rect.blank", { x: 0.5, y: 0.5, width: 99, height: 117, rx: 10 });
