import { api, background } from "./client.js";

/**
 * @typedef {object} ReadOptions
 * @property {boolean} [isBackground]
 * @property {boolean} [withLegalActions] Those of the token's own seat, or else of the first that is to act.
 * @property {AbortSignal} [signal]
 */

/** A game, with what the token may do in it. @param {string} id @param {string | undefined} token @param {ReadOptions} options */
export async function readGame(id, token, { isBackground, withLegalActions, signal }) {
  const include = token ? (withLegalActions ? "legal_actions,you" : "you") : undefined;
  return { game: await (isBackground ? background : api).getGame(id, { token, include, signal }), token };
}
