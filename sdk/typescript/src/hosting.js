/** Playing all of a player's games. The server knows which those are, so nothing is kept between runs. */

import { Banned, Forbidden, InsufficientScope, NotFound, Unauthorized } from "./errors.js";
import { ApiError, isRefusal, ProjectLError } from "./failures.js";
import { Feed } from "./following.js";
import { look, Seat } from "./playing.js";
import { Roster } from "./roster.js";
import { Deadline, sleep } from "./waiting.js";

/** @import { Game } from "../models.js" */
/** @import { Operations } from "./operations.js" */
/** @import { Chooser, PlayOptions } from "./playing.js" */

/**
 * @typedef {object} HostOptions
 * @property {boolean | null | ((game: Game, seat: number) => boolean | null | Promise<boolean | null>)} [accept] The
 *   answer to invitations and rematches. By default, and with null, they get none, and a function is then asked again.
 * @property {PlayOptions["acceptUndo"]} [acceptUndo]
 * @property {(game: Game) => unknown} [onFinished] Called once with each game that finishes.
 * @property {(unfinished: Game[]) => unknown} [until] Called between turns, and at least every ten seconds. `host`
 *   returns as soon as this returns true.
 * @property {(error: ProjectLError) => void} [onError] Told of each failure that may pass. By default `console.warn`.
 */

const SECONDS_AFTER_AN_ERROR = 1;
// The feed says nothing when a failover takes back a move, so the games are also listed this often.
const SECONDS_BETWEEN_LISTINGS = 10;

export class Host {
  #api;
  #choose;
  #options;
  #roster = new Roster();
  /** @type {Set<string>} */
  #due = new Set();
  /** @type {Set<string>} */
  #busy = new Set();
  #reportsUnderWay = 0;
  #nextListing = 0;
  #hasListed = false;
  /** Ends the wait between two rounds. */
  #alarm = new Deadline();
  /** @type {unknown[]} */
  #failures = [];

  /** @param {Operations} api @param {Chooser} choose @param {HostOptions} options */
  constructor(api, choose, options) {
    this.#api = api;
    this.#choose = choose;
    this.#options = options;
  }

  /** @param {AbortSignal} signal That of `api`. The caller aborts it afterwards, which ends what still runs. */
  async run(signal) {
    const feed = new Feed();
    await feed.read(this.#api);
    this.#start(this.#listen(feed, signal));
    for (;;) {
      const { signal: alarm } = (this.#alarm = new Deadline(signal));
      if (this.#failures.length) throw this.#failures[0];
      if (performance.now() >= this.#nextListing) await this.#list();
      for (const gameId of this.#due) if (!this.#busy.has(gameId)) this.#start(this.#visit(gameId));
      if (await this.#settle().catch((error) => this.#report(error))) return;
      await sleep((this.#nextListing - performance.now()) / 1000, alarm).catch(() => undefined);
      this.#alarm.close();
    }
  }

  /** @param {Promise<unknown>} task */
  #start(task) {
    task.catch((error) => this.#failures.push(error)).finally(() => this.#alarm.close());
  }

  /** @param {Feed} feed @param {AbortSignal} signal */
  async #listen(feed, signal) {
    for (;;) {
      const news = await feed.read(this.#api).catch((error) => this.#report(error));
      if (!news) await sleep(SECONDS_AFTER_AN_ERROR, signal);
      for (const event of news ?? []) {
        if (event.type === "reset") this.#nextListing = 0;
        else if (event.type !== "rematch_offered" && event.type !== "voided") this.#due.add(event.game_id);
      }
      this.#alarm.close();
    }
  }

  async #list() {
    this.#nextListing = performance.now() + 1000 * SECONDS_BETWEEN_LISTINGS;
    try {
      this.#roster.name = (await this.#api.getMe()).name;
      const unlisted = new Set([...this.#roster.games.keys(), ...this.#roster.invitations.keys()]);
      // In this order, a game that starts meanwhile is not missed.
      for (const status of /** @type {const} */ (["waiting", "active"])) {
        const games = [];
        for await (const game of this.#api.iterMyGames({ status, limit: 100 })) games.unshift(game);
        for (const game of games) {
          unlisted.delete(game.id);
          this.#roster.file(game);
          const awaited = [...game.to_act, ...(game.undo_request?.waiting_for ?? [])];
          if (awaited.includes(this.#roster.ownSeat(game)?.seat ?? -1)) this.#due.add(game.id);
        }
      }
      for (const gameId of unlisted) this.#due.add(gameId);
      this.#hasListed = true;
    } catch (error) {
      this.#report(error);
      this.#nextListing = performance.now() + 1000 * SECONDS_AFTER_AN_ERROR;
    }
  }

  /** One game's trouble must not stop the others. The next listing comes back to it. @param {string} gameId */
  async #visit(gameId) {
    this.#due.delete(gameId);
    this.#busy.add(gameId);
    try {
      let game = await this.#look(gameId);
      if (!game) return;
      if (!this.#roster.ownSeat(game)) this.#roster.name = (await this.#api.getMe()).name; // The operator may have renamed it.
      const own = this.#roster.ownSeat(game);
      if (own && !own.open) game = await this.#playTurn(game, own.seat);
      if (game && this.#roster.file(game)) await this.#reportFinished(game);
    } catch (error) {
      if (isRefusal(error)) throw error;
      this.#report(error);
    } finally {
      this.#busy.delete(gameId);
    }
  }

  /** @param {string} gameId */
  #look(gameId) {
    return look(this.#api, gameId).catch((error) => {
      if (!(error instanceof NotFound || error instanceof Forbidden)) throw error;
      this.#roster.forget(gameId); // It was deleted, or it is private and the seat was freed.
      return undefined;
    });
  }

  /** A refusal is the fault of `choose`, unless the game has changed or gone meanwhile. @param {Game} game @param {number} seat */
  async #playTurn(game, seat) {
    try {
      return await new Seat(this.#api, seat, this.#choose, this.#options.acceptUndo).playTurn(game);
    } catch (error) {
      if (!isRefusal(error) || (error instanceof ApiError && error.status === 422)) throw error;
      const latest = await this.#look(game.id);
      if (latest?.revision === game.revision) throw error;
      this.#due.add(game.id);
      return latest;
    }
  }

  /** @param {Game} game */
  async #reportFinished(game) {
    this.#reportsUnderWay++;
    try {
      await this.#options.onFinished?.(game);
    } finally {
      this.#reportsUnderWay--;
    }
  }

  /** True when it is time to stop. It joins one game at most, so that `until` has seen it before the next. */
  async #settle() {
    if (!this.#hasListed || this.#reportsUnderWay) return false;
    if (await this.#options.until?.([...this.#roster.games.values()])) return true;
    for (const game of [...this.#roster.invitations.values()]) if (await this.#answer(game)) break;
    return false;
  }

  /** True if it has joined. @param {Game} game */
  async #answer(game) {
    const [{ accept }, own] = [this.#options, this.#roster.ownSeat(game)];
    const agrees = typeof accept === "function" ? own && (await accept(game, own.seat)) : accept;
    if (agrees === undefined || agrees === null) return false;
    this.#roster.invitations.delete(game.id);
    try {
      if (!agrees) await this.#api.declineInvitation(game.id);
      // The invitation may be old. Joining a public game that has withdrawn it would take any open seat.
      if (!agrees || !this.#roster.ownSeat(await this.#api.getGame(game.id))) return false;
      this.#roster.file((await this.#api.joinGame(game.id)).game);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status >= 500 || isFatal(error)) throw error;
      return false;
    }
    this.#due.add(game.id);
    this.#alarm.close();
    return true;
  }

  /** Throws what will not pass. @param {unknown} error @returns {undefined} */
  #report(error) {
    if (!(error instanceof ProjectLError) || isFatal(error)) throw error;
    if (this.#options.onError) this.#options.onError(error);
    else console.warn(`${error.message} Trying again.`);
  }
}

/** @param {unknown} error */
const isFatal = (error) => [Unauthorized, Banned, InsufficientScope].some((Kind) => error instanceof Kind);
