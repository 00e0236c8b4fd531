/** A path argument, which can never name another route. @param {string | number} value */
export function segment(value: string | number): string;
/** @param {Route} route @param {Conditions} options With the operation's own arguments. */
export function partsOf(route: Route, { ifMatch, ifNoneMatch, lastEventId, idempotencyKey, ...given }: Conditions): {
    path: string;
    headers: Headers;
    body: string | Blob | URLSearchParams | undefined;
    wait: number;
};
/** `Headers` would put a token that it refuses into its error. @param {string} token */
export function bearer(token: string): string;
/** @param {string} text */
export function parse(text: string): any;
/** @param {Response} response @param {string} text */
export function refusalOf(response: Response, text: string): ApiError;
/**
 * An operation with its path filled in.
 */
export type Route = {
    method: string;
    path: string;
    /**
     * Which arguments of a POST go into the query. The others are its body.
     */
    query?: string[] | undefined;
    /**
     * The whole body.
     */
    body?: unknown;
};
export type Conditions = {
    ifMatch?: string | number | undefined;
    ifNoneMatch?: string | number | undefined;
    lastEventId?: string | number | undefined;
    idempotencyKey?: string | undefined;
};
import { ApiError } from "./failures.js";
