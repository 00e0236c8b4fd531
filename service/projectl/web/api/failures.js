/** What a failed request means for the page. */

import { ApiError, ProjectLError } from "../sdk/src/index.js";

export const TOO_MANY_REQUESTS = 429;
const NOT_INSTALLED = 501;

/** Whether the server has said no, so that asking again will not help. @param {unknown} error */
export const isRefusal = (error) =>
  error instanceof ApiError &&
  error.status !== TOO_MANY_REQUESTS &&
  (error.status < 500 || error.status === NOT_INSTALLED);

/** @param {unknown} error @param {Problem["code"][]} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Whether it is the token that the server has refused. @param {unknown} error */
export const isDenied = (error) => hasCode(error, "unauthorized", "forbidden", "insufficient_scope", "banned");

/** Whether a request was aborted for taking too long. @param {unknown} reason */
export const isTimeout = (reason) => reason instanceof DOMException && reason.name === "TimeoutError";

/** For `catch`. It lets a fault of the page itself through. @param {unknown} error @returns {undefined} */
export function ignoreFailure(error) {
  if (!(error instanceof ProjectLError)) throw error;
}

/**
 * Reads a screen's subject again, and tells whether the server answered. A refusal opens the screen anew, which says why.
 * @param {() => Promise<unknown>} load @param {Route} route
 */
export async function poll(load, { signal, reopen }) {
  try {
    await load();
    return true;
  } catch (error) {
    // A proxy's 404 has no code, and may pass.
    if ((hasCode(error, "not_found") || isDenied(error)) && !signal.aborted) reopen();
    return false;
  }
}
