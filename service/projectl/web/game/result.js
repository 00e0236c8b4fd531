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

/** @param {string} out */
const howOut = (out) => (out === "resign" ? "resigned" : "ran out of time");

/** Who left and how, if that ended the game. @param {Game} game */
export function forfeitText(game) {
  if (game.result?.reason !== "forfeit") return "";
  return game.players.flatMap(({ seat, out }) => (out ? `${nameOf(game, seat)} ${howOut(out)}` : [])).join(", ");
}

/** What has decided between equal scores, with a sentence for each pair. @param {Game} game @param {Result} result */
function tieText(game, { scores, ranks, parts, opponent_score }) {
  const seats = game.players.flatMap(({ seat, out }) => (out ? [] : seat)).sort((a, b) => ranks[a] - ranks[b]);
  if (seats.length && scores[seats[0]] === opponent_score) return " The scores are equal, and the opponent wins ties.";
  return seats.slice(1).map((second, index) => {
    const first = seats[index];
    if (scores[first] !== scores[second]) return null;
    const decider = /** @type {const} */ (["puzzles", "pieces"]).find(
      (part) => parts[first][part] !== parts[second][part],
    );
    const names = namesOf(game, [first, second]);
    if (!decider) return ` ${names} are level on points, puzzles and pieces.`;
    const [level, more] = decider === "puzzles" ? ["points", "completed puzzles"] : ["points and puzzles", "pieces"];
    return ` ${names} are level on ${level}, so more ${more} decide: ${parts[first][decider]} to ${parts[second][decider]}.`;
  });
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
    .map(({ seat, out }) => {
      const { completed, unfinished, touches, puzzles, pieces } = result.parts[seat];
      // A seat that is out ranks last, whatever its score.
      const details = [plural(puzzles, "puzzle"), plural(pieces, "piece"), out && howOut(out)];
      const who = [h("span.name", {}, seatName(game, seat)), h("small", {}, details.filter(Boolean).join(", "))];
      return row(lost ? 2 : result.ranks[seat], who, [completed, -unfinished, -touches], result.scores[seat]);
    });
  const rival = result.opponent_score;
  if (rival !== null) rows.splice(lost ? 0 : 1, 0, row(lost ? 1 : 2, "Opponent", [rival, 0, 0], rival));
  return h(
    "section.result",
    { "aria-label": "Final score" },
    h("h2", {}, winnerText(game, result)),
    h(
      "p",
      {},
      forfeitText(game) ? `${forfeitText(game)}.` : REASONS[result.reason],
      tieText(game, result),
      unratedText(game),
      note,
    ),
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
