/** Playing again with the same people. */

import { request } from "../api/http.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { savedGames, saveSeat } from "../ui/storage.js";
import { exclusively, playerName } from "../ui/widgets.js";

/** @import { GameSession } from "./session.js" */

/** @param {GameSession} session */
export function rematchButton(session) {
  const { game, mySeats } = session;
  if (!mySeats.length) {
    const { watch } = savedGames.get(game.id) ?? {};
    const mayWatch = watch || game.visibility !== "private";
    return (
      game.rematch && mayWatch && h("a.button", { href: linkTo("game", game.rematch, { watch }) }, "Watch the rematch")
    );
  }
  const label = !game.rematch ? "Play again" : hasJoined(game) ? "Go to the rematch" : "Join the rematch";
  return h("button.primary", { onclick: () => exclusively(() => rematch(session)) }, label);
}

/** @param {GameSession} session */
export function rematchBanner({ game, events, mySeats }) {
  const offer = events.findLast(({ type }) => type === "rematch_offered");
  if (!offer || !game.result || !mySeats.length || hasJoined(game)) return null;
  return h(
    "p.banner",
    { role: "alert" },
    h("span", {}, playerName(game.players[offer.seat ?? 0].name), " offers a rematch."),
  );
}

/** @param {Game} game */
const hasJoined = ({ rematch }) => Object.keys(savedGames.get(rematch ?? "")?.seats ?? {}).length > 0;

/** Every seat at this screen takes its place in the next game. Asking again gives the same seat and token. @param {GameSession} session */
async function rematch(session) {
  const { game, mySeats } = session;
  // The next game has the same owner token and invite token.
  const { owner, invite } = savedGames.get(game.id) ?? {};
  let next = "";
  for (const seat of mySeats) {
    const joined = await request("post", "/v1/games/{game_id}/rematch", { ...session.credentials(seat), body: {} });
    next = joined.game.id;
    saveSeat(next, "seats", joined.seat, joined.token);
    savedGames.save(next, { title: gameTitle(joined.game), owner, invite });
  }
  location.hash = linkTo("game", next);
}
