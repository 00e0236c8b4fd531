/** Reading a game with whichever of this browser's tokens the server accepts. */

import { readTokens, savedLeagues } from "../ui/storage.js";
import { withAnyToken } from "./any-token.js";
import { api, background } from "./client.js";

/**
 * Tries each stored token, because that of a freed seat or a mangled link is refused. A private league's
 * token reads its games, but only a game that has been read names its league.
 * @param {string} id
 * @param {object} options
 * @param {boolean} [options.isBackground]
 * @param {string} [options.likeliest] The token to try first.
 * @param {boolean} [options.withLegalActions] Those of the token's own seat, or else of the first that is to act.
 */
export function fetchGame(id, { isBackground, likeliest, withLegalActions } = {}) {
  const tokens = [...readTokens(id), undefined, ...savedLeagues.all().flatMap(({ invite }) => invite ?? [])];
  if (likeliest) tokens.sort((a, b) => Number(b === likeliest) - Number(a === likeliest));
  return withAnyToken(tokens, async (token) => {
    const include = token ? (withLegalActions ? "legal_actions,you" : "you") : undefined;
    return { game: await (isBackground ? background : api).getGame(id, { token, include }), token };
  });
}
