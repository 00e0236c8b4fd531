/** Sets of cells, each [row, column]. */

/** @param {Cell[]} cells @param {Cell} cell */
export const covers = (cells, [row, column]) => cells.some((each) => each[0] === row && each[1] === column);

/** Moved to the top left, in reading order. @param {Cell[]} cells */
export function normalized(cells) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([row, column]) => [row - top, column - left]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** @param {Cell[]} cells @returns {number[]} Rows and columns. */
export const sizeOf = (cells) => [0, 1].map((axis) => Math.max(...normalized(cells).map((cell) => cell[axis])) + 1);

/** @param {Cell[]} cells */
export const rotated = (cells) => normalized(cells.map(([row, column]) => [column, -row]));

/** @param {Cell[]} cells */
export const flipped = (cells) => normalized(cells.map(([row, column]) => [row, -column]));

/** @param {Cell[]} a @param {Cell[]} b */
export const sameOrientation = (a, b) => String(normalized(a)) === String(normalized(b));

/** @param {Cell} a @param {Cell} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The cell by which a piece is held: the one nearest its middle. @param {Cell[]} cells */
export function centerCell(cells) {
  const middle = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
  return cells.reduce((best, cell) => (distance(cell, middle) < distance(best, middle) - 1e-9 ? cell : best));
}

/** An SVG path over the cells as one body, drawn `inset` in from its edge. @param {Cell[]} cells @param {number} inset */
export function outlinePath(cells, inset) {
  return cells
    .flatMap(([row, column]) => {
      const [right, below, across] = [
        [row, column + 1],
        [row + 1, column],
        [row + 1, column + 1],
      ].map((cell) => covers(cells, cell));
      const blocks =
        right && below && across
          ? [[2, 2]]
          : [
              [right ? 2 : 1, 1],
              [1, below ? 2 : 1],
            ];
      return blocks.map(
        ([wide, high]) =>
          `M${column + inset} ${row + inset}h${wide - 2 * inset}v${high - 2 * inset}H${column + inset}z`,
      );
    })
    .join("");
}
