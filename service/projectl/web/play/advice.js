/** What a player can do now, in words. It names only what the server lists as legal. */

import { cards } from "../api/catalog.js";
import { endingText } from "../game/status.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { isKeyboard, isTouch } from "../ui/input.js";
import { isDragged } from "./drag.js";

/** @import { MoveDraft } from "./move-draft.js" */

const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/** @param {LegalActions} legal */
const mayTake = ({ actions }) => actions.some(({ type }) => type === "take" || type === "take_blind");

/** @param {Game} game */
const penaltyText = ({ rules }) => (rules.unfinished_penalty ? " An unfinished puzzle costs its points." : "");

/** @param {Game} game @param {MoveDraft} draft */
export function turnAdvice(game, { player, legal }) {
  const { actions, placements } = legal;
  const isEnding = Boolean(endingText(game));
  if (isEnding && !player.puzzles.length) return `All your puzzles are complete.${penaltyText(game)}`;
  if (isEnding && placements.length) return `Place pieces in the puzzles that you have.${penaltyText(game)}`;
  if (!player.puzzles.length && mayTake(legal)) {
    const hasWhite = actions.some((action) => action.type === "take" && cards[action.puzzle].color === "white");
    const isStart = hasWhite && !player.completed.length;
    return `Take a puzzle from the market.${isStart ? " Small white ones are a good start." : ""}`;
  }
  const upgrades = actions.filter((action) => action.type === "upgrade");
  const choices = [
    placements.length > 0 && "place a piece",
    !isEnding && mayTake(legal) && "take another puzzle",
    upgrades.some(({ give }) => give) ? "upgrade" : upgrades.length > 0 && "take a new piece",
  ].filter((choice) => choice !== false);
  const lack = player.puzzles.length && !placements.length ? "You have no piece that fits. " : "";
  if (choices.length) return `${lack}You can ${EITHER.format(choices)}.`;
  return actions.every(({ type }) => type === "pass") ? `${lack}You can only pass.` : lack;
}

/** @param {MoveDraft} draft */
export function masterAdvice({ staged }) {
  const key = staged.length && !isTouch() ? " with Enter" : "";
  return `Put one piece in each puzzle you like, then confirm${key}.`;
}

/** While a piece is in hand. @param {MoveDraft} draft */
export function aimingAdvice(draft) {
  if (!draft.player.puzzles.some(({ id }) => draft.fits(id).length)) {
    return `This piece fits none of your ${draft.isMaster && draft.staged.length ? "other " : ""}puzzles.`;
  }
  const where = draft.preview?.cells.map(([row, column]) => `row ${row + 1} column ${column + 1}`).join(", ");
  return [howToPlace(draft), where && h("span.visually-hidden", {}, ` It would cover ${where}.`)];
}

/** @param {MoveDraft} draft */
function howToPlace(draft) {
  const { preview } = draft;
  if (preview && preview === draft.queued) return "It is placed once your last move has arrived.";
  if (isDragged(draft)) return preview ? "Let go to place it." : "Drag it to a dot.";
  if (isKeyboard()) return "Arrow keys aim, and Enter places it. R rotates, F flips.";
  if (isTouch()) return preview ? "Tap it again to place it." : "Tap a dot to try it there.";
  return "Click a dot to place it. R rotates, F flips.";
}

/** @param {Game} game @param {MoveDraft} draft */
export function touchesAdvice(game, draft) {
  const { player, legal, staged } = draft;
  if (!player.puzzles.length) return "All your puzzles are complete, so you need none.";
  if (staged.length) {
    const filled = draft.filledBy(staged);
    const gain = filled.reduce((sum, id) => sum + cards[id].points, 0);
    const spared = gain && game.rules.unfinished_penalty ? ", and spares their penalty" : "";
    const outcome = filled.length ? `Completes puzzles worth ${gain}${spared}.` : "Completes nothing yet.";
    return `Cost: ${plural(staged.length, "point")}. ${outcome}`;
  }
  const price = `Each piece you place${draft.usesReserve ? " from the reserve" : ""} costs 1 point`;
  if (!legal.best_finish?.placements?.length) return `${price}, and none would raise your score.`;
  return `${price}. You can still complete a puzzle.${penaltyText(game)}`;
}

/** For the first free place among the player's puzzles. @param {Game} game @param {Player} player @param {LegalActions} [legal] */
export function emptySlotText(game, player, legal) {
  if (game.phase === "finishing_touches") return player.puzzles.length ? "" : "Nothing more to finish";
  const cannotTake = game.status === "waiting" || (legal && !mayTake(legal));
  return endingText(game) || cannotTake ? "" : "Room for a puzzle from the market";
}
