/** A game and its log, kept up to date through dropped connections. */

import { catalog } from "./catalog.js";
import { request, isRefusal } from "./http.js";
import { readStream } from "./stream.js";
import { sleep } from "./timers.js";

const RECONNECT_MS = 1000;
const POLL_MS = 4000;

export class GameFeed {
  /** @type {GameEvent[]} The log from its first event, without gaps. */
  events = [];
  online = true;
  /** Why the game can no longer be read, if so. */
  error = "";
  #connection = new AbortController();

  /** @param {Game} game @param {string | undefined} token */
  constructor(game, token) {
    this.game = game;
    this.token = token;
    this.path = { game_id: game.id };
  }

  /** @param {string} id @param {string | undefined} token */
  static async open(id, token) {
    const feed = new GameFeed(await request("get", "/v1/games/{game_id}", { path: { game_id: id }, token }), token);
    await feed.update({ game: feed.game });
    return feed;
  }

  /** The game as it stood after that many actions. @param {number} ply */
  at(ply) {
    return request("get", "/v1/games/{game_id}/replay/{ply}", { path: { ...this.path, ply }, token: this.token });
  }

  /** Takes in an answer, which may arrive after newer ones. @param {{game: Game, events?: GameEvent[]}} response */
  async update({ game, events = [] }) {
    this.#append(events);
    while (this.events.length < game.version) {
      const query = { after: this.events.length, limit: catalog.limits.events_per_page };
      const page = await request("get", "/v1/games/{game_id}/events", { path: this.path, query, token: this.token });
      if (!page.events.length) break;
      this.#append(page.events);
    }
    if (game.version > this.game.version) this.game = game;
  }

  /** Calls `changed` after each change, until the signal aborts. @param {AbortSignal} signal @param {() => void} changed */
  async follow(signal, changed) {
    const reconnect = () => this.#connection.abort();
    signal.addEventListener("abort", reconnect);
    for (const type of ["visibilitychange", "online", "offline"]) addEventListener(type, reconnect, { signal });
    while (!signal.aborted && !this.error && !(this.game.status === "finished" && this.game.undo !== "free")) {
      const connection = (this.#connection = new AbortController());
      // A browser has six connections to a host, so a hidden tab holds none. A finished game has no stream.
      const polls = document.hidden || this.game.status === "finished";
      if (!polls && this.online) await this.#stream(connection, changed);
      await sleep(polls ? POLL_MS : RECONNECT_MS, connection.signal);
      if (!signal.aborted) await this.#refresh(changed);
    }
  }

  /** @param {AbortController} connection @param {() => void} changed */
  async #stream(connection, changed) {
    let refreshing = false;
    const from = { id: this.game.id, token: this.token, after: this.events.length };
    const catchUp = async () => {
      if (refreshing) return;
      refreshing = true;
      while (this.online && !this.error && this.game.version < this.events.length) await this.#refresh(changed);
      refreshing = false;
      if (!this.online) connection.abort();
    };
    // However the stream ends, the request that follows it finds out why.
    await readStream(from, connection, (events) => {
      this.#append(events);
      catchUp();
    }).catch(() => undefined);
  }

  /** @param {() => void} changed */
  async #refresh(changed) {
    const known = this.events.length;
    try {
      const game = await request("get", "/v1/games/{game_id}", { path: this.path, token: this.token, noRetry: true });
      if (game.version < known) {
        // The server has been restored from a backup.
        [this.game, this.events] = [game, []];
      }
      await this.update({ game });
      this.online = true;
    } catch (error) {
      if (isRefusal(error)) this.error = /** @type {Error} */ (error).message;
      else this.online = false;
    }
    changed();
  }

  /** @param {GameEvent[]} events */
  #append(events) {
    for (const event of events) if (event.version === this.events.length + 1) this.events.push(event);
  }
}
