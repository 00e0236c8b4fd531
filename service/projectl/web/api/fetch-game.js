/** Reading a game with whichever of this browser's tokens the server accepts. */

import { readTokens, savedLeagues } from "../ui/storage.js";
import { withAnyToken } from "./any-token.js";
import { readGame } from "./read-game.js";

/**
 * Tries each stored token, because that of a freed seat or a mangled link is refused. A private league's
 * token reads its games, but only a game that has been read names its league.
 * @param {string} id
 * @param {import("./read-game.js").ReadOptions & {likeliest?: string}} options `likeliest` is the token to try first.
 */
export function fetchGame(id, { likeliest, ...options } = {}) {
  const tokens = [...readTokens(id), undefined, ...savedLeagues.all().flatMap(({ invite }) => invite ?? [])];
  if (likeliest) tokens.sort((a, b) => Number(b === likeliest) - Number(a === likeliest));
  return withAnyToken(tokens, (token) => readGame(id, token, options));
}
