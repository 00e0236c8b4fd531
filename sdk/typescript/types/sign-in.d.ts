/** @import { Scope } from "../models.js" */
/** @import { CallOptions, Transport } from "./transport.js" */
/**
 * A sign-in that is under way. Keep it secret, and until the person is back.
 * @typedef {object} SignIn
 * @property {string} url Where to send the person.
 * @property {string} verifier
 */
/**
 * @typedef {object} SignInOptions
 * @property {readonly Scope[]} [scopes] By default `play`.
 * @property {string} [app] The name that the person finds among their tokens.
 */
/** @param {string} server @param {string} redirectUri @param {SignInOptions} options @returns {Promise<SignIn>} */
export function start(server: string, redirectUri: string, { scopes, app }: SignInOptions): Promise<SignIn>;
/**
 * @param {Transport} transport @param {SignIn} signIn @param {string | URL} returnedTo @param {CallOptions} options
 * @returns {Promise<string>}
 */
export function finish(transport: Transport, { url, verifier }: SignIn, returnedTo: string | URL, options: CallOptions): Promise<string>;
/**
 * The whole flow in a web page, which leaves for the server's page and comes back.
 * @param {Transport} transport @param {SignInOptions} options @param {(token: string) => Promise<boolean>} works
 * @returns {Promise<string>}
 */
export function inPage(transport: Transport, options: SignInOptions, works: (token: string) => Promise<boolean>): Promise<string>;
/**
 * A sign-in that is under way. Keep it secret, and until the person is back.
 */
export type SignIn = {
    /**
     * Where to send the person.
     */
    url: string;
    verifier: string;
};
export type SignInOptions = {
    /**
     * By default `play`.
     */
    scopes?: readonly Scope[] | undefined;
    /**
     * The name that the person finds among their tokens.
     */
    app?: string | undefined;
};
import type { Transport } from "./transport.js";
import type { CallOptions } from "./transport.js";
import type { Scope } from "../models.js";
