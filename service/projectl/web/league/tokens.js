/** The tokens that this browser has for a league. */

import { background } from "../api/client.js";
import { linkTo } from "../ui/links.js";
import { savedLeagues, savedPlayer } from "../ui/storage.js";

/** @param {CreatedLeague} created */
export function saveLeague({ league, owner_token, invite_token }) {
  const tokens = { owner: owner_token, invite: invite_token };
  savedLeagues.save(league.id, { title: league.name, ...tokens, ofPlayer: Boolean(savedPlayer()) });
}

/** Moves a link's token into storage and out of the address bar. @param {Route} route */
export function storeInvite({ id, query }) {
  const invite = query.get("invite")?.match(/^[\w-]+/)?.[0];
  if (invite && !savedLeagues.get(id)?.owner) savedLeagues.save(id, { invite });
  history.replaceState(null, "", linkTo("league", id));
}

/** A player owns a league on every device, and with every key. Only asking tells whether it is this player's. @param {string} id */
export async function recoverTokens(id) {
  const [token, saved] = [savedPlayer()?.token, savedLeagues.get(id)];
  if (!token || (saved?.owner && !saved.ofPlayer)) return;
  await background.getLeagueTokens(id, { token }).then(saveLeague, () => {});
}

/** In the order to try them, the last being none. @param {string} id */
export function leagueTokens(id) {
  const { owner, invite } = savedLeagues.get(id) ?? {};
  return [...[invite, owner, savedPlayer()?.token].filter(Boolean), undefined];
}
