/** One line that says what to do next. */

import { cards } from "../api/catalog.js";
import { h } from "../page/dom.js";
import { counted, namesOf } from "../page/words.js";
import { lastMove } from "../table/log.js";
import { verdict } from "../table/result.js";

/** @import { Hand } from "./hand.js" */
/** @import { Sitting } from "./sitting.js" */

/** @param {string} lead @param {Child} rest */
const line = (lead, rest) => [h("strong", {}, lead), " ", rest];

/** @param {Sitting} sitting @param {Hand | undefined} hand @returns {Child} */
export function hint({ game, events, held }, hand) {
  if (game.result) return line(`${verdict(game, game.result)}.`, "");
  if (game.status === "waiting") return line("Not started.", "The game begins when every seat is taken.");
  if (!hand) return line(`${namesOf(game, game.to_act)} to play.`, h("span.muted", {}, lastMove(game, events)));
  const whose = held.length > 1 ? `${hand.player.name}: ` : "";
  if (hand.finishing) return line(`${whose}Finishing Touches.`, hand.piece ? aiming(hand) : touches(game, hand));
  if (hand.mastering)
    return line("Master.", hand.piece ? aiming(hand) : "Put one piece in each puzzle you like, then confirm.");
  return line(
    `${whose || "Your turn: "}${counted(hand.player.actions_left, "action")} left.`,
    hand.piece ? aiming(hand) : suggestion(hand),
  );
}

/** @param {Hand} hand */
function suggestion({ player, legal }) {
  if (!player.puzzles.length) return "Take a puzzle from the market. Small white ones are a good start.";
  if (!legal.placements.length) return "You have no piece that fits. Take a new one, or upgrade.";
  return "Pick up a piece to place it, take another puzzle, or get better pieces.";
}

/** @param {Hand} hand */
function aiming(hand) {
  if (!hand.player.puzzles.some(({ id }) => hand.fits(id).length)) return "This piece fits none of your puzzles.";
  const where = hand.preview?.cells.map(([row, column]) => `row ${row + 1} column ${column + 1}`).join(", ");
  const touch = matchMedia("(hover: none)").matches;
  const how = touch
    ? where
      ? "Tap it again to place it."
      : "Tap a dot to try it there."
    : "Click a dot to place it. R rotates, F flips.";
  return [how, where && h("span.unseen", {}, ` It would cover ${where}.`)];
}

/** @param {Game} game @param {Hand} hand */
function touches(game, hand) {
  if (!hand.player.puzzles.length) return "All your puzzles are complete, so you need none.";
  const cost = hand.staged.length;
  const penalty = game.rules.unfinished_penalty;
  if (!cost)
    return `Each piece you place${hand.borrows ? " from the reserve" : ""} costs 1 point.${penalty ? " An unfinished puzzle costs its points." : ""}`;
  const gain = hand.filledBy(hand.staged).reduce((sum, id) => sum + cards[id].points, 0);
  return `Cost: ${counted(cost, "point")}. Completes puzzles worth ${gain}${gain && penalty ? ", and spares their penalty" : ""}.`;
}
