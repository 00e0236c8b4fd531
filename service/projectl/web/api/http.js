/** Requests to the API, typed by its OpenAPI document. Every POST has an idempotency key, so any can be retried. */

import { sleep } from "./timers.js";

const RETRY_PAUSES_MS = [300, 1000, 2500];
const TIMEOUT_MS = 20_000;
const SLOW_MS = 500;
const NOT_INSTALLED = 501;

/** The server's address, with any prefix that a proxy gives it. Not every page lies there, but this file does. */
export const ROOT = new URL("../../", import.meta.url).href;

export class ApiError extends Error {
  /** @param {number} status 0 if no response came. @param {Problem} [problem] */
  constructor(status, problem) {
    super(problem?.detail ?? `HTTP status ${status}`);
    this.status = status;
    this.problem = problem;
    this.retryable = status === 0 || status === 429 || (status >= 500 && status !== NOT_INSTALLED);
  }
}

/** Whether the server has said no, so that asking again will not help. @param {unknown} error */
export const isRefusal = (error) => error instanceof ApiError && !error.retryable;

/** @param {unknown} error @param {string[]} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.problem?.code ?? "");

/** Whether it is the token that the server has refused. @param {unknown} error */
export const isDenied = (error) => hasCode(error, "unauthorized", "forbidden", "insufficient_scope", "banned");

let clockOffset = 0;

/** The time on the server's clock, by which deadlines count. */
export const serverNow = () => Date.now() + clockOffset;

/** @type {Set<unknown>} */
const slowRequests = new Set();

/** Whether the user has been waiting for a response for a while. The window gets a `slowchange` event. */
export const isSlow = () => slowRequests.size > 0;

/**
 * @template {Method} M
 * @template {PathFor<M>} P
 * @param {M} method @param {P} path @param {RequestParts<M, P>} parts
 * @returns {Promise<ResponseBody<M, P>>}
 */
export const request = (method, path, parts = {}) => withRetries(method, path, parts, readBody);

/**
 * A response that is not JSON.
 * @template {PathFor<"get">} P
 * @param {P} path @param {RequestParts<"get", P>} parts
 */
export const requestFile = (path, parts) =>
  withRetries("get", path, parts, (response) => response.blob().catch(unreachable));

/**
 * @template {Method} M
 * @template {PathFor<M>} P
 * @template T
 * @param {M} method @param {P} path @param {RequestParts<M, P>} parts @param {(response: Response) => Promise<T>} read
 */
async function withRetries(method, path, parts, read) {
  const headers = { ...(method === "post" && { "Idempotency-Key": randomKey() }), ...parts.headers };
  const retries = parts.noRetry || parts.background ? 0 : RETRY_PAUSES_MS.length;
  const done = parts.background ? undefined : reportIfSlow();
  try {
    for (let attempt = 0; ; attempt++) {
      try {
        const timeout = AbortSignal.timeout(parts.timeoutMs ?? TIMEOUT_MS);
        const signal = parts.signal ? AbortSignal.any([parts.signal, timeout]) : timeout;
        return await read(await send(method, path, { ...parts, headers, signal }));
      } catch (error) {
        if (isRefusal(error) || attempt === retries) throw error;
        await sleep(RETRY_PAUSES_MS[attempt]);
      }
    }
  } finally {
    done?.();
  }
}

/**
 * One attempt, with the body left unread.
 * @template {Method} M
 * @template {PathFor<M>} P
 * @param {M} method @param {P} path @param {RequestParts<M, P>} parts
 */
export async function send(method, path, { body, token, signal, keepalive, ...parts }) {
  const headers = new Headers(parts.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", (body instanceof Blob && body.type) || "application/json");
  const response = await fetch(urlOf(path, parts.path ?? {}, parts.query ?? {}), {
    method: method.toUpperCase(),
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: "no-store",
    headers,
    signal,
    keepalive,
  }).catch(unreachable);
  updateClockOffset(response);
  if (response.ok) return response;
  throw new ApiError(response.status, await response.json().catch(() => undefined));
}

/** @param {Path} path @param {object} names @param {object} query */
export function urlOf(path, names, query = {}) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Reflect.get(names, name)));
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
  return `${ROOT}${filled.slice(1)}${search && `?${search}`}`;
}

/** crypto.randomUUID exists only on https and localhost. */
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Response} response */
const readBody = async (response) => (response.status === 204 ? undefined : response.json().catch(unreachable));

/** Returns the function to call when the request has ended. */
function reportIfSlow() {
  const announce = () => dispatchEvent(new Event("slowchange"));
  const timer = setTimeout(() => slowRequests.add(timer) && announce(), SLOW_MS);
  return () => {
    clearTimeout(timer);
    if (slowRequests.delete(timer)) announce();
  };
}

/** @returns {never} */
function unreachable() {
  throw new ApiError(0);
}

/** The header has whole seconds, so a small difference says nothing. @param {Response} response */
function updateClockOffset(response) {
  const offset = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(offset - clockOffset) > 1500) clockOffset = offset;
}
