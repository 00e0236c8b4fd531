/** What must reach the player on any screen: a search that is on, a first turn that is running out, and an unsaved key. */

import { inbox } from "../api/inbox.js";
import { searchStatus } from "../seeks/play-button.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { playerSeat } from "../ui/storage.js";
import { ratedKeyReminder } from "./key.js";

/** @param {string | undefined} shown The id of the game on screen. */
export function callBar(shown) {
  // A league's games are played by the player's program.
  const begun = inbox.turns.find(
    (game) => game.id !== shown && !game.league && game.players[playerSeat(game) ?? -1]?.bank?.first_turn,
  );
  const content = begun
    ? [
        h("p", { role: "alert" }, h("strong", {}, "Your first turn is running: "), gameHeading(begun)),
        h("a.button.primary", { href: linkTo("game", begun.id) }, "Go to the game"),
      ]
    : searchStatus();
  // A game's screen reminds of the key by itself, once the game is over.
  return content ? h("div.call", {}, content) : !shown && ratedKeyReminder();
}
