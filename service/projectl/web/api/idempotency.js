/**
 * Requests whose response holds tokens. The server gives those only once, or again for the same idempotency key, so
 * the key stays in storage until a response has come. It outlasts failed retries and reloads.
 */

import { pendingRequests } from "../ui/storage.js";
import { isRefusal, randomKey } from "./http.js";

/**
 * @template T
 * @param {string} id Names the purpose, such as joining one game.
 * @param {object} body The key is used again only for an equal body.
 * @param {(headers: Record<string, string>) => Promise<T>} send Makes the request, and stores its tokens.
 */
export async function withStoredKey(id, body, send) {
  const pending = pendingRequests.get(id);
  const key = pending && JSON.stringify(pending.body) === JSON.stringify(body) ? pending.key : randomKey();
  pendingRequests.save(id, { key, body });
  try {
    const response = await send({ "Idempotency-Key": key });
    pendingRequests.remove(id);
    return response;
  } catch (error) {
    if (isRefusal(error)) pendingRequests.remove(id);
    throw error;
  }
}
