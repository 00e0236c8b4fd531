/**
 * The move being put together: the piece in hand, where it is aimed, and the pieces staged for a Master or for
 * Finishing Touches. Every spot comes from the server's list of placements.
 */

import { centerCell, covers, distance, rotated, sameOrientation } from "../art/geometry.js";
import { defaultOrientation } from "../art/piece.js";

export class MoveDraft {
  /** @type {string | undefined} */
  piece;
  /** @type {Cell[]} The piece as it is turned. */
  cells = [];
  /** @type {{puzzle: string, cell: Cell} | undefined} */
  aim;
  /** @type {Placement[]} */
  staged = [];
  isMaster = false;
  /** A digit has picked nothing up. The next Enter was meant to place that piece, and not to confirm. */
  hasMissedPiece = false;
  /** @type {Placement[]} On their way to the server. The next piece can already be picked up and aimed. */
  sent = [];
  /** @type {Placement | undefined} The preview that is placed as soon as those have arrived. */
  queued;

  /** @param {Game} game @param {LegalActions} legal */
  constructor(game, legal) {
    this.legal = legal;
    this.player = game.players[legal.seat];
    this.isFinish = game.phase === "finishing_touches";
    this.usesReserve = this.isFinish && game.rules.finishing_touches === "reserve";
    this.source = this.usesReserve ? game.reserve : this.player.supply;
  }

  /** The pieces not yet staged, as pairs of a shape and its count. @returns {[string, number][]} */
  get pieces() {
    return Object.entries(this.source).map(([shape, count]) => [
      shape,
      count - [...this.staged, ...this.sent].filter(({ piece }) => piece === shape).length,
    ]);
  }

  /** Where the piece in hand fits, however it is turned. @param {string} puzzle */
  fits(puzzle) {
    const there = [...this.stagedIn(puzzle), ...this.sentTo(puzzle)].flatMap(({ cells }) => cells);
    if (this.isMaster && there.length) return [];
    return this.legal.placements.filter(
      (each) => each.puzzle === puzzle && each.piece === this.piece && !each.cells.some((cell) => covers(there, cell)),
    );
  }

  /** The placement over the aimed cell: as the piece is held if that fits, or else turned so that it does. */
  get preview() {
    if (!this.aim) return undefined;
    const { puzzle, cell } = this.aim;
    const cost = (/** @type {Placement} */ { cells }) =>
      (sameOrientation(cells, this.cells) ? 0 : 10) + distance(centerCell(cells), cell);
    return this.fits(puzzle)
      .filter(({ cells }) => covers(cells, cell))
      .sort((a, b) => cost(a) - cost(b))[0];
  }

  /** @param {string} puzzle */
  stagedIn(puzzle) {
    return this.staged.filter((each) => each.puzzle === puzzle);
  }

  /** @param {string} puzzle */
  sentTo(puzzle) {
    return this.sent.filter((each) => each.puzzle === puzzle);
  }

  /** The puzzles that these placements fill, in the order in which the server completes them. @param {Placement[]} placements */
  filledBy(placements) {
    const laid = (/** @type {string} */ id) =>
      placements.filter(({ puzzle }) => puzzle === id).flatMap(({ cells }) => cells);
    const isFull = (/** @type {string} */ puzzle) =>
      this.player.puzzles.some(({ id, free }) => id === puzzle && laid(id).length === free.length);
    return [...new Set(placements.map(({ puzzle }) => puzzle))].filter(isFull);
  }

  /** @param {string} [piece] Without one, puts the piece back. */
  hold(piece) {
    this.piece = piece;
    this.cells = piece ? defaultOrientation(piece) : [];
    this.aim = undefined;
    this.hasMissedPiece = false;
  }

  /** Goes on with what was begun while the last action was on its way. @param {MoveDraft} earlier */
  takeHandFrom({ piece, cells, aim, queued, isMaster, staged }) {
    // A Master that has pieces is the action that was sent.
    const wantsMaster = isMaster && !staged.length;
    if (wantsMaster && !this.legal.master_available) return;
    this.isMaster = wantsMaster;
    const hasPiece = this.pieces.some(([shape, count]) => shape === piece && count > 0);
    if (hasPiece) Object.assign(this, { piece, cells, aim, queued });
  }

  /** @param {string} puzzle */
  aimAtFirstFit(puzzle) {
    const fits = this.fits(puzzle);
    const first = fits.find(({ cells }) => sameOrientation(cells, this.cells)) ?? fits[0];
    this.aim = first && { puzzle, cell: centerCell(first.cells) };
  }

  /** Over a puzzle it rotates on to the next way that fits, so that no press is wasted. @param {(cells: Cell[]) => Cell[]} move */
  turn(move) {
    if (!this.piece) return;
    this.cells = move(this.preview?.cells ?? this.cells);
    for (let turns = 0; turns < 4 && this.preview && !sameOrientation(this.preview.cells, this.cells); turns++) {
      this.cells = rotated(this.cells);
    }
  }

  toggleMaster() {
    this.isMaster = !this.isMaster && this.legal.master_available;
    this.staged = this.isFinish ? this.staged : [];
  }

  /** @param {Placement | undefined} placement */
  unstage(placement) {
    this.staged = this.staged.filter((each) => each !== placement);
  }
}
