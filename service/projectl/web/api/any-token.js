import { isDenied } from "./failures.js";

/**
 * Makes a request with one token after another, until the server accepts one.
 * @template T
 * @param {(string | undefined)[]} tokens At least one. `undefined` stands for a request without a token.
 * @param {(token: string | undefined) => Promise<T>} send
 * @returns {Promise<T>}
 */
export function withAnyToken([token, ...others], send) {
  return send(token).catch((error) => {
    if (!others.length || !isDenied(error)) throw error;
    return withAnyToken(others, send);
  });
}
