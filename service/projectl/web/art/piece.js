/** Pieces. Each shape has a colour, and a mark on its cells for those who do not see the colour. */

import { catalog } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { outlinePath, sizeOf } from "./geometry.js";

/** @type {Record<string, string>} Each starts from the middle of a cell. */
const MARKS = {
  1: "m-.04 0a.04 .04 0 1 0 .08 0a.04 .04 0 1 0-.08 0",
  2: "m-.15 0h.3",
  "3I": "m-.15-.09h.3m-.3 .18h.3",
  "3L": "m0-.15 .16 .28h-.32z",
  "4I": "m-.13 .13 .26-.26",
  "4O": "m-.15 0a.15 .15 0 1 0 .3 0a.15 .15 0 1 0-.3 0",
  "4L": "m0-.18 .18 .18-.18 .18-.18-.18z",
  "4S": "m-.13-.13 .26 .26m0-.26-.26 .26",
  "4T": "m-.16 0h.32m-.16-.16v.32",
};

/** In the units of a card's grid. @param {PlacedPiece} placed @param {string} [classes] */
export function pieceOnGrid({ piece, cells }, classes) {
  const d = outlinePath(cells, 0.17);
  const marks = cells.map(([row, column]) => `M${column + 0.5} ${row + 0.47}${MARKS[piece] ?? ""}`).join("");
  return h(
    "g.piece",
    { key: `${classes} ${cells}`, class: [`shape-${piece}`, classes] },
    h("path.side", { d }),
    h("path.face", { d }),
    h("path.mark", { d: marks }),
  );
}

/** A piece alone. CSS sizes it by `--cell`. @param {string} piece @param {Cell[]} cells */
export function pieceArt(piece, cells = defaultOrientation(piece)) {
  const [rows, columns] = sizeOf(cells);
  const props = {
    viewBox: `0 0 ${columns} ${rows}`,
    width: `${columns}em`,
    height: `${rows}em`,
    role: "img",
    "aria-label": `piece ${piece}`,
  };
  return h("svg.loose", props, pieceOnGrid({ piece, cells }));
}

/** Its first orientation that is no taller than wide. @param {string} piece */
export function defaultOrientation(piece) {
  const { orientations, cells } = catalog.shapes[piece];
  return orientations.find((each) => sizeOf(each)[0] <= sizeOf(each)[1]) ?? cells;
}
