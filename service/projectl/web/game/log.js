/** The readable log, with the latest turn on top. */

import { h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { groupByTurn, currentMoves } from "./history.js";
import { effectText, actionText, eventText } from "./event-text.js";

// The replay reaches the rest.
const RUNS_SHOWN = 24;

/** @param {Game} game @param {GameEvent[]} events */
export function logPanel(game, events) {
  const standing = new Set(currentMoves(events));
  const entries = groupByTurn(events)
    .slice(-RUNS_SHOWN)
    .reverse()
    .map((run) => entry(game, run, standing));
  return h(
    "section.panel.log",
    { "aria-label": "Log", tabindex: 0 },
    h("h2", {}, "What happened"),
    h("ol", {}, entries),
  );
}

/** The last action as one line. @param {Game} game @param {GameEvent[]} events */
export function lastMove(game, events) {
  const move = currentMoves(events).at(-1);
  return move && [playerName(game.players[move.seat ?? 0].name), " ", moveLine(move)];
}

/** @param {Game} game @param {GameEvent[]} run @param {Set<GameEvent>} standing */
function entry(game, run, standing) {
  const { version, action, seat = 0 } = run[0];
  if (!action) {
    const news = eventText(game, run[0]);
    return news && h("li.news", { key: version }, news);
  }
  const lines = run.map((move) => h(standing.has(move) ? "div" : "del", {}, moveLine(move)));
  return h(
    "li.turn",
    { key: version, class: `seat-${seat}` },
    h("strong", {}, playerName(game.players[seat].name)),
    lines,
  );
}

/** @param {GameEvent} move */
function moveLine(move) {
  const after = (move.effects ?? []).map((effect) => {
    const words = effectText(effect);
    return words && [" ", h("span.effect", { class: effect.type }, words)];
  });
  return [actionText(move), after];
}
