/** A finished game's review, followed while the server works on it. */

import { catalog } from "../api/catalog.js";
import { background } from "../api/client.js";
import { hasCode, isRefusal } from "../api/failures.js";
import { sleep } from "../api/timers.js";
import { errorText } from "../ui/error-text.js";
import { redraw } from "../ui/render.js";
import { decisionPly } from "./decision.js";

/** @import { GameSession } from "../game/session.js" */

// A long poll would hold one of the browser's six connections.
const POLL_MS = 1000;
const FAILED = "The server could not review this game.";

export class GameReview {
  /** @type {Review | undefined} */
  #review;
  /** @type {GameEvent | undefined} The end that was reviewed. An undo can reopen a game, which then ends anew. */
  #end;
  isLoading = false;
  /** Why the server has refused it, or that it has failed. */
  problem = "";

  /** @param {GameSession} session */
  constructor(session) {
    this.session = session;
  }

  get #currentEnd() {
    return this.session.game.result ? this.session.events.findLast(({ type }) => type === "finished") : undefined;
  }

  /** As far as it has come. */
  get result() {
    return this.#end === this.#currentEnd ? this.#review : undefined;
  }

  /** The turns with a mark, in the order of their decisions. */
  get marked() {
    return (this.result?.turns ?? []).filter(({ mark }) => mark).sort((a, b) => decisionPly(a) - decisionPly(b));
  }

  /** The marked turns that can be practised: those of the seats held here, or else everyone's. */
  get problems() {
    const own = this.session.you?.seats ?? [];
    return this.marked.filter(
      ({ seat, better, best }) => (!own.length || own.includes(seat)) && (better || best.length),
    );
  }

  /** @param {number} seat */
  worstOf(seat) {
    return this.result?.turns[this.result.seats[seat]?.worst_turn ?? -1];
  }

  /** The marked or worst turn that was decided at this ply. @param {number} ply */
  turnAt(ply) {
    const worst = this.session.game.players.flatMap(({ seat }) => this.worstOf(seat) ?? []);
    return [...this.marked, ...worst].find((turn) => decisionPly(turn) === ply);
  }

  /** @param {boolean} ask Whether to ask for a review, or only to show one that someone has asked for. */
  async load(ask) {
    const { signal } = this.session;
    const end = this.#currentEnd;
    if (!end || !catalog.analysis || (this.isLoading && !ask)) return;
    [this.isLoading, this.problem] = [ask, ""];
    for (let mustAsk = ask; !signal.aborted && end === this.#currentEnd; await sleep(POLL_MS, signal)) {
      const { id, token } = this.session;
      try {
        this.#review = await background[mustAsk ? "requestAnalysis" : "getAnalysis"](id, { token });
        [this.#end, mustAsk] = [end, false];
        if (this.#review.status === "failed") [this.#review, this.problem] = [undefined, FAILED];
        if (!this.#review || this.#review.status === "finished") break;
        redraw();
      } catch (error) {
        if (!ask && hasCode(error, "not_found")) return;
        if (!isRefusal(error) && !hasCode(error, "rate_limited")) continue;
        [this.#review, this.problem] = [undefined, errorText(error)];
        break;
      }
    }
    this.isLoading = false;
    redraw();
  }
}
