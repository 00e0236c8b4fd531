/**
 * @param {ReadableStream<Uint8Array>} body @param {Deadline} deadline That of its request.
 * @param {number} timeoutSeconds The longest silence.
 */
export function linesOf(body: ReadableStream<Uint8Array>, deadline: Deadline, timeoutSeconds: number): AsyncGenerator<string, void, unknown>;
/** The data of each Server-Sent Event. @param {AsyncIterable<string>} lines */
export function messagesOf(lines: AsyncIterable<string>): AsyncGenerator<any, void, unknown>;
/**
 * A download that breaks off starts again, and skips the lines already given. They are known by their content, because
 * a running tournament adds lines between older ones.
 * @param {() => AsyncIterable<string>} open @param {{retrySeconds: number, signal?: AbortSignal}} options
 */
export function documentsOf(open: () => AsyncIterable<string>, { retrySeconds, signal }: {
    retrySeconds: number;
    signal?: AbortSignal;
}): AsyncGenerator<any, void, unknown>;
/** @import { Deadline } from "./waiting.js" */
/** The connection failed after the answer had begun. */
export class BrokenOff extends ConnectionFailed {
}
import type { Deadline } from "./waiting.js";
import { ConnectionFailed } from "./failures.js";
