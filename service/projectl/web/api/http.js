/** Calls to the API, typed by its OpenAPI document. Every POST carries an idempotency key, so any call can be retried. */

import { sleep } from "./timers.js";

const RETRY_PAUSES_MS = [300, 1000, 2500];
const TIMEOUT_MS = 20_000;

export class ApiError extends Error {
  /** @param {string} detail @param {number} status 0 if no answer came. */
  constructor(detail, status) {
    super(detail);
    this.status = status;
    this.retryable = status === 0 || status === 429 || status >= 502;
  }
}

/** Whether the server has said no, so that asking again will not help. @param {unknown} error */
export const isRefusal = (error) => error instanceof ApiError && !error.retryable;

let clockOffset = 0;

/** The time on the server's clock, by which deadlines count. */
export const serverNow = () => Date.now() + clockOffset;

/**
 * @template {Method} M
 * @template {PathFor<M>} P
 * @param {M} method @param {P} path @param {RequestParts<M, P>} parts
 * @returns {Promise<ResponseBody<M, P>>}
 */
export async function request(method, path, parts = {}) {
  const headers = { ...parts.headers, ...(method === "post" && { "Idempotency-Key": randomKey() }) };
  for (let attempt = 0; ; attempt++) {
    try {
      const response = await send(method, path, { ...parts, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
      return await (response.status === 204 ? Promise.resolve() : response.json().catch(unreachable));
    } catch (error) {
      if (isRefusal(error) || parts.noRetry || attempt === RETRY_PAUSES_MS.length) throw error;
      await sleep(RETRY_PAUSES_MS[attempt]);
    }
  }
}

/**
 * One attempt, with the body left unread.
 * @template {Method} M
 * @template {PathFor<M>} P
 * @param {M} method @param {P} path @param {RequestParts<M, P>} parts
 */
export async function send(method, path, { body, token, signal, ...parts }) {
  const headers = new Headers(parts.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(urlOf(path, parts.path ?? {}, parts.query ?? {}), {
    method: method.toUpperCase(),
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: "no-store",
    headers,
    signal,
  }).catch(unreachable);
  updateClockOffset(response);
  if (response.ok) return response;
  /** @type {Problem | undefined} */
  const problem = await response.json().catch(() => undefined);
  throw new ApiError(problem?.detail ?? `The server answered with status ${response.status}.`, response.status);
}

/** Relative to the page, so that the server may sit under a prefix. @param {Path} path @param {object} names @param {object} query */
export function urlOf(path, names, query = {}) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Reflect.get(names, name)));
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
  return `.${filled}${search && `?${search}`}`;
}

/** @returns {never} */
function unreachable() {
  throw new ApiError("The server cannot be reached. Check the connection, and try again.", 0);
}

/** The header has whole seconds, so a small difference says nothing. @param {Response} response */
function updateClockOffset(response) {
  const offset = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(offset - clockOffset) > 1500) clockOffset = offset;
}

/** crypto.randomUUID exists only on https and localhost. */
function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
