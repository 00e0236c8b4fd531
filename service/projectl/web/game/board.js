/** A player's side of the table. */

import { catalog } from "../api/catalog.js";
import { cardArt } from "../art/card.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural, scoreText } from "../ui/format.js";
import { linkProps, profileLink } from "../ui/links.js";
import { seatName } from "../ui/names.js";
import { spokenText } from "../ui/widgets.js";
import { suggestedPieces } from "./suggestion.js";

/** @import { Suggestion } from "./suggestion.js" */

/** @param {Game} game @param {Player} player @param {Child} [extra] @param {Suggestion} [suggestion] */
export function board(game, player, extra, suggestion) {
  const puzzles = player.puzzles.map(({ id, placed }) =>
    h("div.slot", { key: id }, cardArt(id, placed, suggestedPieces(suggestion, id))),
  );
  const supply = Object.entries(player.supply).map(([shape, count]) =>
    h("li", { key: shape }, pieceArt(shape), count > 1 && `×${count}`),
  );
  return h(
    "section.panel.board",
    { key: player.seat, class: [...boardClasses(game, player), suggestion?.seat === player.seat && "advised"] },
    boardHeading(game, player, extra),
    game.result ? finalPuzzles(player.completed, puzzles) : h("div.puzzles", {}, puzzles, emptySlots(player)),
    h("ul.supply", { "aria-label": "Pieces" }, supply),
  );
}

/** @param {Game} game @param {Player} player */
export const boardClasses = (game, player) => [
  `seat-${player.seat}`,
  isToAct(game, player.seat) && "to-act",
  player.out && "out",
];

/** @param {Game} game @param {number} seat */
export const isToAct = (game, seat) => game.status === "active" && game.to_act.includes(seat);

/** @param {Game} game @param {Player} player @param {Child} [extra] */
export function boardHeading(game, player, extra) {
  const name = seatName(game, player.seat);
  return h(
    "header",
    {},
    h("h2", {}, player.player ? h("a", linkProps(profileLink(player.player)), name) : name),
    h(
      "div.details",
      {},
      game.status === "active" && game.phase !== "finishing_touches" && !player.out && actionDots(game, player),
      player.open && player.player && h("span.chip", {}, "invited"),
      player.bot && h("span.chip", {}, "bot"),
      player.out && h("span.chip.bad", {}, player.out === "resign" ? "resigned" : "timed out"),
      extra,
      scoreButton(player.completed, game.result?.scores[player.seat] ?? player.points),
    ),
  );
}

/** @param {Player} player @param {string} [first] Text for the first of them. */
export function emptySlots(player, first) {
  const length = catalog.limits.unfinished_puzzles - player.puzzles.length;
  return Array.from({ length }, (_, index) => h("div.slot.empty", {}, index === 0 && first && h("span", {}, first)));
}

/** Solo's opponent. @param {Game} game */
export function opponentBoard({ opponent, difficulty, result }) {
  if (!opponent) return null;
  const heading = h(
    "header",
    {},
    h("h2", {}, "Opponent"),
    h("div.details", {}, h("span.chip", {}, difficulty), scoreButton(opponent.completed, opponent.points)),
  );
  const taken = opponent.completed.slice(-4).map((id) => h("div.slot", { key: id }, cardArt(id)));
  return h(
    "section.panel.board.seat-1",
    {},
    heading,
    result ? finalPuzzles(opponent.completed, []) : h("div.puzzles", {}, taken),
    h("p.supply", {}, icon("lock"), `${plural(opponent.supply, "lock")} in hand`),
  );
}

/** They keep their room between turns, so that the name does not wrap anew. @param {Game} game @param {Player} player */
function actionDots(game, { seat, actions_left: left }) {
  const dots = Array.from({ length: catalog.limits.batch_actions }, (_, index) =>
    h("i", { class: index < left && "left" }),
  );
  const label = `${plural(left, "action")} left`;
  return h(
    "span.action-dots",
    { class: !isToAct(game, seat) && "idle", role: "img", "aria-label": label, title: label },
    dots,
  );
}

/** @param {string[]} completed @param {VNode[]} unfinished */
function finalPuzzles(completed, unfinished) {
  const won = completed.map((id) => cardArt(id));
  return h("div.final-puzzles", {}, won, unfinished);
}

/** @param {string[]} completed @param {number} points */
function scoreButton(completed, points) {
  const show = () =>
    openDialog("Completed puzzles", () =>
      completed.length
        ? h(
            "div.spread",
            {},
            completed.map((id) => cardArt(id)),
          )
        : h("p", {}, "None yet."),
    );
  const source = ` from ${plural(completed.length, "puzzle")}`;
  return h(
    "button.score",
    { onclick: show, title: plural(points, "point") + source },
    h("strong", { key: points }, scoreText(points)),
    " ",
    h("small", {}, Math.abs(points) === 1 ? "pt" : "pts"),
    spokenText(source),
  );
}
