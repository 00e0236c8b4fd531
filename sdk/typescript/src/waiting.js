/** Pauses, timeouts and retries. */

import { ApiError, ConnectionFailed } from "./failures.js";

const PASSING_STATUSES = [429, 502, 503, 504];
const FIRST_PAUSE = 0.1;
const LONGEST_PAUSE = 2;
// With a longer time, a timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The pauses of one call. They end `seconds` after its first failure. */
export class Backoff {
  #seconds;
  /** @type {number | undefined} */
  #deadline;
  #pause = FIRST_PAUSE;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#seconds = seconds;
  }

  /** The seconds until the next attempt. It throws the error if there is to be none. @param {unknown} error */
  pauseAfter(error) {
    const now = performance.now() / 1000;
    this.#deadline ??= now + this.#seconds;
    const asked = (error instanceof ApiError && error.retryAfter) || 0;
    const mayPass =
      error instanceof ApiError ? PASSING_STATUSES.includes(error.status) : error instanceof ConnectionFailed;
    if (!mayPass || now + asked >= this.#deadline) throw error;
    const pause = Math.min(asked + (this.#pause * (1 + Math.random())) / 2, this.#deadline - now);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    return pause;
  }
}

/** @type {WeakMap<AbortSignal, Set<AbortController>>} */
const followers = new WeakMap();

/** They share one listener, since Node warns of a leak above ten. @param {AbortSignal} signal */
function followersOf(signal) {
  const own = followers.get(signal) ?? new Set();
  if (!followers.has(signal)) signal.addEventListener("abort", () => own.forEach((each) => each.abort(signal.reason)));
  followers.set(signal, own);
  return own;
}

/** Aborts with another signal, or after a time. Node 18 has no `AbortSignal.any`. */
export class Deadline {
  #controller = new AbortController();
  #siblings;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  signal = this.#controller.signal;

  /** @param {AbortSignal} [parent] */
  constructor(parent) {
    parent?.throwIfAborted();
    this.#siblings = parent && followersOf(parent).add(this.#controller);
  }

  /** It replaces the earlier time. @param {number} seconds */
  set(seconds) {
    clearTimeout(this.#timer);
    const expire = () => this.#controller.abort(new DOMException("timed out", "TimeoutError"));
    this.#timer = setTimeout(expire, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }

  /** Aborts whatever still runs under it. */
  close() {
    clearTimeout(this.#timer);
    this.#siblings?.delete(this.#controller);
    this.#controller.abort();
  }
}

/** @param {number} seconds @param {AbortSignal} [signal] */
export async function sleep(seconds, signal) {
  const deadline = new Deadline(signal);
  deadline.set(seconds);
  await new Promise((resolve) => deadline.signal.addEventListener("abort", resolve));
  deadline.close();
  signal?.throwIfAborted();
}

/**
 * Rejects as soon as the signal aborts, even while the work waits for a function of the caller's.
 * @template T
 * @param {AbortSignal | undefined} signal @param {() => Promise<T>} work @returns {Promise<T>}
 */
export function abortable(signal, work) {
  return new Promise((resolve, reject) => {
    const deadline = new Deadline(signal);
    deadline.signal.addEventListener("abort", () => reject(deadline.signal.reason));
    work()
      .then(resolve, reject)
      .finally(() => deadline.close());
  });
}

/** The seconds to wait, from a number or a date. @param {string | null} header */
export function readRetryAfter(header) {
  const seconds = /^\d+$/.test(header ?? "") ? Number(header) : (Date.parse(header ?? "") - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
