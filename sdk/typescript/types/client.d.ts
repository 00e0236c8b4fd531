/** @import { Event, FeedEvent, Game, ResetEvent, Tournament } from "../models.js" */
/** @import { HostOptions } from "./hosting.js" */
/** @import { Chooser, PlayOptions } from "./playing.js" */
/** @import { SignIn, SignInOptions } from "./sign-in.js" */
/** @import { CallOptions, ClientOptions } from "./transport.js" */
/**
 * A Project L server. Once `follow`, `followFeed`, `play` or `playTournament` has reached it, they hold on through an
 * outage for at least ten minutes.
 */
export class Client extends Operations {
    /** @param {string | URL} url Like `http://127.0.0.1:8000`. @param {ClientOptions} [options] */
    constructor(url: string | URL, options?: ClientOptions);
    get url(): string;
    get token(): string | null;
    /** A client like this one, with some options changed. @param {ClientOptions} options @returns {Client} */
    with(options: ClientOptions): Client;
    /** @param {string | null} token */
    withToken(token: string | null): Client;
    /**
     * Each event above the version or revision `after`, once and in order, until the game's last. If the server loses
     * events that were given, a `reset` comes: discard those above its `version`.
     * @param {string} gameId @param {{after?: number | string} & CallOptions} [options]
     * @returns {AsyncGenerator<Event, void, void>}
     */
    follow(gameId: string, { after, ...options }?: {
        after?: number | string;
    } & CallOptions): AsyncGenerator<Event, void, void>;
    /**
     * Each event of the player's feed above the version or revision `after`, without end. A `reset` says that events were
     * missed: list the player's games. Without `after`, one comes first, and then everything from now on.
     * @param {{after?: number | string} & CallOptions} [options]
     * @returns {AsyncGenerator<FeedEvent | ResetEvent, never, void>}
     */
    followFeed({ after, ...options }?: {
        after?: number | string;
    } & CallOptions): AsyncGenerator<FeedEvent | ResetEvent, never, void>;
    /**
     * Calls `choose(game, seat)` whenever the seat is to act, posts what it returns, and gives the finished game. If the
     * position is undone or lost meanwhile, it is asked again. An illegal choice throws its `ApiError`.
     * @param {string} gameId @param {Chooser} choose @param {PlayOptions & CallOptions} [options]
     * @returns {Promise<Game>}
     */
    play(gameId: string, choose: Chooser, { seat, acceptUndo, ...options }?: PlayOptions & CallOptions): Promise<Game>;
    /**
     * Like `play`, without waiting: it answers an undo request, plays the seat's turn if it is due, and returns.
     * @param {string} gameId @param {Chooser} choose @param {PlayOptions & CallOptions} [options]
     * @returns {Promise<Game>}
     */
    playTurn(gameId: string, choose: Chooser, { seat, acceptUndo, ...options }?: PlayOptions & CallOptions): Promise<Game>;
    /**
     * Like `play`, for every game of the entrant whose token this is, until the tournament has ended.
     * @param {string} tournamentId @param {Chooser} choose @param {{gamesAtOnce?: number} & CallOptions} [options]
     * @returns {Promise<Tournament>}
     */
    playTournament(tournamentId: string, choose: Chooser, { gamesAtOnce, ...options }?: {
        gamesAtOnce?: number;
    } & CallOptions): Promise<Tournament>;
    /**
     * Like `play`, for all the games of the token's player at the same time. The player is online meanwhile. It waits out
     * any outage, and throws if the token ends, if `choose` fails, or if a choice is illegal.
     * @param {Chooser} choose @param {HostOptions & CallOptions} [options]
     */
    host(choose: Chooser, { accept, acceptUndo, onFinished, until, onError, ...options }?: HostOptions & CallOptions): Promise<void>;
    /**
     * In a web page: a client with the token of the person's player. The first time, the page leaves for the server's, and
     * the same call finishes when the person is back. The token stays in `sessionStorage`.
     * @param {SignInOptions} [options]
     */
    signIn(options?: SignInOptions): Promise<Client>;
    /**
     * For an app that is no web page. Send the person to the result's `url`, and they come back to `redirectUri`.
     * @param {string} redirectUri @param {SignInOptions} [options]
     */
    startSignIn(redirectUri: string, options?: SignInOptions): Promise<SignIn>;
    /**
     * The player's token, from the address that the person came back to. A refusal has the code `access_denied`.
     * @param {SignIn} signIn @param {string | URL} returnedTo @param {CallOptions} [options]
     */
    finishSignIn(signIn: SignIn, returnedTo: string | URL, options?: CallOptions): Promise<string>;
    #private;
}
import { Operations } from "./operations.js";
import type { ClientOptions } from "./transport.js";
import type { CallOptions } from "./transport.js";
import type { Event } from "../models.js";
import type { FeedEvent } from "../models.js";
import type { ResetEvent } from "../models.js";
import type { Chooser } from "./playing.js";
import type { PlayOptions } from "./playing.js";
import type { Game } from "../models.js";
import type { Tournament } from "../models.js";
import type { HostOptions } from "./hosting.js";
import type { SignInOptions } from "./sign-in.js";
import type { SignIn } from "./sign-in.js";
