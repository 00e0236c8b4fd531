import { Unauthorized } from "./errors.js";
import { Feed, followGame } from "./following.js";
import { Host } from "./hosting.js";
import { Operations } from "./operations.js";
import { firstLook, playTournament, Seat } from "./playing.js";
import { finish, inPage, start } from "./sign-in.js";
import { Transport } from "./transport.js";
import { abortable, Deadline } from "./waiting.js";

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
  #transport;

  /** @param {string | URL} url Like `http://127.0.0.1:8000`. @param {ClientOptions} [options] */
  constructor(url, options = {}) {
    const transport = new Transport(url, options);
    super(transport);
    this.#transport = transport;
  }

  get url() {
    return this.#transport.url;
  }

  get token() {
    return this.#transport.options.token ?? null;
  }

  /** A client like this one, with some options changed. @param {ClientOptions} options @returns {Client} */
  with(options) {
    const changed = Object.entries(options).filter(([, value]) => value !== undefined);
    return new Client(this.#transport.givenUrl, { ...this.#transport.options, ...Object.fromEntries(changed) });
  }

  /** @param {string | null} token */
  withToken(token) {
    return this.with({ token });
  }

  /**
   * Each event above the version or revision `after`, once and in order, until the game's last. If the server loses
   * events that were given, a `reset` comes: discard those above its `version`.
   * @param {string} gameId @param {{after?: number | string} & CallOptions} [options]
   * @returns {AsyncGenerator<Event, void, void>}
   */
  async *follow(gameId, { after = 0, ...options } = {}) {
    const client = this.with(options);
    yield* followGame(client.#patient(), await client.getGame(gameId), after);
  }

  /**
   * Each event of the player's feed above the version or revision `after`, without end. A `reset` says that events were
   * missed: list the player's games. Without `after`, one comes first, and then everything from now on.
   * @param {{after?: number | string} & CallOptions} [options]
   * @returns {AsyncGenerator<FeedEvent | ResetEvent, never, void>}
   */
  async *followFeed({ after, ...options } = {}) {
    const [client, feed] = [this.with(options), new Feed(after)];
    yield* await feed.read(client, 0);
    for (const patient = client.#patient(); ;) yield* await feed.read(patient);
  }

  /**
   * Calls `choose(game, seat)` whenever the seat is to act, posts what it returns, and gives the finished game. If the
   * position is undone or lost meanwhile, it is asked again. An illegal choice throws its `ApiError`.
   * @param {string} gameId @param {Chooser} choose @param {PlayOptions & CallOptions} [options]
   * @returns {Promise<Game>}
   */
  async play(gameId, choose, { seat, acceptUndo, ...options } = {}) {
    const client = this.#forASeat(options);
    const first = await firstLook(client, gameId, seat);
    return client.#abortable(() => new Seat(client.#patient(), first.seat, choose, acceptUndo).playGame(first.game));
  }

  /**
   * Like `play`, without waiting: it answers an undo request, plays the seat's turn if it is due, and returns.
   * @param {string} gameId @param {Chooser} choose @param {PlayOptions & CallOptions} [options]
   * @returns {Promise<Game>}
   */
  async playTurn(gameId, choose, { seat, acceptUndo, ...options } = {}) {
    const client = this.#forASeat(options);
    const first = await firstLook(client, gameId, seat);
    return client.#abortable(() => new Seat(client, first.seat, choose, acceptUndo).playTurn(first.game));
  }

  /**
   * Like `play`, for every game of the entrant whose token this is, until the tournament has ended.
   * @param {string} tournamentId @param {Chooser} choose @param {{gamesAtOnce?: number} & CallOptions} [options]
   * @returns {Promise<Tournament>}
   */
  async playTournament(tournamentId, choose, { gamesAtOnce = 1, ...options } = {}) {
    const client = this.with(options);
    await client.getTournament(tournamentId);
    return client.#abortable(() => playTournament(client.#patient(), tournamentId, choose, gamesAtOnce));
  }

  /**
   * Like `play`, for all the games of the token's player at the same time. The player is online meanwhile. It waits out
   * any outage, and throws if the token ends, if `choose` fails, or if a choice is illegal.
   * @param {Chooser} choose @param {HostOptions & CallOptions} [options]
   */
  async host(choose, { accept, acceptUndo, onFinished, until, onError, ...options } = {}) {
    const lifetime = new Deadline(options.signal ?? this.#transport.options.signal);
    const client = this.with({ ...options, signal: lifetime.signal });
    try {
      const host = new Host(client, choose, { accept, acceptUndo, onFinished, until, onError });
      await client.#abortable(() => host.run(lifetime.signal));
    } finally {
      lifetime.close();
    }
  }

  /**
   * In a web page: a client with the token of the person's player. The first time, the page leaves for the server's, and
   * the same call finishes when the person is back. The token stays in `sessionStorage`.
   * @param {SignInOptions} [options]
   */
  async signIn(options = {}) {
    /** @param {string} token */
    const works = (token) =>
      this.getMe({ token }).then(Boolean, (error) => (error instanceof Unauthorized ? false : Promise.reject(error)));
    return this.withToken(await inPage(this.#transport, options, works));
  }

  /**
   * For an app that is no web page. Send the person to the result's `url`, and they come back to `redirectUri`.
   * @param {string} redirectUri @param {SignInOptions} [options]
   */
  startSignIn(redirectUri, options = {}) {
    return start(this.url, redirectUri, options);
  }

  /**
   * The player's token, from the address that the person came back to. A refusal has the code `access_denied`.
   * @param {SignIn} signIn @param {string | URL} returnedTo @param {CallOptions} [options]
   */
  finishSignIn(signIn, returnedTo, options = {}) {
    return finish(this.#transport, signIn, returnedTo, options);
  }

  /** `seat_tokens` has null for a player's seat, which the client's own token plays. @param {CallOptions} options */
  #forASeat(options) {
    return this.with({ ...options, token: options.token ?? undefined });
  }

  /** @template T @param {() => Promise<T>} work */
  #abortable(work) {
    return abortable(this.#transport.options.signal, work);
  }

  #patient() {
    return this.with(this.#transport.patience);
  }
}
