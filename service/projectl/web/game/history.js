/** What the log says about the moves. */

/** The types of event that change the position. */
export const POSITION_EVENTS = ["action", "undone", "redone"];

/** The action events that stand at the end of these events. @param {GameEvent[]} events */
export function currentMoves(events) {
  /** @type {GameEvent[]} */
  const moves = [];
  let ply = 0;
  for (const event of events) {
    ply = event.ply ?? ply;
    if (event.type === "action") moves[ply - 1] = event;
  }
  return moves.slice(0, ply);
}

/** The `undone` event that a redo would take back, if there is one. @param {GameEvent[]} events */
export function lastUndo(events) {
  const last = events.findLast(({ type }) => POSITION_EVENTS.includes(type));
  return last?.type === "undone" ? last : undefined;
}

/** Runs of one seat's actions in one turn. Any other event is a run of its own. @param {GameEvent[]} events */
export function groupByTurn(events) {
  /** @type {GameEvent[][]} */
  const runs = [];
  for (const event of events) {
    const last = runs.at(-1)?.at(-1);
    const goesOn =
      last?.action &&
      event.action &&
      last.seat === event.seat &&
      !last.effects?.some(({ type }) => type === "turn_started");
    if (goesOn) runs[runs.length - 1].push(event);
    else runs.push([event]);
  }
  return runs;
}

/** The pieces that an action lays. @param {PlayedAction | Action | undefined} action @returns {(PlacedPiece & {puzzle: string})[]} */
export function placementsOf(action) {
  const { puzzle, piece, cells, placements = [] } = /** @type {Partial<PlayedAction>} */ (action ?? {});
  return puzzle && piece && cells ? [{ puzzle, piece, cells }] : placements;
}

/**
 * The solo opponent's move that followed an action, with the column that it took from. Its effect names only the
 * puzzle, which lies where it was last dealt.
 * @param {GameEvent} move @param {{events: GameEvent[], firstRows?: Game["rows"]}} log
 */
export function opponentMove(move, { events, firstRows }) {
  const effect = move.effects?.find(({ type }) => type === "opponent_moved");
  if (!effect) return undefined;
  const dealt = events
    .slice(0, move.version)
    .flatMap(({ effects = [] }) => effects)
    .findLast(({ type, puzzle }) => type === "dealt" && puzzle === effect.puzzle);
  const slot = dealt?.slot ?? firstRows?.grid.indexOf(effect.puzzle ?? null) ?? 0;
  return { effect, column: slot % (effect.locks?.length ?? 1) };
}
