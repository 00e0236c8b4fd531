/** The session of a live game. It adds the seats held here, and changes the game, the seat and its moves together. */

import { api } from "../api/client.js";
import { hasCode, ignoreFailure, isRefusal } from "../api/failures.js";
import { sleep } from "../api/timers.js";
import { isToAct } from "../game/board.js";
import { resetNotifier } from "../game/feed-notices.js";
import { currentMoves, POSITION_EVENTS } from "../game/history.js";
import { GameSession } from "../game/session.js";
import { closeDialogIn } from "../ui/dialog.js";
import { clearNotice } from "../ui/notices.js";
import { redraw } from "../ui/render.js";
import { announceUndoOutcome } from "./announcements.js";
import { BOT_STEP_MS, isWorthAStep } from "./bot-steps.js";

const RETRY_MS = 1000;

export class PlaySession extends GameSession {
  /** @type {number | undefined} The held seat whose side of the table is shown. */
  seat = this.mySeats[0];
  /** @type {LegalActions | undefined} Only while that seat is to act. */
  legal;
  /** A request of ours is under way. */
  busy = false;
  /** Bots' moves are being shown one by one. */
  animating = false;
  /** The legal actions could not be fetched, and are being asked for again. */
  stalled = false;
  /** @type {Game | undefined} It has arrived, and waits for `sync` to show it. */
  #incoming;
  #skipped = false;
  #retryTimer = 0;
  #notifyOfReset = resetNotifier(this);
  #syncQueue = Promise.resolve();

  get mySeats() {
    return this.gone ? [] : this.seatsIn(this.game);
  }

  /** The newest game, which may not be on screen yet. */
  get latest() {
    return this.#incoming ?? this.game;
  }

  /** The seats held here, which are those of the token that reads the game. @param {Game} game */
  seatsIn(game) {
    return game.players.filter(({ seat }) => this.you?.seats.includes(seat)).map(({ seat }) => seat);
  }

  /** Whether another seat is held here and is to act. @param {number} seat */
  mayTurnTo(seat) {
    return this.mySeats.includes(seat) && isToAct(this.game, seat);
  }

  /** The options of a call that acts for a seat. @param {number} seat @returns {{token?: string, seat?: number}} */
  credentials(seat) {
    return { token: this.token, seat };
  }

  /** For a subclass, before the latest game is shown. @protected */
  async beforeShowing() {}

  /** @override */
  fetchLatest() {
    return super.fetchLatest(this.mySeats.length > 0);
  }

  /** @override @param {Game} game */
  receive(game) {
    this.#incoming = game;
  }

  /** Goes back to an earlier ply, from which `sync` then steps forward. @param {number} ply */
  async rewind(ply) {
    [this.#incoming, this.game] = [this.game, await this.at(ply)];
  }

  /** Plays for the seat on screen. The action is meant for the position on screen, and for no other. @param {Action} action */
  act(action) {
    const { game, legal, resets } = this;
    const options = { ...this.credentials(this.seat ?? 0), actions: [action] };
    /** Seats that act at once must not refuse each other's moves. @param {string} revision */
    const send = (revision) => {
      const ifMatch = legal && game.to_act.length > 1 ? undefined : revision;
      return api.act(game.id, { ...options, include: "legal_actions", ifMatch });
    };
    /** A restarted clock or a request for an undo changes the version, but not the position. @param {unknown} error */
    const resend = async (error) => {
      if (!legal || !hasCode(error, "stale_version")) throw error;
      await this.refresh();
      const moved = this.feed.events.slice(game.version).some(({ type }) => POSITION_EVENTS.includes(type));
      if (moved || this.resets !== resets) throw error;
      return send(this.feed.revision);
    };
    return this.submit(() => send(game.revision).catch(resend));
  }

  /** Makes one request at a time, and shows its outcome. @param {() => Promise<GameChange | void>} send */
  async submit(send) {
    if (this.busy) return;
    this.busy = true;
    clearNotice(this.root);
    try {
      const change = await send();
      await (change ? this.feed.update(change) : this.refresh());
    } catch (error) {
      // A refusal often means that the screen is behind.
      if (isRefusal(error)) await this.refresh();
      throw error;
    } finally {
      await this.sync();
      this.busy = false;
    }
  }

  /** Shows what has arrived. @param {number} [seat] The held seat to turn to. */
  sync(seat) {
    this.#syncQueue = this.#syncQueue.then(async () => {
      clearTimeout(this.#retryTimer);
      if (this.signal.aborted) return;
      try {
        if (!this.#notifyOfReset()) await this.#animateBots().catch(ignoreFailure);
        await this.beforeShowing().catch(ignoreFailure);
        await this.#show(this.latest, seat ?? this.seat);
      } catch (error) {
        if (!this.signal.aborted) reportError(error);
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

  async #animateBots() {
    this.#skipped = false;
    while (this.#incoming && !this.#skipped && !this.gone && !this.signal.aborted) {
      if (!isWorthAStep(this.game, this.#incoming, this.feed.events, this.mySeats)) return;
      const next = currentMoves(this.feed.events)[this.game.ply];
      this.animating = true;
      const wait = this.game.players[next.seat ?? 0].bot ? BOT_STEP_MS : 0;
      [this.game] = await Promise.all([this.at(this.game.ply + 1), sleep(wait, this.signal)]);
      this.legal = undefined;
      redraw();
    }
  }

  /** The game is shown even if its legal actions cannot be fetched. @param {Game} game @param {number | undefined} preferred */
  async #show(game, preferred) {
    const seats = this.gone ? [] : this.seatsIn(game).sort((a, b) => Number(b === preferred) - Number(a === preferred));
    const acting = seats.find((seat) => isToAct(game, seat));
    const legal = acting === undefined ? undefined : await this.#legalActions(game, acting).catch(ignoreFailure);
    announceUndoOutcome(this, this.feed.events.slice(this.game.version, game.version));
    // Its questions would otherwise stay open into another seat's turn.
    const { seat } = this;
    if (seat !== undefined && game.players[seat].out && !this.game.players[seat].out) closeDialogIn(this.root);
    [this.game, this.seat, this.legal] = [game, acting ?? seats[0], legal];
    this.stalled = acting !== undefined && !legal;
    if (game === this.#incoming) this.#incoming = undefined;
  }

  /** They mostly come with the game. Those of another seat at this screen do not. @param {Game} game @param {number} seat */
  async #legalActions(game, seat) {
    if (game.legal_actions?.seat === seat) return game.legal_actions;
    if (game === this.game && this.legal?.seat === seat) return this.legal;
    return api.getLegalActions(game.id, { token: this.token, seat, retrySeconds: 0, signal: this.signal });
  }
}
