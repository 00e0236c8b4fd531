/** Playing again with the same people. */

import { hasCode, request } from "../api/http.js";
import { inbox } from "../api/inbox.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { seatName } from "../ui/names.js";
import { playerSeat, savedGames, saveSeat } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */

/** @param {PlaySession} session */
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

/** @param {PlaySession} session */
export function rematchBanner({ game, events, mySeats }) {
  const offer = events.findLast(({ type }) => type === "rematch_offered");
  if (!offer || !game.result || !mySeats.length || hasJoined(game)) return null;
  return h("p.banner", { role: "alert" }, h("span", {}, seatName(game, offer.seat ?? 0), " offers a rematch."));
}

/** For a player, an offer is an invitation to the next game. @param {Game} game */
function hasJoined(game) {
  if (playerSeat(game) !== undefined) return !inbox.invitations.some(({ id }) => id === game.rematch);
  return Object.keys(savedGames.get(game.rematch ?? "")?.seats ?? {}).length > 0;
}

/** Every seat at this screen takes its place in the next game. Asking again gives the same seat and token. @param {PlaySession} session */
async function rematch(session) {
  const { game, mySeats } = session;
  // The next game has the same owner token and invite token.
  const { owner, invite } = savedGames.get(game.id) ?? {};
  const own = playerSeat(game);
  let next = game.rematch ?? "";
  for (const seat of mySeats) {
    const joined = await request("post", "/v1/games/{game_id}/rematch", {
      ...session.credentials(seat),
      body: {},
    }).catch((error) => {
      // The player has already accepted the invitation, or has joined with another key.
      if (!(seat === own && next && hasCode(error, "seat_taken"))) throw error;
    });
    if (!joined) continue;
    next = joined.game.id;
    if (seat !== own) saveSeat(next, "seats", joined.seat, joined.token);
    savedGames.save(next, { title: gameTitle(joined.game), owner, invite, ofPlayer: own !== undefined });
  }
  location.hash = linkTo("game", next);
}
