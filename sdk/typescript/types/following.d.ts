/** With this as its cursor, a client is told if the server has lost the event. @param {Event | FeedEvent} event */
export function revisionOf(event: Event | FeedEvent): string;
/**
 * @param {Operations} api @param {Game} first @param {number | string} after
 * @returns {AsyncGenerator<Event, void, void>}
 */
export function followGame(api: Operations, first: Game, after: number | string): AsyncGenerator<Event, void, void>;
/** Following a game's log and a player's feed. */
/** @import { Event, FeedEvent, Game, ResetEvent } from "../models.js" */
/** @import { Operations } from "./operations.js" */
export const WAIT_SECONDS: 25;
/** A place in a player's feed. */
export class Feed {
    /** @param {number | string} [after] */
    constructor(after?: number | string);
    /**
     * The next events, or a reset at the start and after a gap.
     * @param {Operations} api @returns {Promise<(FeedEvent | ResetEvent)[]>}
     */
    read(api: Operations, wait?: number): Promise<(FeedEvent | ResetEvent)[]>;
    #private;
}
import type { Event } from "../models.js";
import type { FeedEvent } from "../models.js";
import type { Operations } from "./operations.js";
import type { Game } from "../models.js";
import type { ResetEvent } from "../models.js";
