/** What a call sends, and what is made of its answer. No I/O. */

import { BY_CODE } from "./errors.js";
import { ApiError, UnexpectedResponse } from "./failures.js";
import { readRetryAfter } from "./waiting.js";

/**
 * An operation with its path filled in.
 * @typedef {object} Route
 * @property {string} method
 * @property {string} path
 * @property {string[]} [query] Which arguments of a POST go into the query. The others are its body.
 * @property {unknown} [body] The whole body.
 */

/**
 * @typedef {object} Conditions
 * @property {number | string} [ifMatch]
 * @property {number | string} [ifNoneMatch]
 * @property {number | string} [lastEventId]
 * @property {string} [idempotencyKey]
 */

const OAUTH_ERRORS = ["invalid_request", "invalid_grant", "invalid_client", "insecure_transport"];

/** A path argument, which can never name another route. @param {string | number} value */
export function segment(value) {
  if (!["string", "number"].includes(typeof value) || ["", ".", ".."].includes(String(value))) {
    throw new TypeError(`${JSON.stringify(value)?.slice(0, 40)} is no id.`);
  }
  return encodeURIComponent(String(value).replace(/\p{Surrogate}/gu, "\ufffd"));
}

/** @param {Route} route @param {Conditions} options With the operation's own arguments. */
export function partsOf(route, { ifMatch, ifNoneMatch, lastEventId, idempotencyKey, ...given }) {
  const [query, headers] = [new URLSearchParams(), new Headers()];
  /** @type {Record<string, unknown>} */
  const fields = {};
  for (const [name, value] of Object.entries(given)) {
    if (route.method === "POST" && route.body === undefined && !route.query?.includes(name)) fields[name] = value;
    else if (value !== undefined && value !== null) query.set(name, String(value));
  }
  if (ifMatch !== undefined) headers.set("If-Match", `"${ifMatch}"`);
  if (ifNoneMatch !== undefined) headers.set("If-None-Match", `"${ifNoneMatch}"`);
  if (lastEventId !== undefined) headers.set("Last-Event-ID", String(lastEventId));
  if (idempotencyKey !== undefined) headers.set("Idempotency-Key", idempotencyKey);
  const body = route.method === "POST" ? encode(route.body ?? fields, headers) : undefined;
  return { path: route.path + (String(query) && `?${query}`), headers, body, wait: Number(query.get("wait")) || 0 };
}

/** `Headers` would put a token that it refuses into its error. @param {string} token */
export function bearer(token) {
  if (/[^ -~]/.test(token.trim()))
    throw new TypeError("The value for the Authorization header must be printable ASCII.");
  return `Bearer ${token.trim()}`;
}

/** @param {string} text */
export function parse(text) {
  try {
    const document = JSON.parse(text);
    if (typeof document === "object" && document) return document;
  } catch {
    // The error below says more.
  }
  throw new UnexpectedResponse("The answer is not the API's JSON. Check the server's URL.");
}

/** @param {Response} response @param {string} text */
export function refusalOf(response, text) {
  let problem;
  try {
    problem = JSON.parse(text);
  } catch {
    // It is a proxy's page, or another server's.
  }
  if (OAUTH_ERRORS.includes(problem?.error)) {
    problem = { code: problem.error, detail: problem.error_description ?? "Sign in again." };
  } else if (typeof problem?.code !== "string") {
    const moved = response.headers.has("Location") ? ` It points to ${response.headers.get("Location")}.` : "";
    problem = { detail: `The answer "${response.statusText}" did not come from a Project L server.${moved}` };
  }
  const Kind = BY_CODE.get(problem.code) ?? ApiError;
  return new Kind(response.status, problem, readRetryAfter(response.headers.get("Retry-After")));
}

/** @param {unknown} body @param {Headers} headers Gets its type. */
function encode(body, headers) {
  if (body instanceof URLSearchParams) return body;
  const isRaw = typeof body === "string" || body instanceof Blob;
  const isJson = !isRaw || (body instanceof Blob && body.type === "application/json");
  headers.set("Content-Type", isJson ? "application/json" : "text/plain; charset=utf-8");
  return isRaw ? body : JSON.stringify(body);
}
