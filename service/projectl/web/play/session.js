/** This browser at one table: the position on show, the seats held here, and what the server lets them do. */

import { ApiError, request } from "../api/http.js";
import { sleep } from "../api/timers.js";
import { redraw } from "../ui/render.js";
import { seatToken } from "../ui/storage.js";
import { clearNotice } from "../ui/notices.js";
import { isToAct } from "../game/board.js";
import { currentMoves } from "../game/history.js";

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
  #skipped = false;
  #syncQueue = Promise.resolve();

  /** @param {GameFeed} feed @param {Game} game The position to start from. @param {AbortSignal} signal */
  constructor(feed, game, signal) {
    this.feed = feed;
    this.game = game;
    this.signal = signal;
  }

  /** The seats whose tokens this browser has. */
  get mySeats() {
    return this.game.players.map(({ seat }) => seat).filter((seat) => this.tokenOf(seat));
  }

  /** The log up to the position on show. */
  get events() {
    return this.feed.events.slice(0, this.game.version);
  }

  /** @param {number} seat */
  tokenOf(seat) {
    return seatToken(this.game.id, seat);
  }

  /** @param {number} seat */
  credentials(seat) {
    return { path: this.feed.path, token: this.tokenOf(seat) };
  }

  /**
   * Makes one request at a time, and shows its outcome.
   * @param {() => Promise<{game: Game, events?: GameEvent[]}>} send
   */
  async submit(send) {
    if (this.busy) return;
    this.busy = true;
    clearNotice();
    try {
      await this.feed.update(await send());
      await this.sync();
    } finally {
      this.busy = false;
    }
  }

  /** Brings the screen up to the feed. @param {number} [seat] The held seat to turn to. */
  sync(seat) {
    this.#syncQueue = this.#syncQueue.then(async () => {
      try {
        await this.#animateBots();
        await this.#loadPosition(seat ?? this.seat);
      } catch (error) {
        if (!(error instanceof ApiError)) reportError(error);
        else if (error.retryable && !this.signal.aborted) setTimeout(() => this.sync(seat), RETRY_MS);
      }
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
    const unwatched = this.#skipped || this.signal.aborted || document.hidden;
    if (unwatched || game.deadline || game.ply <= this.game.ply) return false;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return false;
    if (coming.some(({ type }) => type === "undone" || type === "redone")) return false;
    const moves = coming.filter(({ action }) => action);
    const isBots = (/** @type {GameEvent} */ move) => game.players[move.seat ?? 0].bot;
    const keepsUsWaiting = isBots(moves[0]) && this.mySeats.some((seat) => isToAct(this.game, seat));
    return moves.some(isBots) && !keepsUsWaiting;
  }

  /** @param {number | undefined} preferred */
  async #loadPosition(preferred) {
    const { game } = this.feed;
    const mySeats = this.mySeats.sort((a, b) => Number(b === preferred) - Number(a === preferred));
    const acting = mySeats.find((seat) => isToAct(game, seat));
    const current = game === this.game && acting === this.legal?.seat;
    if (acting === undefined) this.legal = undefined;
    else if (!current)
      this.legal = await request("get", "/v1/games/{game_id}/legal-actions", {
        path: this.feed.path,
        token: this.feed.token,
        query: { seat: acting },
      });
    this.game = game;
    this.seat = acting ?? mySeats[0];
  }
}
