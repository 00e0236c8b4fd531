/** Whether the answer to a problem is about as good as the best turn. */

import { actionKey, sameActions } from "../game/suggestion.js";
import { missedTouches } from "../play/lookahead.js";
import { MoveDraft } from "../play/move-draft.js";

/** @import { Line } from "./line.js" */
/** @typedef {{seat: number, solution: Action[], played: PlayedAction[]}} Task */
/** @typedef {"best" | "good" | "played" | "worse"} Grade */
/** @typedef {{margin: number, win_chance: number}} Outlook */

// Both are below what a review marks as an inaccuracy.
const POINTS_FORGIVEN = 1.25;
const CHANCE_FORGIVEN = 0.035;
// A rough rate, for when no search gives the seat's lead.
const POINTS_PER_LOG_ODDS = 5;

/** What follows such an action depends on the cards that come. @param {{type: string} | undefined} action */
const isGamble = (action) => action?.type === "take_blind" || action?.type === "recycle";

/** An answer ends with the seat's turn, or with a gamble. @param {Explored} explored @param {Game} start @param {number} seat */
export function isAnswered({ steps, view }, start, seat) {
  const last = steps.at(-1);
  if (!last) return false;
  const isNewTurn = view.round !== start.round || view.phase !== start.phase;
  const isHandedOn = !view.to_act.includes(seat) || last.effects.some(({ type }) => type === "turn_started");
  return isNewTurn || isHandedOn || isGamble(last.action);
}

/** @param {Line} line It holds the answer. @param {Task} task @returns {Promise<Grade>} */
export async function judge(line, { seat, solution, played }) {
  const { actions } = line;
  const last = actions[actions.length - 1];
  if (sameActions(actions.slice(0, solution.length), solution) || sameActions(actions, solution)) return "best";
  if (sameActions(actions, played.slice(0, actions.length))) return "played";
  const before = await line.search(actions.slice(0, -1), seat);
  if (last.type === "finish") return missesTouches(line.start, before, last.placements ?? []) ? "worse" : "good";
  const [best] = (await line.search([], seat)).lines;
  // The search values a listed action before the cards that it turns up, and so without luck.
  const listed = before.lines.find(
    (each) => each.actions.length === 1 && actionKey(each.actions[0]) === actionKey(last),
  );
  if (listed) return compare(listed, best);
  if (isGamble(last)) return "worse";
  const answer = outlookOf(await line.search(actions), seat);
  const hasSameMeasure = !isGamble(solution.at(-1)) && line.start.to_act.length === 1;
  return compare(answer, hasSameMeasure ? outlookOf(await line.search(solution), seat) : best);
}

/** @param {Game} game @param {Explored} before @param {Placement[]} placements */
function missesTouches(game, { legal_actions }, placements) {
  const draft = new MoveDraft(game, { ...legal_actions, version: game.version });
  draft.staged = placements;
  return Boolean(missedTouches(draft, game.rules.unfinished_penalty));
}

/** @param {Outlook} answer @param {Outlook} best @returns {Grade} */
function compare(answer, best) {
  const [points, chance] = [best.margin - answer.margin, best.win_chance - answer.win_chance];
  const lost = Number.isNaN(points) ? (logOdds(best) - logOdds(answer)) * POINTS_PER_LOG_ODDS : points;
  return lost <= POINTS_FORGIVEN && chance <= CHANCE_FORGIVEN ? "good" : "worse";
}

/** @param {Outlook} outlook */
const logOdds = ({ win_chance }) => Math.log(win_chance / (1 - win_chance));

/** Among three seats or more, a rival's lead does not give this seat's. @param {Explored} explored @param {number} seat */
function outlookOf({ view, legal_actions, lines, win_chances }, seat) {
  const sign = legal_actions.seat === seat ? 1 : view.players.length === 2 ? -1 : NaN;
  return { margin: sign * (lines[0]?.margin ?? NaN), win_chance: win_chances?.[seat] ?? NaN };
}
