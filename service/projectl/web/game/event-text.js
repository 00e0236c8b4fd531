/** Events in words and small pictures. Types that this page does not know give nothing. */

import { cards } from "../api/catalog.js";
import { cardArt } from "../art/card.js";
import { pieceArt } from "../art/piece.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { playerName } from "../ui/widgets.js";
import { placementsOf } from "./history.js";

/** @param {string} id @param {PlacedPiece[]} [placed] */
export const thumb = (id, placed) => h("span.thumb", {}, cardArt(id, placed));

/** The server's words, with a picture after each card's id, which the cards do not show. @param {string} text */
export const withThumbs = (text) =>
  text.split(/\b/).map((word) => (Object.hasOwn(cards, word) ? [word, " ", thumb(word)] : word));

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
  if (type === "end_triggered") return "The deck is empty: the end is near";
}

/** Solo's opponent's move, without its name. @param {Effect} effect @param {number} column From 0. */
export function opponentText({ puzzle: id, locks = [] }, column) {
  const now = `The columns now have ${locks.slice(0, -1).join(", ")} and ${locks.at(-1)} locks.`;
  if (!id) return `was locked out, and took nothing. ${now}`;
  return ["took ", puzzle(id), ` from column ${column + 1}. ${now}`];
}

/** An event that is no action. @param {Game} game @param {GameEvent} event @param {GameEvent[]} events */
export function eventText(game, { type, seat = 0, ply, name, version }, events) {
  const who = seatName(game, seat);
  const asker = () => events.findLast((each) => each.version < version && each.type === "undo_requested")?.seat;
  switch (type) {
    case "created":
      return "The table was laid";
    case "started":
      return "The game began";
    case "joined":
      return [playerName(name ?? null), " joined"];
    case "left":
      return [playerName(name ?? `Seat ${seat + 1}`), name ? " left the table" : " was opened"];
    case "declined":
      return `The invitation to seat ${seat + 1} was declined`;
    case "unlinked":
      return ["The player ", who, " was deleted"];
    case "renamed":
      return [`The operator renamed the player in seat ${seat + 1} to `, playerName(name ?? null)];
    case "hidden":
      return "The operator took the game out of the public lists";
    case "voided":
      return "The operator voided the game, so it moves no rating";
    case "undo_requested":
      return [who, " asked for an undo"];
    case "undo_accepted":
      return [who, " agreed to the undo"];
    case "undo_declined":
      return [who, asker() === seat ? " withdrew the request" : " declined the undo"];
    case "undone":
      return [who, ` went back to move ${ply}`];
    case "redone":
      return [who, ` went forward to move ${ply}`];
    case "deadline_renewed":
      return "The clock was restarted";
    case "finished":
      return "The game ended";
    case "rematch_offered":
      return [
        who,
        events.some((each) => each.type === type && each.version < version)
          ? " offered a new rematch"
          : " offered a rematch",
      ];
  }
}
