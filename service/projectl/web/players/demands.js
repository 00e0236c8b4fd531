/** What waits for the visitor, in the one order that the tab's title and the start screen share. */

import { inbox } from "../api/inbox.js";
import { startedGames } from "./awaited-games.js";

/** @typedef {{game: Game, label: "Undo request" | "Your turn" | "Started" | "Invitation"}} Demand */

/** Each game comes once. A request for an undo is before the turn, since a move would end it. @returns {Demand[]} */
export function demands() {
  /** @param {Game[]} games @param {Demand["label"]} label */
  const labelled = (games, label) => games.map((game) => ({ game, label }));
  const all = [
    ...labelled(inbox.undoRequests, "Undo request"),
    ...labelled(inbox.turns, "Your turn"),
    ...labelled(startedGames(), "Started"),
    ...labelled(inbox.invitations, "Invitation"),
  ];
  return all.filter(({ game }, index) => all.findIndex((each) => each.game.id === game.id) === index);
}
