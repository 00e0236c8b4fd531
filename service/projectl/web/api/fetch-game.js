/** Reading a game with whichever of this browser's tokens the server accepts. */

import { readTokens } from "../ui/storage.js";
import { hasCode, request } from "./http.js";

/**
 * Tries each stored token, because that of a freed seat or a mangled link is refused.
 * @param {string} id
 * @param {object} options
 * @param {boolean} [options.background]
 * @param {string} [options.likeliest] The token to try first.
 * @param {boolean} [options.withLegalActions] Those of the token's own seat, or else of the first that is to act.
 */
export async function fetchGame(id, { background, likeliest, withLegalActions } = {}) {
  for (const tokens = readTokens(id).sort((a, b) => Number(b === likeliest) - Number(a === likeliest)); ;) {
    const token = tokens.shift();
    const include = withLegalActions && token ? "legal_actions" : undefined;
    try {
      const game = await request("get", "/v1/games/{game_id}", {
        path: { game_id: id },
        query: { include },
        token,
        background,
      });
      return { game, token };
    } catch (error) {
      if (!token || !hasCode(error, "unauthorized", "forbidden")) throw error;
    }
  }
}
