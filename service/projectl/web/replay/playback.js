/** A place in a game's past, and the ways to move it. */

import { sleep } from "../api/timers.js";
import { linkTo } from "../ui/links.js";
import { redraw } from "../ui/render.js";

/** @import { GameSession } from "../game/session.js" */

const STEP_MS = 800;
// Browsers refuse a page that rewrites its address more than ten times a second. Autoplay is slower than that.
const ADDRESS_MS = 110;

export class Playback {
  speed = 1;
  /** @type {AbortController | undefined} */
  #autoplay;
  #loading = false;
  #addressTimer = 0;
  #address = location.hash;

  /** @param {GameSession} session @param {Game} game */
  constructor(session, game) {
    this.session = session;
    this.game = game;
    /** The ply asked for, which `game` follows. */
    this.ply = game.ply;
    session.signal.addEventListener("abort", () => {
      this.stop();
      clearTimeout(this.#addressTimer);
    });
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
        this.#updateAddress();
        redraw();
      }
    } finally {
      this.#loading = false;
      this.ply = this.game.ply;
    }
  }

  #updateAddress() {
    const address = linkTo("replay", this.game.id, { ply: this.game.ply });
    // After a click on a link the address changes at once, and the signal aborts only later.
    const hasLeft = this.session.signal.aborted || location.hash !== this.#address;
    if (hasLeft || this.#addressTimer || address === this.#address) return;
    history.replaceState(null, "", address);
    this.#address = address;
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = 0;
      this.#updateAddress();
    }, ADDRESS_MS);
  }
}
