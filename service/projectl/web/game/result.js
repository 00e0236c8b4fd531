/** The final score, with its parts. */

import { h } from "../ui/dom.js";
import { nameOf, namesOf, plural, scoreText, signed } from "../ui/format.js";
import { seatName } from "../ui/names.js";

/** @type {Record<string, string>} */
const REASONS = {
  deck_empty: "The deck ran out.",
  round_limit: "The round limit was reached.",
};
/** @type {Record<string, string>} */
const UNRATED = {
  no_show: "a player was out before finishing a turn",
  stand_in: "a simpler bot had to play a turn for a built-in one",
  voided: "the server's operator has voided it",
};
const COLUMNS = ["Rank", "Player", "Completed", "Unfinished", "Touches", "Score"];

/** @param {Game} game @param {Result} result */
export function winnerText(game, { winners }) {
  if (!winners.length) return "The opponent wins";
  return `${namesOf(game, winners)} ${winners.length > 1 ? "share the win" : "wins"}`;
}

/** Who left and how, if that ended the game. @param {Game} game */
export function forfeitText(game) {
  if (game.result?.reason !== "forfeit") return "";
  const how = (/** @type {Player} */ { out }) => (out === "resign" ? "resigned" : "ran out of time");
  return game.players
    .filter(({ out }) => out)
    .map((player) => `${nameOf(game, player.seat)} ${how(player)}`)
    .join(", ");
}

/** @param {Game} game */
function unratedText({ unrated_because: cause }) {
  return cause && ` This game moved no rating${cause in UNRATED ? `, because ${UNRATED[cause]}` : ""}.`;
}

/** @param {Game} game @param {Result} result @param {Child} [buttons] @param {Child} [note] */
export function resultPanel(game, result, buttons, note) {
  const lost = !result.winners.length;
  const rows = game.players
    .toSorted((a, b) => result.ranks[a.seat] - result.ranks[b.seat])
    .map(({ seat }) => {
      const { completed, unfinished, touches, puzzles, pieces } = result.parts[seat];
      const who = [seatName(game, seat), h("small", {}, `${plural(puzzles, "puzzle")}, ${plural(pieces, "piece")}`)];
      return row(lost ? 2 : result.ranks[seat], who, [completed, -unfinished, -touches], result.scores[seat]);
    });
  const rival = result.opponent_score;
  if (rival !== null) rows.splice(lost ? 0 : 1, 0, row(lost ? 1 : 2, "Opponent", [rival, 0, 0], rival));
  return h(
    "section.result",
    { "aria-label": "Final score" },
    h("h2", {}, winnerText(game, result)),
    h("p", {}, forfeitText(game) ? `${forfeitText(game)}.` : REASONS[result.reason], unratedText(game), note),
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
    h("td.total", {}, scoreText(score)),
  );
}
