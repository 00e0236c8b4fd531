/** @import { ErrorCode, Problem } from "../models.js" */
/** Any failure of a call. An aborted call rejects with its signal's reason instead. */
export class ProjectLError extends Error {
}
/** No answer came, even after retries. A request that changes something may or may not have been applied. */
export class ConnectionFailed extends ProjectLError {
}
/** The answer is not what a Project L server sends. */
export class UnexpectedResponse extends ProjectLError {
}
/** The server refused the request. `errors` has a subclass for each code. */
export class ApiError extends ProjectLError {
    /** @param {number} status @param {Partial<Problem>} problem @param {number} [retryAfter] */
    constructor(status: number, problem: Partial<Problem>, retryAfter?: number);
    status: number;
    /** All that the server sent. */
    problem: Partial<Problem>;
    /** It keeps its meaning in later releases, which may add others. It is empty if a proxy has answered. */
    code: ErrorCode | (string & {});
    /** What to change, for people. */
    detail: string;
    errors: {
        [key: string]: string[];
    } | undefined;
    actionIndex: number | undefined;
    /** In seconds. */
    retryAfter: number | undefined;
}
export function isRefusal(error: unknown): boolean;
import type { Problem } from "../models.js";
import type { ErrorCode } from "../models.js";
