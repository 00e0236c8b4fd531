/** @import { ErrorCode, Problem } from "../models.js" */

/** Any failure of a call. An aborted call rejects with its signal's reason instead. */
export class ProjectLError extends Error {
  name = "ProjectLError";
}

/** No answer came, even after retries. A request that changes something may or may not have been applied. */
export class ConnectionFailed extends ProjectLError {
  name = "ConnectionFailed";
}

/** The answer is not what a Project L server sends. */
export class UnexpectedResponse extends ProjectLError {
  name = "UnexpectedResponse";
}

/** The server refused the request. `errors` has a subclass for each code. */
export class ApiError extends ProjectLError {
  name = "ApiError";

  /** @param {number} status @param {Partial<Problem>} problem @param {number} [retryAfter] */
  constructor(status, problem, retryAfter) {
    super(`${problem.detail} (${[status, problem.code].join(" ").trim()})`);
    this.status = status;
    /** All that the server sent. */
    this.problem = problem;
    /** It keeps its meaning in later releases, which may add others. It is empty if a proxy has answered. */
    this.code = /** @type {ErrorCode | (string & {})} */ (problem.code ?? "");
    /** What to change, for people. */
    this.detail = problem.detail ?? "";
    this.errors = problem.errors;
    this.actionIndex = problem.action_index;
    /** In seconds. */
    this.retryAfter = retryAfter;
  }
}

/** A failure that another try would get too. @param {unknown} error */
export const isRefusal = (error) => error instanceof ApiError && error.status < 500 && error.status !== 429;
