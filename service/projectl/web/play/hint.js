/** The Hint button, and the turn that it suggests. */

import { catalog } from "../api/catalog.js";
import { background } from "../api/client.js";
import { currentMoves } from "../game/history.js";
import { actionKey } from "../game/suggestion.js";
import { iconButton } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */
/** @import { Suggestion } from "../game/suggestion.js" */

// A server's first hint waits for its search to be compiled.
const TIMEOUT_SECONDS = 300;

/** @typedef {Pick<Hint, "label" | "isLoading" | "suggestion" | "button">} Adviser What suggests a turn at a table. */

export class Hint {
  label = "Hint:";
  isLoading = false;
  /** @type {Suggestion & {before: GameEvent[]} | undefined} With the moves that led to its position. */
  #given;

  /** @param {PlaySession} session */
  constructor(session) {
    this.session = session;
  }

  /** What is left of it, for as long as the player follows it. @returns {Suggestion | undefined} */
  get suggestion() {
    const { events, legal } = this.session;
    if (!this.#given || legal?.seat !== this.#given.seat) return undefined;
    const { seat, actions, before } = this.#given;
    const moves = currentMoves(events);
    if (moves[before.length - 1] !== before.at(-1)) return undefined;
    const since = moves.slice(before.length).filter((move) => move.seat === seat);
    if (since.length >= actions.length) return undefined;
    const follows = since.every(({ action }, index) => action && actionKey(action) === actionKey(actions[index]));
    return follows ? { seat, actions: actions.slice(since.length) } : undefined;
  }

  button() {
    const { game, legal } = this.session;
    const isAlone = game.players.every(({ seat, bot }) => bot || seat === legal?.seat);
    if (!legal || !catalog.analysis || game.rated || game.league || !(isAlone || game.hints)) return null;
    const isShown = Boolean(this.suggestion);
    const onclick = () => (isShown ? (this.#given = undefined) : this.#ask(legal.seat));
    return iconButton("bulb", "Hint", onclick, { class: isShown && "on", "aria-disabled": this.isLoading });
  }

  /** @param {number} seat */
  async #ask(seat) {
    const { session } = this;
    const before = currentMoves(session.events);
    const options = { ...session.credentials(seat), seat, timeoutSeconds: TIMEOUT_SECONDS };
    this.isLoading = true;
    try {
      const [best] = await background.getHint(session.id, options);
      this.#given = { seat, actions: best?.actions ?? [], before };
    } finally {
      this.isLoading = false;
    }
  }
}
