/** Events in words and small pictures. Types that this page does not know give nothing. */

import { cards } from "../api/catalog.js";
import { cardArt } from "../art/card.js";
import { pieceArt } from "../art/piece.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { plural } from "../ui/format.js";
import { placementsOf } from "./history.js";

/** @param {string} id @param {PlacedPiece[]} [placed] */
const thumb = (id, placed) => h("span.thumb", { title: id }, cardArt(id, placed));

/** @param {string} id */
const puzzle = (id) => [thumb(id), ` worth ${cards[id].points}`];

/** What the seat did, without its name. @param {GameEvent} event @returns {Child} */
export function actionText({ action, effects = [] }) {
  const laid = placementsOf(action);
  const targets = laid.map((each) => thumb(each.puzzle, [each]));
  switch (action?.type) {
    case "take":
      return ["took ", puzzle(action.puzzle ?? "")];
    case "take_blind":
      return effects.map((effect) => effect.type === "drawn" && ["drew unseen ", puzzle(effect.puzzle ?? "")]);
    case "recycle":
      return `recycled the ${action.color} row`;
    case "upgrade":
      return [action.give ? ["traded ", pieceArt(action.give), " for "] : "took a new ", pieceArt(action.take ?? "")];
    case "place":
      return ["placed ", pieceArt(laid[0].piece), " in ", targets];
    case "master":
      return ["played Master ", targets];
    case "finish":
      return laid.length
        ? [`paid for ${plural(laid.length, "Finishing Touch", "Finishing Touches")} `, targets]
        : "made no Finishing Touch";
    case "pass":
      return "passed";
    case "resign":
      return "resigned";
    case "timeout":
      return "ran out of time";
  }
}

/** @param {Effect} effect @returns {Child} */
export function effectText({ type, puzzle: id, reward }) {
  if (type === "completed" && id)
    return [
      "completed ",
      thumb(id),
      cards[id].points > 0 && ` for ${cards[id].points}`,
      reward && [" and won ", pieceArt(reward)],
    ];
  if (type === "opponent_moved") return id ? ["The opponent took ", puzzle(id)] : "The opponent was locked out";
  if (type === "end_triggered") return "The deck is empty: the end is near";
}

/** An event that is no action. @param {Game} game @param {GameEvent} event @returns {Child} */
export function eventText(game, { type, seat = 0, ply }) {
  const who = playerName(game.players[seat].name);
  return {
    created: "The table was laid",
    started: "The game began",
    joined: [who, " joined"],
    undo_requested: [who, " asked for an undo"],
    undo_accepted: [who, " agreed to the undo"],
    undo_declined: [who, " called off the undo"],
    undone: [who, ` went back to move ${ply}`],
    redone: [who, ` went forward to move ${ply}`],
    deadline_renewed: "The clock was restarted",
    finished: "The game ended",
  }[type];
}
