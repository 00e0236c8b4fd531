/** The events that an embedded table gives its page. docs/embedding.md lists them. */

import { isDenied } from "../api/failures.js";
import { goneText } from "../game/feed-notices.js";
import { ApiError, ProjectLError } from "../sdk/src/index.js";
import { errorText } from "../ui/error-text.js";

/** @typedef {{code: string, message: string}} Failure */

export const EVENT_TYPES = /** @type {const} */ ([
  "projectl-event",
  "projectl-state",
  "projectl-ply",
  "projectl-end",
  "projectl-error",
]);

const OFFLINE = { code: "offline", message: "The server cannot be reached." };

/** @param {unknown} error @returns {Failure} */
export function describeFailure(error) {
  if (!(error instanceof ProjectLError)) return { code: "fault", message: errorText(error) };
  if (!(error instanceof ApiError)) return OFFLINE;
  const message = isDenied(error) ? "This needs a token that is valid for the game." : errorText(error);
  return { code: error.code || OFFLINE.code, message };
}

export class Reporter {
  #element;
  #gameId;
  #signal;
  /** @type {{game: Game, resets: number} | undefined} */
  #last;
  /** @type {number | undefined} */
  #ply;
  /** @type {string | undefined} The code of a failure that lasts. */
  #trouble;

  /** @param {HTMLElement} element @param {string} gameId @param {AbortSignal} signal Ends the events. */
  constructor(element, gameId, signal) {
    this.#element = element;
    this.#gameId = gameId;
    this.#signal = signal;
  }

  /** Tells what has changed since the last call. @param {import("../play/session.js").PlaySession} session @param {number} ply */
  report(session, ply) {
    const { game, resets, gone, online } = session;
    const last = this.#last;
    // The steps of a bot's turn are positions from the past, and not the game's state.
    const isNew = !session.animating && (game.revision !== last?.game.revision || resets !== last.resets);
    if (isNew) {
      this.#last = { game, resets };
      const reset = { type: "reset", version: game.version, at: new Date().toISOString() };
      const events = !last ? [] : resets === last.resets ? session.events.slice(last.game.version) : [reset];
      for (const event of events) this.#emit("projectl-event", { event });
      this.#emit("projectl-state", { game, seats: session.mySeats });
    }
    if (ply !== this.#ply) this.#emit("projectl-ply", { ply: (this.#ply = ply) });
    if (isNew && game.result && !last?.game.result) this.#emit("projectl-end", { result: game.result });

    const code = gone === "deleted" ? "not_found" : "unauthorized";
    const trouble = gone ? { code, message: goneText(session) } : online ? undefined : OFFLINE;
    if (trouble && trouble.code !== this.#trouble) this.fail(trouble);
    this.#trouble = trouble?.code;
  }

  /** @param {Failure} failure */
  fail(failure) {
    this.#emit("projectl-error", failure);
  }

  /** A listener gets a copy, and so cannot disturb the table. @param {(typeof EVENT_TYPES)[number]} type @param {object} fields */
  #emit(type, fields) {
    if (this.#signal.aborted) return;
    const detail = structuredClone({ gameId: this.#gameId, ...fields });
    this.#element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
