/** One line that says what to do next. */

import { cards } from "../api/catalog.js";
import { lastMove, lastOpponentMove } from "../game/log.js";
import { winnerText } from "../game/result.js";
import { endingText } from "../game/status.js";
import { suggestedSteps } from "../game/suggestion.js";
import { h } from "../ui/dom.js";
import { nameOf, namesOf, plural } from "../ui/format.js";

/** @import { Adviser } from "./hint.js" */
/** @import { MoveDraft } from "./move-draft.js" */
/** @import { PlaySession } from "./session.js" */

/** @param {string} lead @param {Child} rest */
const line = (lead, rest) => [h("strong", {}, lead), " ", rest];

/** @param {PlaySession} session @param {MoveDraft | undefined} draft @param {Adviser} hint @returns {Child} */
export function instruction(session, draft, hint) {
  const { game, mySeats, stalled } = session;
  if (stalled) return line("Your moves did not load.", "Trying again…");
  if (game.result) return line(`${winnerText(game, game.result)}.`, "");
  if (game.status === "waiting") return line("Not started.", "The game begins when every seat is taken.");
  if (!draft) return line(`${namesOf(game, game.to_act)} to play.`, h("span.muted", {}, lastMove(game, session)));
  if (hint.isLoading) return line("Working out a hint…", "A server's first one can take a minute.");
  const { suggestion } = hint;
  if (suggestion && !draft.piece) return line(hint.label, suggestedSteps(suggestion));
  const whose = mySeats.length > 1 ? `${nameOf(game, draft.player.seat)}: ` : "";
  if (draft.isFinish) return line(`${whose}Finishing Touches.`, draft.piece ? aiming(draft) : touches(game, draft));
  if (draft.isMaster)
    return line("Master.", draft.piece ? aiming(draft) : "Put one piece in each puzzle you like, then confirm.");
  return line(
    `${whose || "Your turn: "}${plural(draft.player.actions_left, "action")} left.`,
    draft.piece ? aiming(draft) : (lastOpponentMove(game, session) ?? advice(game, draft)),
  );
}

/** @param {Game} game @param {MoveDraft} draft */
function advice(game, { player, legal }) {
  if (endingText(game)) {
    const risk = game.rules.unfinished_penalty ? " An unfinished puzzle costs its points." : "";
    return `${player.puzzles.length ? "Complete the puzzles that you have." : "All your puzzles are complete."}${risk}`;
  }
  if (!player.puzzles.length) return "Take a puzzle from the market. Small white ones are a good start.";
  if (!legal.placements.length) return "You have no piece that fits. Take a new one, or upgrade.";
  return "Pick up a piece to place it, take another puzzle, or get better pieces.";
}

/** @param {MoveDraft} draft */
function aiming(draft) {
  if (!draft.player.puzzles.some(({ id }) => draft.fits(id).length)) return "This piece fits none of your puzzles.";
  const where = draft.preview?.cells.map(([row, column]) => `row ${row + 1} column ${column + 1}`).join(", ");
  const touch = matchMedia("(hover: none)").matches;
  const how = touch
    ? where
      ? "Tap it again to place it."
      : "Tap a dot to try it there."
    : "Click a dot to place it. R rotates, F flips.";
  return [how, where && h("span.visually-hidden", {}, ` It would cover ${where}.`)];
}

/** @param {Game} game @param {MoveDraft} draft */
function touches(game, draft) {
  if (!draft.player.puzzles.length) return "All your puzzles are complete, so you need none.";
  const cost = draft.staged.length;
  const penalty = game.rules.unfinished_penalty;
  if (!cost)
    return `Each piece you place${draft.usesReserve ? " from the reserve" : ""} costs 1 point.${penalty ? " An unfinished puzzle costs its points." : ""}`;
  const gain = draft.filledBy(draft.staged).reduce((sum, id) => sum + cards[id].points, 0);
  return `Cost: ${plural(cost, "point")}. Completes puzzles worth ${gain}${gain && penalty ? ", and spares their penalty" : ""}.`;
}
