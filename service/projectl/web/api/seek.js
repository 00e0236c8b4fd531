/** One seek, from the request that makes it until it has become a game or has ended, through lost connections. */

import { randomText } from "../sdk/src/random.js";
import { redraw } from "../ui/render.js";
import { savedPlayer } from "../ui/storage.js";
import { api, background } from "./client.js";
import { hasCode, isRefusal } from "./failures.js";
import { StreamSlot } from "./stream-slot.js";
import { sleep } from "./timers.js";

const WAIT_SECONDS = 25;
const POLL_MS = 1000;

// The search asks again by itself.
const once = api.with({ retrySeconds: 0 });

/**
 * @typedef {object} Wish
 * @property {NewSeek} terms
 * @property {string} [accepts] The seek to take up.
 * @property {string} [key]
 * @property {boolean} [isSent] The server may have the seek, even if no response has come.
 * @property {Seek} [seek]
 */

export class Search {
  online = true;
  isCancelled = false;
  #isGivenUp = false;
  // It is still needed after signing out.
  #player = savedPlayer()?.name;
  #interruption = new AbortController();

  /** @param {Wish} wish With its key or its seek, it goes on where an earlier page left off. @param {string} token */
  constructor(wish, token) {
    this.wish = { key: randomText(16), ...wish };
    this.token = token;
  }

  /** Gives the game's id, or nothing if the seek has ended. It throws if the server refuses the seek. */
  async run() {
    const running = new AbortController();
    const interrupt = () => this.#interruption.abort();
    addEventListener("online", interrupt, { signal: running.signal });
    // A long poll holds a connection just as a game's stream does.
    const slot = new StreamSlot("game", running.signal, interrupt);
    try {
      while (!this.#isGivenUp && (this.wish.seek?.status ?? "waiting") === "waiting") await this.#step(slot);
      return this.wish.seek?.game_id;
    } finally {
      running.abort();
    }
  }

  /** `run` still gives a game if the seek was matched first. */
  cancel() {
    this.isCancelled = true;
    this.#interruption.abort();
  }

  /** For a page that is closing, and cannot wait for the answer. */
  abandon() {
    const { wish, token } = this;
    if (!wish.seek) return;
    const outlivingThePage = background.with({ fetch: (url, init) => fetch(url, { ...init, keepalive: true }) });
    outlivingThePage.deleteSeek(wish.seek.id, { token }).catch(() => {});
  }

  /** @param {StreamSlot} slot */
  async #step(slot) {
    const { signal } = (this.#interruption = new AbortController());
    const { seek } = this.wish;
    try {
      if (!seek) this.wish.seek = await (this.isCancelled ? this.#findSent() : this.#create());
      else this.wish.seek = await (this.isCancelled ? this.#withdraw(seek) : this.#wait(seek, slot, signal));
      this.online = true;
    } catch (error) {
      if (!seek && (isRefusal(error) || hasCode(error, "rate_limited"))) throw error;
      // A seek ends with its token, but it may have been matched before that.
      if (seek && isRefusal(error)) this.wish.seek = await this.#lastLook(seek);
      else if (!signal.aborted) this.online = false;
    }
    redraw();
    if (!this.online) await sleep(POLL_MS, signal);
  }

  async #create() {
    const { terms, accepts, key } = this.wish;
    const twin = accepts ? undefined : await this.#twin();
    if (this.isCancelled) return undefined;
    if (twin) return twin;
    this.wish.isSent = true;
    const options = { token: this.token, idempotencyKey: key };
    return accepts ? once.acceptSeek(accepts, options) : once.createSeek({ ...terms, ...options });
  }

  /** Repeating the request would find the seek too, but would make it if it never arrived, and so could start a game. */
  async #findSent() {
    const seek = this.wish.isSent ? await this.#twin() : undefined;
    this.#isGivenUp = !seek;
    return seek;
  }

  /** The same seek, made in another window or on another device. Two would become two games at once. */
  async #twin() {
    const { seeks } = await once.listSeeks({ limit: 100 });
    return seeks.find((seek) => seek.player === this.#player && isSame(termsOf(seek), termsOf(this.wish.terms)));
  }

  /** @param {Seek} seek @param {StreamSlot} slot @param {AbortSignal} signal */
  async #wait({ id }, slot, signal) {
    slot.want(true);
    // After a failure, a quick answer shows that the connection is back.
    const wait = slot.granted && this.online ? WAIT_SECONDS : 0;
    if (!slot.granted) await sleep(POLL_MS, signal);
    return background.getSeek(id, { wait, token: this.token, signal, timeoutSeconds: 10 });
  }

  /** @param {Seek} seek */
  async #withdraw(seek) {
    const { token } = this;
    try {
      await once.deleteSeek(seek.id, { token });
      return { ...seek, status: "ended" };
    } catch (error) {
      if (!hasCode(error, "seek_closed")) throw error;
      return once.getSeek(seek.id, { token });
    }
  }

  /** @param {Seek} seek */
  async #lastLook(seek) {
    const last = await api.getSeek(seek.id).catch(() => seek);
    return last.game_id ? last : { ...last, status: "ended" };
  }
}

/** What a seek asks for, in a fixed order. @param {NewSeek} seek @returns {NewSeek} */
export const termsOf = ({ players = 2, rated = false, clock = null, turn_seconds = null, rating_range = null }) => ({
  players,
  rated,
  clock: clock && { initial_seconds: clock.initial_seconds, increment_seconds: clock.increment_seconds ?? 0 },
  turn_seconds,
  rating_range,
});

/** @param {NewSeek} one @param {NewSeek} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
