/** A review as a whole: its progress, the win chances, each seat's summary, and the marked turns. */

import { catalog } from "../api/catalog.js";
import { markChip } from "../game/marks.js";
import { h } from "../ui/dom.js";
import { humanize, nameOf, percent, signedPoints } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { drawChart } from "./chart.js";
import { decisionPly, markedMove } from "./decision.js";

/** @import { Playback } from "./playback.js" */
/** @import { GameReview } from "./review.js" */

const HEADINGS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

/**
 * @param {GameReview} review @param {Playback} playback
 * @param {{show: (turn: TurnReview) => unknown, practise: () => unknown}} commands
 */
export function reviewTab(review, playback, { show, practise }) {
  const { game } = playback.session;
  const { result, marked } = review;
  if (!catalog.analysis) return h("p.muted", {}, "This server cannot review games: it lacks the optional simulator.");
  if (!game.result) return h("p.muted", {}, "A game can be reviewed once it is over.");
  if (!result && !review.isLoading) {
    return [
      h("p.muted", {}, "The strongest bot goes through every turn, and shows where points were lost."),
      review.problem && h("p.problem", { role: "alert" }, review.problem),
      h("button.primary", { onclick: () => review.load(true) }, "Review this game"),
    ];
  }
  if (!result?.turns.length)
    return result?.status === "finished" ? h("p", {}, "No turn was played.") : progress(result);
  const jumps = marked.map((turn) =>
    h(
      "li",
      { key: decisionPly(turn) },
      h(
        "button",
        { "aria-current": decisionPly(turn) === playback.game.ply, onclick: () => show(turn) },
        h("small", {}, `Move ${markedMove(turn)}`),
        h("span", {}, seatName(game, turn.seat)),
        markChip(turn),
      ),
    ),
  );
  const isFinished = result.status === "finished";
  return [
    !isFinished && progress(result),
    isFinished &&
      review.problems.length > 0 &&
      h("button.practise", { onclick: practise, "aria-keyshortcuts": "P" }, "Practise my mistakes"),
    chances(result, playback),
    skillAndLuck(review, result, show),
    summary(game, result),
    jumps.length
      ? h("ol.jumps", { "aria-label": "Marked turns" }, jumps)
      : isFinished && h("p.muted", {}, "No turn lost enough to be marked."),
  ];
}

/** @param {Review | undefined} result */
function progress(result) {
  const [done, total] = [result?.turns.length ?? 0, result?.total_turns];
  const text = total
    ? `Reviewing: ${done} of ${total} turns`
    : "Waiting for a worker. A first review can take minutes.";
  const bar = { "aria-label": "Turns reviewed", ...(total && { max: total, value: done }) };
  return h("div", { role: "status" }, h("small", {}, text), h("progress", bar));
}

/** @param {Review} result @param {Playback} playback */
function chances({ turns }, playback) {
  const { game } = playback.session;
  /** @type {import("./chart.js").Series[]} */
  const series = game.players.map(({ seat }) => ({
    name: seatName(game, seat),
    points: turns.map(({ to_ply, win_chances }) => [to_ply, percent(win_chances[seat])]),
  }));
  const dots = turns.flatMap((turn) => {
    const { seat, mark, to_ply, win_chances } = turn;
    if (!mark) return [];
    const title = `${humanize(mark)} by ${nameOf(game, seat)}`;
    return { ply: to_ply, value: percent(win_chances[seat]), kind: mark, title, to: decisionPly(turn) };
  });
  return drawChart({ label: "Win chances", series, range: [0, 100], unit: "%", dots }, playback);
}

/** @param {GameReview} review @param {Review} result @param {(turn: TurnReview) => unknown} show */
function skillAndLuck(review, { seats, turns }, show) {
  const hasLuck = seats.some(({ luck }) => typeof luck === "number");
  const rows = seats.map(({ seat, luck }) => {
    const lost = turns.reduce((sum, turn) => sum + (turn.seat === seat ? turn.loss : 0), 0);
    const worst = review.worstOf(seat);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, seatName(review.session.game, seat)),
      h("td", {}, signedPoints(-lost)),
      hasLuck && h("td", {}, signedPoints(luck ?? 0)),
      h("td", {}, worst ? h("button.quiet", { onclick: () => show(worst) }, `Move ${markedMove(worst)}`) : "None"),
    );
  });
  /** @param {string} text @param {string} [title] */
  const heading = (text, title) => h("th", { scope: "col", title }, text);
  const headings = [
    heading("Skill", "The points that all its turns lost against the best ones"),
    hasLuck && heading("Luck", "The points by which the cards that came were better for it than average"),
    heading("Worst turn"),
  ];
  return h(
    "table.summary.skill",
    { "aria-label": "Skill and luck" },
    h("thead", {}, h("tr", {}, heading("In points"), headings)),
    h("tbody", {}, rows),
  );
}

/** @param {Game} game @param {Review} result */
function summary(game, { seats }) {
  const headings = Object.entries(HEADINGS).map(([mark, text]) => h("th", { scope: "col", class: mark }, text));
  const rows = seats.map(({ seat, inaccuracies, mistakes, blunders, mean_loss }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatName(game, seat)),
      [inaccuracies, mistakes, blunders, mean_loss.toFixed(2)].map((value) => h("td", {}, value)),
    ),
  );
  const loss = h("th", { scope: "col", title: "The expected points lost in a turn, on average" }, "Mean loss");
  return h(
    "table.summary",
    { "aria-label": "Summary" },
    h("thead", {}, h("tr", {}, h("td"), headings, loss)),
    h("tbody", {}, rows),
  );
}
