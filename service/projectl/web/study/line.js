/** A line of play from a move of a finished game. To the table it is a session, but the server stores none of it. */

import { api, background } from "../api/client.js";
import { fetchGame } from "../api/fetch-game.js";
import { PlaySession } from "../play/session.js";
import { clearNotice } from "../ui/notices.js";

/** @import { GameSession } from "../game/session.js" */
/** @typedef {{actions: Action[], seats: number[]}} Moves */

// A server's first search waits to be compiled, and the server answers that it is busy meanwhile.
const PATIENCE = { timeoutSeconds: 300, retrySeconds: 120 };

export class Line extends PlaySession {
  /** @type {() => void} Called for each position shown. */
  onMove = () => {};
  /** @type {(explored: Explored) => boolean} Whether the line may go no further. */
  isOver = () => false;
  /** @type {{moves: Moves, explored: Explored}[]} The start, and each position shown since. */
  #stops = [];
  /** @type {Map<string, Promise<Explored>>} */
  #searches = new Map();
  /** @type {GameEvent[]} */
  #events = [];
  #replay;
  #onlySeat;

  /** @param {GameSession} replay @param {Game} start @param {number} [onlySeat] By default every seat is played here. */
  constructor(replay, start, onlySeat) {
    super({ game: start, token: replay.token }, fetchGame, replay.signal);
    this.start = start;
    this.firstRows = replay.firstRows;
    this.#replay = replay;
    this.#onlySeat = onlySeat;
  }

  async load() {
    const moves = { actions: [], seats: [] };
    this.#stops = [{ moves, explored: await this.#explore(moves, this.#onlySeat) }];
    this.#show();
  }

  get #stop() {
    return this.#stops[this.#stops.length - 1];
  }

  get actions() {
    return this.#stop.moves.actions;
  }

  /** @override */
  get events() {
    return this.#events;
  }

  /** @override @param {Game} game */
  seatsIn(game) {
    return game.players.map(({ seat }) => seat);
  }

  /** @override @param {number} seat */
  mayTurnTo(seat) {
    return this.#onlySeat === undefined && super.mayTurnTo(seat);
  }

  /** @override @param {Action[]} more Of the seat on screen. */
  act(...more) {
    return this.#whileBusy(async () => {
      if (!this.legal) return;
      const { seat } = this.legal;
      const { actions, seats } = this.#stop.moves;
      const moves = { actions: [...actions, ...more], seats: [...seats, ...more.map(() => seat)] };
      const explored = await this.#explore(moves, this.game.to_act.length > 1 ? seat : this.#onlySeat);
      this.#stops.push({ moves, explored });
      this.#show();
    });
  }

  /** @override @param {number} [seat] */
  sync(seat) {
    return this.#whileBusy(async () => {
      this.#stop.explored = await this.#explore(this.#stop.moves, seat);
      this.#show();
    });
  }

  takeBack() {
    this.#keep(Math.max(1, this.#stops.length - 1));
  }

  restart() {
    this.#keep(1);
  }

  /** @param {number} stops */
  #keep(stops) {
    if (this.busy) return;
    this.#stops.length = stops;
    this.#show();
  }

  /** The win chances and the best turns in the position on screen. */
  search() {
    const key = JSON.stringify([this.#stop.moves, this.seat]);
    const options = { ...this.#request(this.#stop.moves, this.seat), ...PATIENCE };
    const found = this.#searches.get(key) ?? background.explore(this.id, options);
    this.#searches.set(key, found);
    found.catch(() => this.#searches.delete(key));
    return found;
  }

  /** On the line's first turn. */
  async verdict() {
    const options = { ...this.#request(this.#stop.moves), lines: false, judge: true, ...PATIENCE };
    return (await background.explore(this.id, options)).verdict;
  }

  /** @param {Moves} moves @param {number} [seat] */
  #request(moves, seat) {
    return { token: this.#replay.token, signal: this.signal, ply: this.start.ply, ...moves, seat };
  }

  /** @param {Moves} moves @param {number} [seat] Kept for as long as it is to act. @returns {Promise<Explored>} */
  async #explore(moves, seat) {
    const explored = await api.explore(this.id, { ...this.#request(moves, seat), lines: false });
    const isDone = seat !== undefined && this.#onlySeat === undefined && !explored.view.to_act.includes(seat);
    return isDone ? this.#explore(moves) : explored;
  }

  /** @param {() => Promise<void>} task */
  async #whileBusy(task) {
    if (this.busy) return;
    this.busy = true;
    clearNotice(this.root);
    await task().finally(() => (this.busy = false));
  }

  #show() {
    const { start } = this;
    const { explored } = this.#stop;
    const { view, steps, legal_actions } = explored;
    const moves = steps.map((step, index) => {
      const place = { version: start.version + index + 1, ply: start.ply + index + 1 };
      return /** @type {GameEvent} */ ({ type: "action", ...place, ...step });
    });
    this.#events = [...this.#replay.events.slice(0, start.version), ...moves];
    this.game = {
      ...start,
      ...view,
      players: start.players.map((player, seat) => ({
        ...player,
        ...view.players[seat],
        time_left: null,
        bank: undefined,
      })),
      status: view.result ? "finished" : "active",
      ply: start.ply + steps.length,
      version: start.version + steps.length,
      undo: "off",
      clock: null,
      deadline: null,
      unrated_because: null,
    };
    this.seat = legal_actions.seat;
    const mayAct = view.to_act.includes(this.seat) && !this.isOver(explored);
    this.legal = mayAct ? { ...legal_actions, version: this.game.version } : undefined;
    this.onMove();
  }
}
