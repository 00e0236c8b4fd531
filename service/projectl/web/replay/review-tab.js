/** A review as a whole: its progress, the win chances, each seat's summary, and the marked turns. */

import { catalog } from "../api/catalog.js";
import { markChip } from "../game/marks.js";
import { h } from "../ui/dom.js";
import { humanize, nameOf } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { drawChart } from "./chart.js";

/** @import { Playback } from "./playback.js" */
/** @import { GameReview } from "./review.js" */

const HEADINGS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

/** @param {number} chance */
export const percent = (chance) => Math.round(chance * 100);

/** @param {GameReview} review @param {Playback} playback @param {(turn: TurnReview) => unknown} show */
export function reviewTab(review, playback, show) {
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
      { key: turn.from_ply },
      h(
        "button",
        { "aria-current": turn.from_ply === playback.game.ply, onclick: () => show(turn) },
        h("small", {}, `Move ${turn.from_ply + 1}`),
        h("span", {}, seatName(game, turn.seat)),
        markChip(turn),
      ),
    ),
  );
  const isFinished = result.status === "finished";
  return [
    !isFinished && progress(result),
    chances(result, playback),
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
  const dots = turns.flatMap(({ seat, mark, from_ply, to_ply, win_chances }) => {
    if (!mark) return [];
    const title = `${humanize(mark)} by ${nameOf(game, seat)}`;
    return { ply: to_ply, value: percent(win_chances[seat]), kind: mark, title, to: from_ply };
  });
  return drawChart({ label: "Win chances", series, range: [0, 100], unit: "%", dots }, playback);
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
