/** Keeps a game's log, and gives its session each newer game, through dropped connections and a server's lost writes. */

import { catalog } from "./catalog.js";
import { api, background, reportIfSlow, streams } from "./client.js";
import { hasCode, isDenied } from "./failures.js";
import { StreamSlot } from "./stream-slot.js";
import { sleep } from "./timers.js";

/** @typedef {Pick<import("../game/session.js").GameSession, "id" | "token" | "signal" | "fetchLatest" | "receive">} Follower */

const QUICK_POLL_MS = 1000;
const SLOW_POLL_MS = 3000;
// After this long, the page owns up that the table may be out of date.
const LATE_MS = 3000;

export class GameFeed {
  /** @type {GameEvent[]} The log from its first event, without gaps. */
  events = [];
  online = true;
  /** @type {"deleted" | "private" | undefined} Why the game can no longer be read. */
  gone;
  /** How often the server has lost events that were in `events`. */
  resets = 0;
  /** Of the last game that the session was given. */
  revision = "";
  #version = 0;
  #finished = false;
  #session;
  #diverged = false;
  #connection = new AbortController();

  /** @param {Follower} session @param {Game} game The one that it starts with. */
  constructor(session, game) {
    this.#session = session;
    this.#advanceTo(game);
  }

  /** Reads the log up to the game that the session starts with. */
  async load() {
    this.#append(await this.#readLog(0, this.#version, api));
  }

  /** Takes in the response to a change, which may arrive after newer ones. @param {GameChange} change */
  async update({ game, events = [], legal_actions }) {
    this.#append(events);
    if (this.#diverged || this.events.length < game.version) await this.refresh();
    else if (game.version > this.#version) this.#deliver({ ...game, legal_actions });
  }

  /** Fetches the game, and the events that are missing. It does not throw: a failure shows in `online` or `gone`. */
  async refresh() {
    const [known, resets] = [this.events.length, this.resets];
    try {
      const game = await reportIfSlow(this.#session.fetchLatest(), LATE_MS);
      if (game.version < known) this.#diverged ||= resets === this.resets;
      // Reading the last known event again shows whether the log still holds it.
      else if (game.revision !== this.revision) this.#append(await this.#readLog(known - 1, game.version));
      if (this.#diverged) this.#reset(game, await this.#readLog(0, game.version));
      else if (game.version > this.#version && resets === this.resets) this.#deliver(game);
      this.online = true;
    } catch (error) {
      if (hasCode(error, "not_found")) this.gone = "deleted";
      else if (isDenied(error)) this.gone = "private";
      else this.online = false;
    }
  }

  /** Calls `changed` after each look at the game, until the signal aborts. @param {AbortSignal} signal @param {() => void} changed */
  async follow(signal, changed) {
    const reconnect = () => this.#connection.abort();
    signal.addEventListener("abort", reconnect);
    for (const type of ["visibilitychange", "online", "offline"]) addEventListener(type, reconnect, { signal });
    const slot = new StreamSlot("game", signal, reconnect);
    while (!signal.aborted && !this.gone) {
      const connection = (this.#connection = new AbortController());
      // A finished game has no stream, but it can still be deleted, reopened or followed by a rematch.
      const live = !document.hidden && !this.#finished;
      slot.want(live);
      if (slot.granted && this.online) await this.#stream(connection, changed);
      await sleep(live ? QUICK_POLL_MS : SLOW_POLL_MS, connection.signal);
      if (signal.aborted) return;
      if (!this.gone) await this.refresh();
      if (!signal.aborted) changed();
    }
    slot.want(false);
  }

  /** @param {AbortController} connection @param {() => void} changed */
  async #stream(connection, changed) {
    let refreshing = false;
    const catchUp = async () => {
      if (refreshing) return;
      refreshing = true;
      while (this.online && !this.gone && !this.#diverged && this.#version < this.events.length) {
        await this.refresh();
        changed();
      }
      refreshing = false;
      if (!this.online || this.gone || this.#diverged) connection.abort();
    };
    const { id, token } = this.#session;
    try {
      // The revision lets the server notice that it has lost that event.
      for await (const event of streams.streamEvents(id, {
        token,
        revision: this.revision,
        signal: connection.signal,
      })) {
        if (event.type === "deleted") this.gone = "deleted";
        else if (event.type === "reset") this.#diverged = true;
        else this.#append([event]);
        catchUp();
      }
    } catch {
      // However the stream ends, the request that follows it finds out why.
    }
  }

  /** @param {number} after @param {number} version Reads at least up to this one. */
  async #readLog(after, version, client = background) {
    /** @type {GameEvent[]} */
    const events = [];
    while (after + events.length < version) {
      const query = { after: after + events.length, limit: catalog.limits.events_per_page };
      const { id, token, signal } = this.#session;
      const page = await client.getEvents(id, { ...query, token, signal });
      if (!page.events.length) break;
      events.push(...page.events);
    }
    return events;
  }

  /** @param {GameEvent[]} events */
  #append(events) {
    for (const event of events) {
      const known = this.events.at(event.version - 1);
      if (known) this.#diverged ||= fingerprint(known) !== fingerprint(event);
      else if (event.version === this.events.length + 1 && !this.#diverged) this.events.push(event);
    }
  }

  /** @param {Game} game @param {GameEvent[]} events */
  #reset(game, events) {
    if (!this.#diverged) return;
    [this.events, this.#diverged] = [events, false];
    this.resets++;
    this.#deliver(game);
    this.#connection.abort();
  }

  /** @param {Game} game */
  #deliver(game) {
    this.#advanceTo(game);
    this.#session.receive(game);
  }

  /** @param {Game} game */
  #advanceTo({ version, revision, status }) {
    [this.#version, this.revision, this.#finished] = [version, revision, status === "finished"];
  }
}

/** @param {GameEvent} event */
const fingerprint = ({ type, at, seat, action }) => JSON.stringify([type, at, seat, action]);
