/** This browser in one game: the position on screen, the seats held here, and what the server lets them do. */

import { ApiError, hasCode, request } from "../api/http.js";
import { inbox } from "../api/inbox.js";
import { sleep } from "../api/timers.js";
import { isToAct } from "../game/board.js";
import { resetNotifier } from "../game/feed-notices.js";
import { currentMoves } from "../game/history.js";
import { clearNotice, notify } from "../ui/notices.js";
import { redraw } from "../ui/render.js";
import { actingToken, playerSeat, removeSeat, savedGames, savedPlayer, seatsHeld, seatToken } from "../ui/storage.js";
import { announceUndoOutcome } from "./announcements.js";

/** @import { GameFeed } from "../api/feed.js" */

const BOT_STEP_MS = 650;
const RETRY_MS = 1000;

export class GameSession {
  /** @type {number | undefined} The held seat whose side of the table is shown. */
  seat;
  /** @type {LegalActions | undefined} Only while that seat is to act. */
  legal;
  /** A request of ours is under way. */
  busy = false;
  /** Bots' moves are being shown one by one, so `game` is behind the feed. */
  animating = false;
  /** The legal actions could not be fetched, and are being asked for again. */
  stalled = false;
  #skipped = false;
  #retryTimer = 0;
  /** The `left` events up to this version have been checked against the stored tokens. */
  #seatsChecked = 0;
  #syncQueue = Promise.resolve();

  /** @param {GameFeed} feed @param {Game} game The position to start from. @param {AbortSignal} signal */
  constructor(feed, game, signal) {
    this.feed = feed;
    this.game = game;
    this.signal = signal;
    this.notifyOfReset = resetNotifier(feed);
  }

  /** The seats whose tokens this browser has. */
  get mySeats() {
    return this.feed.gone ? [] : seatsHeld(this.game);
  }

  /** The log up to the position on show. */
  get events() {
    return this.feed.events.slice(0, this.game.version);
  }

  /** @param {number} seat */
  tokenOf(seat) {
    return actingToken(this.game, seat);
  }

  /** A player owns a game on every device. Only its creator has a seat as a player without having joined. */
  get ownerToken() {
    const { game, events } = this.feed;
    const own = playerSeat(game);
    const hasJoined = events.some(({ type, seat }) => type === "joined" && seat === own);
    const isCreator = own !== undefined && !game.players[own].open && !hasJoined;
    return savedGames.get(game.id)?.owner ?? (isCreator ? savedPlayer()?.token : undefined);
  }

  /** @param {number} seat */
  credentials(seat) {
    return { path: this.feed.path, token: this.tokenOf(seat) };
  }

  /**
   * Makes one request at a time, and shows its outcome.
   * @param {() => Promise<GameChange | void>} send
   */
  async submit(send) {
    if (this.busy) return;
    this.busy = true;
    clearNotice();
    try {
      const change = await send();
      await (change ? this.feed.update(change) : this.feed.refresh());
    } catch (error) {
      // A refusal often means that the screen is behind.
      if (error instanceof ApiError && !error.retryable) await this.feed.refresh();
      throw error;
    } finally {
      await this.sync();
      this.busy = false;
    }
  }

  /** Brings the screen up to the feed. @param {number} [seat] The held seat to turn to. */
  sync(seat) {
    this.#syncQueue = this.#syncQueue.then(async () => {
      clearTimeout(this.#retryTimer);
      if (this.signal.aborted) return;
      try {
        const wasReset = this.notifyOfReset();
        if (wasReset) this.#seatsChecked = 0;
        else await this.#animateBots().catch(ignoreApiError);
        await this.#dropFreedSeats().catch(ignoreApiError);
        await this.#loadPosition(seat ?? this.seat);
      } catch (error) {
        reportError(error);
      }
      if (this.stalled) this.#retryTimer = setTimeout(() => this.sync(), RETRY_MS);
      this.animating = false;
      redraw();
    });
    return this.#syncQueue;
  }

  skip() {
    this.#skipped = true;
  }

  /** A bot's whole turn arrives in an instant. Stepping through it lets a person follow. */
  async #animateBots() {
    this.#skipped = false;
    while (this.#mayAnimate()) {
      const next = currentMoves(this.feed.events)[this.game.ply];
      this.animating = true;
      const wait = this.game.players[next.seat ?? 0].bot ? BOT_STEP_MS : 0;
      [this.game] = await Promise.all([this.feed.at(this.game.ply + 1), sleep(wait, this.signal)]);
      this.legal = undefined;
      redraw();
    }
  }

  #mayAnimate() {
    const { game, events } = this.feed;
    const coming = events.slice(this.game.version);
    const unwatched = this.#skipped || this.feed.gone || this.signal.aborted || document.hidden;
    if (unwatched || game.deadline || game.ply <= this.game.ply) return false;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return false;
    if (coming.some(({ type }) => type === "undone" || type === "redone")) return false;
    const moves = coming.filter(({ action }) => action);
    if (!moves.length) return false;
    const isBots = (/** @type {GameEvent} */ move) => game.players[move.seat ?? 0].bot;
    const keepsUsWaiting = isBots(moves[0]) && this.mySeats.some((seat) => isToAct(this.game, seat));
    return moves.some(isBots) && !keepsUsWaiting;
  }

  /** The owner or another device may have freed a seat. Only the server knows whether our token is the dead one. */
  async #dropFreedSeats() {
    const { events, game, path, gone } = this.feed;
    const version = events.length;
    const freed = events.slice(this.#seatsChecked).filter(({ type }) => type === "left");
    for (const seat of new Set(gone ? [] : freed.map(({ seat = 0 }) => seat))) {
      const parts = { path, token: seatToken(game.id, seat), body: {}, background: true };
      if (!parts.token) continue;
      await request("post", "/v1/games/{game_id}/watch-token", parts).catch((error) => {
        if (!hasCode(error, "unauthorized")) throw error;
        if (parts.token !== seatToken(game.id, seat)) return;
        removeSeat(game.id, seat);
        if (!this.busy) notify("Your seat has been freed, so you are no longer in this game.", "info");
      });
    }
    this.#seatsChecked = version;
  }

  /** The position is shown even if its legal actions cannot be fetched. @param {number | undefined} preferred */
  async #loadPosition(preferred) {
    const { game, events, gone, path, token } = this.feed;
    const seats = gone ? [] : seatsHeld(game).sort((a, b) => Number(b === preferred) - Number(a === preferred));
    const acting = seats.find((seat) => isToAct(game, seat));
    if (acting === undefined) this.legal = undefined;
    else if (game !== this.game || acting !== this.legal?.seat) {
      const parts = { path, token, query: { seat: acting }, noRetry: true };
      this.legal = await request("get", "/v1/games/{game_id}/legal-actions", parts).catch(ignoreApiError);
    }
    this.stalled = acting !== undefined && !this.legal;
    announceUndoOutcome(this.game, events.slice(this.game.version, game.version), this.seat);
    inbox.noteProgress(game);
    this.game = game;
    this.seat = acting ?? seats[0];
  }
}

/** @param {unknown} error @returns {undefined} */
function ignoreApiError(error) {
  if (!(error instanceof ApiError)) throw error;
}
