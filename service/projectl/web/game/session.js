/** This browser in one game. A screen reads the game, its log and its token from here, and keeps no copy. */

import { api } from "../api/client.js";
import { GameFeed } from "../api/feed.js";
import { notify } from "../ui/notices.js";

/** @typedef {typeof import("../api/fetch-game.js").fetchGame} Reader */

export class GameSession {
  /** @type {Game["rows"] | undefined} Solo's first deal, which the log lacks. */
  firstRows;
  #read;

  /**
   * @param {{game: Game, token: string | undefined}} fetched What `read` gave.
   * @param {Reader} read It knows the tokens.
   * @param {AbortSignal} signal Aborts when the visitor leaves the screen.
   * @param {Root} root Where the game is shown.
   */
  constructor({ game, token }, read, signal, root = document) {
    this.game = game;
    /** The token that reads the game. */
    this.token = token;
    /** What that token may do. */
    this.you = game.you;
    this.id = game.id;
    this.#read = read;
    this.signal = signal;
    this.root = root;
    /** @protected */
    this.feed = new GameFeed(this, game);
  }

  async loadLog() {
    await this.feed.load();
    if (this.game.opponent) this.firstRows = (await this.at(0)).rows;
  }

  /** The log up to `game`. */
  get events() {
    return this.feed.events.slice(0, this.game.version);
  }

  get online() {
    return this.feed.online;
  }

  /** Why the game can no longer be read. */
  get gone() {
    return this.feed.gone;
  }

  /** How often the server has lost events. */
  get resets() {
    return this.feed.resets;
  }

  /** The game as it stood after that many actions. @param {number} ply */
  at(ply) {
    return api.getReplay(this.id, ply, { token: this.token, signal: this.signal });
  }

  /** @param {string} text @param {"bad" | "info"} [tone] */
  notify(text, tone) {
    notify(text, tone, this.root);
  }

  /** Looks at the game once. A failure shows in `online` or `gone`. */
  refresh() {
    return this.feed.refresh();
  }

  /** Calls `changed` after each look at the game, until the visitor leaves. @param {() => void} changed */
  follow(changed) {
    this.feed.follow(this.signal, changed);
  }

  /** For the feed: the game as the server has it now. */
  async fetchLatest(withLegalActions = false) {
    const options = { isBackground: true, likeliest: this.token, withLegalActions, signal: this.signal };
    const { game, token } = await this.#read(this.id, options);
    [this.token, this.you] = [token, game.you];
    return game;
  }

  /** From the feed: a game that replaces the last one, and whose events are in the log. @param {Game} game */
  receive(game) {
    this.game = game;
  }
}
