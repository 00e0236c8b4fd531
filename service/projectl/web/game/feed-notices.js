/** What the user is told when the server no longer has the game, or a part of it. */

import { h } from "../ui/dom.js";
import { hasExpired } from "./timers.js";

/** @import { GameSession } from "./session.js" */

/** Why a game was called off, by its id. Its log has gone, so only a player's feed tells. @type {Map<string, string>} */
export const calledOff = new Map();

/** Says why the game can no longer be followed. @param {GameSession} session */
export function goneText({ gone, game }) {
  if (gone === "private") return "This game is private, and your seat or link no longer opens it.";
  const known = calledOff.get(game.id);
  if (known) return known;
  if (hasExpired(game)) return "The offer has ended, because nobody took it up in time.";
  const wasOffer = game.status === "waiting" && game.challenge;
  return wasOffer ? "The offer has been declined or withdrawn." : "This game has been deleted.";
}

/** @param {GameSession} session @param {Child} [ways] Other places to go. */
export function goneBanner(session, ways) {
  const back = h("a.button", { href: "#/" }, "Back to the start");
  return session.gone && h("p.banner", { role: "alert" }, h("strong", {}, goneText(session)), ways, back);
}

/** Makes a function that tells the user, once, when the server has lost events. @param {GameSession} session */
export function resetNotifier(session) {
  let known = session.resets;
  return () => {
    const isNew = session.resets !== known;
    known = session.resets;
    if (isNew) session.notify("The server lost the latest moves. This is the game as it stands now.", "info");
    return isNew;
  };
}
