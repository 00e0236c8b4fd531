/** The SDK's client, as a page needs it: it gives up soon, says when it is slow or cut off, and reads the server's clock. */

import { Client } from "../sdk/src/index.js";
import { redraw } from "../ui/render.js";
import { isTimeout, TOO_MANY_REQUESTS } from "./failures.js";

const SLOW_MS = 500;
// The server sends a heartbeat every 15 seconds.
const LONGEST_SILENCE_SECONDS = 40;

/** The server's address, with any prefix that a proxy gives it. Not every page lies there, but this file does. */
export const ROOT = new URL("../../", import.meta.url).href;

/** @type {import("../sdk/src/index.js").ClientOptions} */
export const OPTIONS = { timeoutSeconds: 20, retrySeconds: 4, fetch: fetchAndReport, onRetry: reportPause };

/** For what the user waits for. */
export const api = new Client(ROOT, OPTIONS);
/** For what nobody waits for: no retries, and no sign of progress. */
export const background = api.with({ retrySeconds: 0, fetch: fetchAndReadClock });
export const streams = background.with({ timeoutSeconds: LONGEST_SILENCE_SECONDS });

let clockOffset = 0;
let slowWaits = 0;

/**
 * Why the last failed request failed, and whether it is still the latest to have ended.
 * @type {{kind: "lost" | "slow" | "server", isCurrent: boolean}}
 */
export let trouble = { kind: "lost", isCurrent: false };

/** The time on the server's clock, by which deadlines count. */
export const serverNow = () => Date.now() + clockOffset;

/** Whether the user has been waiting for a response for a while. */
export const isSlow = () => slowWaits > 0;

/** @param {string} url @param {RequestInit} init */
async function fetchAndNoteTrouble(url, init) {
  try {
    const response = await fetch(url, init);
    const { status, headers } = response;
    // The server's own refusals are JSON. A proxy may answer 404 while the server restarts.
    const isFromProxy = status >= 400 && !headers.get("Content-Type")?.includes("json");
    const isTrouble = status >= 500 || status === TOO_MANY_REQUESTS || isFromProxy;
    trouble = { kind: isTrouble ? "server" : trouble.kind, isCurrent: isTrouble };
    return response;
  } catch (error) {
    // Any abort but a timeout is the page's own doing.
    if (!init.signal?.aborted) trouble = { kind: "lost", isCurrent: true };
    else if (isTimeout(init.signal.reason)) trouble = { kind: "slow", isCurrent: true };
    throw error;
  }
}

/** @param {string} url @param {RequestInit} init */
async function fetchAndReadClock(url, init) {
  const response = await fetchAndNoteTrouble(url, init);
  const offset = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  // The header has whole seconds, so a small difference says nothing.
  if (Math.abs(offset - clockOffset) > 1500) clockOffset = offset;
  return response;
}

/** @param {string} url @param {RequestInit} init */
function fetchAndReport(url, init) {
  return reportIfSlow(fetchAndReadClock(url, init), SLOW_MS);
}

/** @template T @param {Promise<T>} request @param {number} ms How long it may take before the page says so. */
export function reportIfSlow(request, ms) {
  const timer = setTimeout(() => reportUntil(request), ms);
  return request.finally(() => clearTimeout(timer));
}

/** It lasts until the next attempt would be slow itself. @param {Error} _ @param {number} seconds */
function reportPause(_, seconds) {
  reportUntil(new Promise((resolve) => setTimeout(resolve, seconds * 1000 + SLOW_MS)));
}

/** @param {Promise<unknown>} end */
async function reportUntil(end) {
  slowWaits++;
  redraw();
  await Promise.allSettled([end]);
  slowWaits--;
  redraw();
}
