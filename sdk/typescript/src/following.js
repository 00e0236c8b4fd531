/** Following a game's log and a player's feed. */

/** @import { Event, FeedEvent, Game, ResetEvent } from "../models.js" */
/** @import { Operations } from "./operations.js" */

export const WAIT_SECONDS = 25;

/** With this as its cursor, a client is told if the server has lost the event. @param {Event | FeedEvent} event */
export function revisionOf(event) {
  return `${event.version}.${event.at.replace(/\D/g, "")}`;
}

/**
 * @param {Operations} api @param {Game} first @param {number | string} after
 * @returns {AsyncGenerator<Event, void, void>}
 */
export async function* followGame(api, first, after) {
  const revisions = [String(after)]; // Where it began, then each event given.
  const last = () => revisions[revisions.length - 1];
  /** @type {Game | undefined} */
  let game = first;
  while (!(game && hasEnded(game, last()))) {
    const page = await api.getEvents(first.id, { revision: last(), wait: WAIT_SECONDS });
    if (page.reset) {
      await dropLost(api, first.id, revisions);
      yield resetTo(parseInt(last()));
    }
    for (const event of page.events) {
      revisions.push(revisionOf(event));
      yield event;
    }
    // The action that ends a game is followed by `finished`, so most events need no second look.
    game = page.has_more || page.events.at(-1)?.type === "action" ? undefined : await api.getGame(first.id);
  }
}

/** A place in a player's feed. */
export class Feed {
  #cursor;

  /** @param {number | string} [after] */
  constructor(after) {
    this.#cursor = after?.toString();
  }

  /**
   * The next events, or a reset at the start and after a gap.
   * @param {Operations} api @returns {Promise<(FeedEvent | ResetEvent)[]>}
   */
  async read(api, wait = WAIT_SECONDS) {
    const page = await api.getMyEvents(this.#cursor ? { revision: this.#cursor, wait } : { limit: 1 });
    if (!this.#cursor || page.reset) {
      const [last] = page.version ? (await api.getMyEvents({ after: page.version - 1, limit: 1 })).events : [];
      this.#cursor = last ? revisionOf(last) : String(page.version);
      return [resetTo(page.version)];
    }
    this.#cursor = page.events.map(revisionOf).at(-1) ?? this.#cursor;
    return page.events;
  }
}

/** @param {Game} game @param {string} cursor */
function hasEnded(game, cursor) {
  return game.status === "finished" && (cursor.includes(".") ? game.revision === cursor : game.version <= +cursor);
}

/**
 * A server loses only the end of a log, so the search goes backwards. A bare version proves nothing.
 * @param {Operations} api @param {string} gameId @param {string[]} revisions
 */
async function dropLost(api, gameId, revisions) {
  for (; revisions.at(-1)?.includes("."); revisions.pop()) {
    if (!(await api.getEvents(gameId, { revision: revisions.at(-1), limit: 1 })).reset) return;
  }
  revisions.splice(0, Infinity, "0");
}

/** @param {number} version @returns {ResetEvent} */
const resetTo = (version) => ({ type: "reset", version, at: new Date().toISOString() });
