/** What must reach the visitor on any screen: a quick game that needs them, a search that is on, and an unsaved key. */

import { inbox } from "../api/inbox.js";
import { isToAct } from "../game/board.js";
import { searchStatus } from "../seeks/play-button.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { seatsHeld } from "../ui/storage.js";
import { isQuick, startedGames } from "./awaited-games.js";
import { ratedKeyReminder } from "./key.js";

/** @param {Page} page */
export function callBar({ gameId, hasOwnCalls }) {
  // A league's games are played by the player's program.
  const game = [...inbox.turns, ...startedGames()].find((each) => each.id !== gameId && !each.league && isQuick(each));
  if (game) return gameCall(game);
  if (hasOwnCalls) return null;
  const search = searchStatus();
  if (search) return h("aside.call", { "aria-label": "Your search" }, search);
  // A game's screen reminds of the key by itself, once the game is over.
  const reminders = gameId ? [] : [ratedKeyReminder()].flat().filter(Boolean);
  return reminders.length > 0 && h("aside.reminders", { "aria-label": "Reminders" }, reminders);
}

/** @param {Game} game */
function gameCall(game) {
  const news = seatsHeld(game).some((seat) => isToAct(game, seat))
    ? "Your time is running: "
    : "Your game has started: ";
  return h(
    "aside.call.urgent",
    { "aria-label": "A game that needs you" },
    h("p", { role: "alert" }, h("strong", {}, news), gameHeading(game)),
    h("a.button.primary", { href: linkTo("game", game.id) }, "Go to the game"),
  );
}
