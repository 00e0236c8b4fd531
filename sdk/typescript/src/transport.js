/** The I/O of a client: requests with their retries, pages, streams and downloads. */

import { ApiError, ConnectionFailed } from "./failures.js";
import { randomText, webCrypto } from "./random.js";
import { bearer, parse, partsOf, refusalOf } from "./requests.js";
import { BrokenOff, documentsOf, linesOf, messagesOf } from "./streams.js";
import { Backoff, Deadline, sleep } from "./waiting.js";

/** @import { Conditions, Route } from "./requests.js" */

/**
 * What every method takes. Each overrides the client's own.
 * @typedef {object} CallOptions
 * @property {string | null} [token] Null sends none.
 * @property {AbortSignal} [signal] Ends the call and its retries, which then rejects with the signal's reason.
 * @property {number} [timeoutSeconds] How long to wait for an answer, on top of a call's own `wait`. By default 30.
 * @property {number} [retrySeconds] How long to try again after a lost connection, 429, 502, 503 or 504. By default 20.
 * @property {(error: Error, seconds: number) => void} [onRetry] Told of each failure that is tried again.
 * @property {(url: string, init: RequestInit) => Promise<Response>} [fetch] In place of the global one.
 */

/** @typedef {CallOptions} ClientOptions */
/** @typedef {CallOptions & Conditions} Options */

const DEFAULTS = { timeoutSeconds: 30, retrySeconds: 20 };
const OUTAGE_SECONDS = 600;

export class Transport {
  #basicAuth;

  /** @param {string | URL} url @param {ClientOptions} options */
  constructor(url, options) {
    const parsed = /^https?:\/\/[^?#]+$/i.test(String(url).trim()) && new URL(url);
    if (!parsed)
      throw new TypeError("The server's URL must look like http://127.0.0.1:8000 or https://example.org/projectl.");
    const login = parsed.username && unescape(`${parsed.username}:${parsed.password}`);
    this.#basicAuth = login && `Basic ${btoa(login)}`;
    this.url = parsed.origin + parsed.pathname.replace(/\/+$/, "");
    this.givenUrl = url;
    this.options = { ...DEFAULTS, ...defined(options) };
    if (!(this.options.timeoutSeconds > 0 && this.options.retrySeconds >= 0)) {
      throw new RangeError("timeoutSeconds must be above 0, and retrySeconds at least 0.");
    }
  }

  /** For calls that must outlast a restart of the server. */
  get patience() {
    return { retrySeconds: this.options.retrySeconds && Math.max(this.options.retrySeconds, OUTAGE_SECONDS) };
  }

  /** Null for a 304. @param {Route} route @param {Options} [options] @returns {Promise<any>} */
  async json(route, options) {
    const text = await this.#whole(route, options, (response) => response.text());
    return text === null ? null : parse(text);
  }

  /** @param {Route} route @param {Options} [options] */
  async text(route, options) {
    return (await this.#whole(route, options, (response) => response.text())) ?? "";
  }

  /** @param {Route} route @param {Options} [options] */
  async blob(route, options) {
    return (await this.#whole(route, options, (response) => response.blob())) ?? new Blob();
  }

  /** @param {Route} route @param {string} field The one that holds a page's items. @param {Options} [options] */
  async *items(route, field, options) {
    for (let next = {}; ;) {
      const page = await this.json(route, { ...options, ...next });
      yield* page[field];
      if (page.next_cursor === null) return;
      next = { cursor: page.next_cursor };
    }
  }

  /** The Server-Sent Events of one connection. @param {Route} route @param {Options} [options] */
  messages(route, options) {
    return messagesOf(this.#lines(route, options));
  }

  /** One document a line. @param {Route} route @param {Options} [options] */
  download(route, options) {
    return documentsOf(() => this.#lines(route, options), this.#settle(options));
  }

  /** @param {Route} route @param {Options} [options] */
  async *#lines(route, options) {
    const { signal, timeoutSeconds } = this.#settle(options);
    const opened = await this.#send(route, options, async ({ body }, deadline) => ({ body, deadline }));
    try {
      if (opened?.body) yield* linesOf(opened.body, opened.deadline, timeoutSeconds);
    } catch (error) {
      signal?.throwIfAborted();
      throw new BrokenOff(this.#noAnswer(error).message);
    } finally {
      opened?.deadline.close();
    }
  }

  /**
   * @template T
   * @param {Route} route @param {Options | undefined} options @param {(response: Response) => Promise<T>} read
   */
  #whole(route, options, read) {
    return this.#send(route, options, (response, deadline) => read(response).finally(() => deadline.close()));
  }

  /**
   * Null for a 304, and for a DELETE that an earlier attempt carried out.
   * @template T
   * @param {Route} route @param {Options | undefined} options
   * @param {(response: Response, deadline: Deadline) => Promise<T>} read It must see to it that the deadline is closed.
   */
  async #send(route, options, read) {
    const {
      token,
      signal,
      timeoutSeconds,
      retrySeconds,
      onRetry,
      fetch: send = fetch,
      ...given
    } = this.#settle(options);
    const { path, headers, body, wait } = partsOf(route, given);
    if (token) headers.set("Authorization", bearer(token));
    // OAuth would take a login for the app's secret.
    else if (this.#basicAuth && !(body instanceof URLSearchParams)) headers.set("Authorization", this.#basicAuth);
    // One key for all attempts is what makes them safe.
    if (body !== undefined && !headers.has("Idempotency-Key")) {
      headers.set("Idempotency-Key", randomText(18, await webCrypto()));
    }
    // A redirect would turn a POST into a GET.
    const init = /** @type {const} */ ({ method: route.method, headers, body, cache: "no-store", redirect: "manual" });
    const backoff = new Backoff(retrySeconds);
    for (let mayBeDone = false; ;) {
      const deadline = new Deadline(signal);
      deadline.set(timeoutSeconds + wait);
      let failure;
      try {
        const response = await send(this.url + path, { ...init, signal: deadline.signal });
        if (response.ok) return await read(response, deadline);
        failure = refusalOf(response, await response.text());
      } catch (error) {
        failure = this.#noAnswer(error);
      }
      deadline.close();
      signal?.throwIfAborted();
      const status = failure instanceof ApiError ? failure.status : 0;
      // A player can delete the very token that it sends.
      const isGone = status === 404 || (status === 401 && path.startsWith("/v1/me"));
      if (status === 304 || (mayBeDone && route.method === "DELETE" && isGone)) return null;
      mayBeDone ||= status !== 429;
      const pause = backoff.pauseAfter(failure);
      onRetry?.(failure, pause);
      await sleep(pause, signal);
    }
  }

  /** @param {Options} [options] */
  #settle(options = {}) {
    return { ...this.options, ...defined(options) };
  }

  /** @param {any} error */
  #noAnswer(error) {
    const reason = error?.cause?.message || error?.cause?.code || error?.message;
    return new ConnectionFailed(`No answer from ${new URL(this.url).origin}: ${reason}`, { cause: error });
  }
}

/** @template {object} T @param {T} options */
function defined(options) {
  return /** @type {T} */ (Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)));
}
