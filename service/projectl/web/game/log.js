/** The readable log, with the latest turn on top. */

import { h } from "../ui/dom.js";
import { seatName } from "../ui/names.js";
import { actionText, effectText, eventText, opponentText } from "./event-text.js";
import { currentMoves, groupByTurn, opponentMove } from "./history.js";
import { markChip } from "./marks.js";

/** @import { GameSession } from "./session.js" */

// The replay reaches the rest.
const TURNS_SHOWN = 24;

/**
 * @param {Game} game The position on screen. @param {GameSession} session
 * @param {{comments?: string[], marked?: TurnReview[], news?: Child}} notes The comments are by ply. `news` goes on top.
 */
export function logPanel(game, session, { comments = [], marked = [], news } = {}) {
  const events = session.events.slice(0, game.version);
  const current = new Set(currentMoves(events));
  const entries = groupByTurn(events)
    .slice(-TURNS_SHOWN)
    .reverse()
    .flatMap((turn) => turnEntries(game, turn, session, { current, comments, marked }));
  return h(
    "section.panel.log",
    { "aria-label": "Log", tabindex: 0 },
    h("h2", {}, "What happened"),
    h("ol", {}, news && h("li.news", { key: "latest" }, news), entries),
  );
}

/** The last action as one line. @param {Game} game @param {GameSession} session */
export function lastMove(game, session) {
  const move = currentMoves(session.events.slice(0, game.version)).at(-1);
  return move && [seatName(game, move.seat ?? 0), " ", moveLine(move), " ", lastOpponentMove(game, session)];
}

/** Solo's opponent's move, if nothing has happened since. @param {Game} game @param {GameSession} session */
export function lastOpponentMove(game, session) {
  const move = game.opponent && currentMoves(session.events.slice(0, game.version)).at(-1);
  const reply = move && opponentMove(move, session);
  return reply && h("span.effect.opponent_moved", {}, "The opponent ", opponentText(reply.effect, reply.column));
}

/**
 * @param {Game} game @param {GameEvent[]} turn @param {GameSession} session
 * @param {{current: Set<GameEvent>, comments: string[], marked: TurnReview[]}} notes
 */
function turnEntries(game, turn, session, { current, comments, marked }) {
  const { version, action, seat = 0 } = turn[0];
  if (!action) {
    const news = eventText(game, turn[0], session.events);
    return news ? [h("li.news", { key: version }, news)] : [];
  }
  /** @param {GameEvent} move @param {Child} text */
  const line = (move, text) => h(current.has(move) ? "div" : "del", {}, text);
  /** @param {GameEvent} move */
  const comment = (move) => {
    const text = current.has(move) && comments[move.ply ?? 0];
    return text && h("q.comment", { dir: "auto" }, text);
  };
  const review = marked.find(({ from_ply }) => turn.some((move) => current.has(move) && move.ply === from_ply + 1));
  const name = h("strong", {}, seatName(game, seat), review && [" ", markChip(review)]);
  const own = h(
    "li.turn",
    { key: version, class: `seat-${seat}` },
    name,
    turn.map((move) => line(move, [moveLine(move), comment(move)])),
  );
  const last = turn[turn.length - 1];
  const reply = opponentMove(last, session);
  if (!reply) return [own];
  const text = line(last, opponentText(reply.effect, reply.column));
  return [h("li.turn.seat-1", { key: `${version} reply` }, h("strong", {}, "Opponent"), text), own];
}

/** @param {GameEvent} move */
function moveLine(move) {
  const after = (move.effects ?? []).map((effect) => {
    const words = effectText(effect);
    return words && [" ", h("span.effect", { class: effect.type }, words)];
  });
  return [actionText(move), after];
}
