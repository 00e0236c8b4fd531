/** The Share dialog of a game. */

import { api } from "../api/client.js";
import { linkTo, share } from "../ui/links.js";

/** @import { GameSession } from "./session.js" */

/** A private game's link carries a watch token, which can read but cannot take a seat. @param {GameSession} session */
async function watchToken({ game, token }) {
  if (game.visibility !== "private") return undefined;
  return (await api.getWatchToken(game.id, { token })).watch_token;
}

/** @param {import("../play/saved-session.js").SavedSession} session @param {number | undefined} seat @param {string | undefined} token The seat's. */
export async function shareGame(session, seat, token) {
  const { id, status } = session.game;
  // The other device can then invite too.
  const invite = status === "waiting" ? session.lobby.inviteToken : undefined;
  /** @type {[string, string][]} */
  const links = [["Link to watch", linkTo("game", id, { watch: await watchToken(session) })]];
  if (token) links.push(["Your seat on another device. Keep it secret", linkTo("game", id, { seat, token, invite })]);
  return share(links);
}

/** @param {GameSession} session @param {number} ply */
export async function shareMove(session, ply) {
  return share([[`Link to move ${ply}`, linkTo("replay", session.game.id, { ply, watch: await watchToken(session) })]]);
}
