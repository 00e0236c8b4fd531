export class Transport {
    /** @param {string | URL} url @param {ClientOptions} options */
    constructor(url: string | URL, options: ClientOptions);
    url: string;
    givenUrl: string | URL;
    options: {
        /**
         * Null sends none.
         */
        token?: string | null | undefined;
        /**
         * Ends the call and its retries, which then rejects with the signal's reason.
         */
        signal?: AbortSignal | undefined;
        /**
         * How long to wait for an answer, on top of a call's own `wait`. By default 30.
         */
        timeoutSeconds: number;
        /**
         * How long to try again after a lost connection, 429, 502, 503 or 504. By default 20.
         */
        retrySeconds: number;
        /**
         * Told of each failure that is tried again.
         */
        onRetry?: ((error: Error, seconds: number) => void) | undefined;
        /**
         * In place of the global one.
         */
        fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
    };
    /** For calls that must outlast a restart of the server. */
    get patience(): {
        retrySeconds: number;
    };
    /** Null for a 304. @param {Route} route @param {Options} [options] @returns {Promise<any>} */
    json(route: Route, options?: Options): Promise<any>;
    /** @param {Route} route @param {Options} [options] */
    text(route: Route, options?: Options): Promise<string>;
    /** @param {Route} route @param {Options} [options] */
    blob(route: Route, options?: Options): Promise<Blob>;
    /** @param {Route} route @param {string} field The one that holds a page's items. @param {Options} [options] */
    items(route: Route, field: string, options?: Options): AsyncGenerator<any, void, any>;
    /** The Server-Sent Events of one connection. @param {Route} route @param {Options} [options] */
    messages(route: Route, options?: Options): AsyncGenerator<any, void, unknown>;
    /** One document a line. @param {Route} route @param {Options} [options] */
    download(route: Route, options?: Options): AsyncGenerator<any, void, unknown>;
    #private;
}
/**
 * What every method takes. Each overrides the client's own.
 */
export type CallOptions = {
    /**
     * Null sends none.
     */
    token?: string | null | undefined;
    /**
     * Ends the call and its retries, which then rejects with the signal's reason.
     */
    signal?: AbortSignal | undefined;
    /**
     * How long to wait for an answer, on top of a call's own `wait`. By default 30.
     */
    timeoutSeconds?: number | undefined;
    /**
     * How long to try again after a lost connection, 429, 502, 503 or 504. By default 20.
     */
    retrySeconds?: number | undefined;
    /**
     * Told of each failure that is tried again.
     */
    onRetry?: ((error: Error, seconds: number) => void) | undefined;
    /**
     * In place of the global one.
     */
    fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
};
export type ClientOptions = CallOptions;
export type Options = CallOptions & Conditions;
import type { Route } from "./requests.js";
import type { Conditions } from "./requests.js";
