/** The final score, with its parts. */

import { h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { plural, namesOf, signed } from "../ui/format.js";

/** @type {Record<string, string>} */
const REASONS = {
  deck_empty: "The deck ran out.",
  round_limit: "The round limit was reached.",
  forfeit: "The game ended by forfeit.",
};
const COLUMNS = ["Rank", "Player", "Completed", "Unfinished", "Touches", "Score"];

/** @param {Game} game @param {Result} result */
export function winnerText(game, { winners }) {
  if (!winners.length) return "The opponent wins";
  return `${namesOf(game, winners)} ${winners.length > 1 ? "share the win" : "wins"}`;
}

/** @param {Game} game @param {Result} result @param {Child} [buttons] */
export function resultPanel(game, result, buttons) {
  const lost = !result.winners.length;
  const rows = game.players
    .toSorted((a, b) => result.ranks[a.seat] - result.ranks[b.seat])
    .map(({ seat, name }) => {
      const { completed, unfinished, touches, puzzles, pieces } = result.parts[seat];
      const who = [playerName(name), h("small", {}, `${plural(puzzles, "puzzle")}, ${plural(pieces, "piece")}`)];
      return row(lost ? 2 : result.ranks[seat], who, [completed, -unfinished, -touches], result.scores[seat]);
    });
  const rival = result.opponent_score;
  if (rival !== null) rows.splice(lost ? 0 : 1, 0, row(lost ? 1 : 2, "Opponent", [rival, 0, 0], rival));
  return h(
    "section.result",
    { "aria-label": "Final score" },
    h("h2", {}, winnerText(game, result)),
    h("p", {}, REASONS[result.reason]),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          COLUMNS.map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h("tbody", {}, rows),
    ),
    h("div.buttons", {}, buttons),
  );
}

/** @param {number} rank @param {Child} who @param {number[]} parts @param {number} score */
function row(rank, who, parts, score) {
  const cells = parts.map((part) => h("td", {}, signed(part)));
  return h(
    "tr",
    { class: rank === 1 && "winner" },
    h("td", {}, rank),
    h("th", { scope: "row" }, who),
    cells,
    h("td.total", {}, score),
  );
}
