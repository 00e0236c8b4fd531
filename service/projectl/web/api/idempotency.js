/**
 * Requests whose response holds tokens. The server gives those only once, or again for the same idempotency key, so
 * the key stays in storage until a response has come. It outlasts failed retries and reloads.
 */

import { randomText } from "../sdk/src/random.js";
import { pendingRequests } from "../ui/storage.js";
import { isRefusal } from "./failures.js";

/**
 * @template T
 * @param {string} id Names the purpose, such as joining one game.
 * @param {object} body The key is used again only for an equal body.
 * @param {(idempotencyKey: string) => Promise<T>} send Makes the request, and stores its tokens.
 */
export async function withStoredKey(id, body, send) {
  const pending = pendingRequests.get(id);
  const key = pending && JSON.stringify(pending.body) === JSON.stringify(body) ? pending.key : randomText(16);
  pendingRequests.save(id, { key, body });
  try {
    const response = await send(key);
    pendingRequests.remove(id);
    return response;
  } catch (error) {
    if (isRefusal(error)) pendingRequests.remove(id);
    throw error;
  }
}
