/** @param {number} seconds @param {AbortSignal} [signal] */
export function sleep(seconds: number, signal?: AbortSignal): Promise<void>;
/**
 * Rejects as soon as the signal aborts, even while the work waits for a function of the caller's.
 * @template T
 * @param {AbortSignal | undefined} signal @param {() => Promise<T>} work @returns {Promise<T>}
 */
export function abortable<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T>;
/** The seconds to wait, from a number or a date. @param {string | null} header */
export function readRetryAfter(header: string | null): number | undefined;
/** The pauses of one call. They end `seconds` after its first failure. */
export class Backoff {
    /** @param {number} seconds */
    constructor(seconds: number);
    /** The seconds until the next attempt. It throws the error if there is to be none. @param {unknown} error */
    pauseAfter(error: unknown): number;
    #private;
}
/** Aborts with another signal, or after a time. Node 18 has no `AbortSignal.any`. */
export class Deadline {
    /** @param {AbortSignal} [parent] */
    constructor(parent?: AbortSignal);
    signal: AbortSignal;
    /** It replaces the earlier time. @param {number} seconds */
    set(seconds: number): void;
    /** Aborts whatever still runs under it. */
    close(): void;
    #private;
}
