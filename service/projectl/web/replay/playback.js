/** A place in a game's past, and the ways to move it. */

import { sleep } from "../api/timers.js";
import { redraw } from "../ui/render.js";

/** @import { GameSession } from "../game/session.js" */

const STEP_MS = 800;

export class Playback {
  speed = 1;
  /** @type {AbortController | undefined} */
  #autoplay;
  #loading = false;
  #moved;

  /** @param {GameSession} session @param {Game} game @param {(game: Game) => void} [moved] Told of each position shown. */
  constructor(session, game, moved) {
    this.#moved = moved;
    this.session = session;
    this.game = game;
    /** The ply asked for, which `game` follows. */
    this.ply = game.ply;
    session.signal.addEventListener("abort", () => this.stop());
  }

  get last() {
    return this.session.game.ply;
  }

  get playing() {
    return Boolean(this.#autoplay);
  }

  /** @param {number} ply */
  seek(ply) {
    this.stop();
    if (this.session.gone) return undefined;
    return this.#load(ply);
  }

  /** After the game itself has changed: an undo may have removed or replaced this ply. */
  async reload(wasReset = false) {
    if (this.session.gone) return this.pause();
    const replaced = this.session.events.slice(this.game.version).some(({ type }) => type === "undone");
    if (replaced || wasReset) await this.#load(this.ply, true);
  }

  async toggle() {
    if (this.playing) return this.pause();
    const { signal } = (this.#autoplay = new AbortController());
    try {
      if (this.ply === this.last) await this.#load(0);
      while (!signal.aborted && this.ply < this.last) {
        await Promise.all([this.#load(this.ply + 1), sleep(STEP_MS / this.speed, signal)]);
      }
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  /** Stays on the move on screen, even if the next is already on its way. */
  pause() {
    this.stop();
    this.ply = this.game.ply;
  }

  stop() {
    this.#autoplay?.abort();
    this.#autoplay = undefined;
  }

  /** One request at a time, so that scrubbing skips the plies that it has passed. @param {number} ply */
  async #load(ply, stale = false) {
    this.ply = Math.min(Math.max(ply, 0), this.last);
    if (this.#loading) return;
    this.#loading = true;
    try {
      for (; stale || this.game.ply !== this.ply; stale = false) {
        const game = await this.session.at(this.ply);
        if (stale || this.game.ply !== this.ply) this.game = game;
        this.#moved?.(this.game);
        redraw();
      }
    } finally {
      this.#loading = false;
      this.ply = this.game.ply;
    }
  }
}
