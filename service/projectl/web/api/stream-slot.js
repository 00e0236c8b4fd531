import { randomText } from "../sdk/src/random.js";

// A browser has six connections to a host for all its windows. Two of them stay free for requests.
// Waiting for a seek counts as a game.
const MOST_STREAMS = { game: 3, player: 1 };

/** Shares the streams among a browser's windows and tables. Those that asked last get one, and the others have to poll. */
export class StreamSlot {
  #id = randomText(16);
  #channel;
  #most;
  #wanted = false;
  #askedAt = 0;
  /** @type {Set<string>} The windows that have asked since this one did. */
  #newer = new Set();

  /**
   * @param {keyof typeof MOST_STREAMS} kind @param {AbortSignal} signal
   * @param {() => void} changed Called when another window changes `granted`.
   */
  constructor(kind, signal, changed) {
    this.#most = MOST_STREAMS[kind];
    this.#channel = new BroadcastChannel(`projectl.streams.${kind}`);
    this.#channel.onmessage = ({ data: { id, wanted, askedAt } }) => {
      const before = this.granted;
      // The tables of one page ask at the same moment, so their messages cross.
      if (wanted && (askedAt === this.#askedAt ? id > this.#id : askedAt > this.#askedAt)) this.#newer.add(id);
      else this.#newer.delete(id);
      if (this.granted !== before) changed();
    };
    const moveToFront = () => {
      const before = this.granted;
      if (this.#wanted) this.#announce();
      if (this.granted !== before) changed();
    };
    addEventListener("focus", moveToFront, { signal });
    addEventListener("pagehide", () => this.want(false), { signal });
    signal.addEventListener("abort", () => {
      this.want(false);
      this.#channel.close();
    });
  }

  get granted() {
    return this.#wanted && this.#newer.size < this.#most;
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#announce();
  }

  #announce() {
    this.#newer.clear();
    this.#askedAt = Date.now();
    this.#channel.postMessage({ id: this.#id, wanted: this.#wanted, askedAt: this.#askedAt });
  }
}
