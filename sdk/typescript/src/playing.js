/** Playing a seat: for one turn, for a game, and for a tournament. */

import { NotFound, NoUndoRequest, StaleVersion } from "./errors.js";
import { ApiError } from "./failures.js";
import { revisionOf, WAIT_SECONDS } from "./following.js";

/** @import { Action, Event, Game, LegalActions, Resign } from "../models.js" */
/** @import { Operations } from "./operations.js" */

/** @typedef {Action | string | readonly (Action | string)[] | Resign} Move An action or its text, or up to three. */
/** @typedef {(game: Game & {legal_actions: LegalActions}, seat: number) => Move | Promise<Move>} Chooser */

/**
 * @typedef {object} PlayOptions
 * @property {number} [seat] By default the token's.
 * @property {boolean | null | ((game: Game, seat: number) => boolean | Promise<boolean>)} [acceptUndo] The answer to undo
 *   requests, which is false by default. Null gives no answer.
 */

const REFUSED_BY_THE_RULES = [409, 422];

/** One seat of one game, and how it is played. */
export class Seat {
  #api;
  #number;
  #choose;
  #acceptUndo;

  /** @param {Operations} api @param {number} number @param {Chooser} choose @param {PlayOptions["acceptUndo"]} acceptUndo */
  constructor(api, number, choose, acceptUndo = false) {
    this.#api = api;
    this.#number = number;
    this.#choose = choose;
    this.#acceptUndo = acceptUndo;
  }

  /** @param {Game} game */
  async playGame(game) {
    while (game.status !== "finished") game = (await this.#step(game)) ?? (await this.#wait(game));
    return plain(game);
  }

  /** One turn only, even where the next is the seat's own too: the clocks of its other games are running. @param {Game} game */
  async playTurn(game) {
    const began = game.round;
    for (let newer; game.round <= began && (newer = await this.#step(game));) game = newer;
    return plain(game);
  }

  /** Answers an undo request, or else acts once. Nothing if the game needs nothing from the seat. @param {Game} game */
  async #step(game) {
    const seat = this.#number;
    if (await this.#answerUndo(game)) return look(this.#api, game.id);
    if (game.status !== "active" || !game.to_act.includes(seat)) return undefined;
    // The owner token gets the legal actions of the first seat to act, which may be another.
    const legal_actions =
      game.legal_actions?.seat === seat ? game.legal_actions : await this.#api.getLegalActions(game.id, { seat });
    const move = await this.#choose({ ...game, legal_actions }, seat);
    return (await this.#post(game, move)) ?? look(this.#api, game.id);
  }

  /** False if there was nothing to answer. @param {Game} game */
  async #answerUndo(game) {
    const [seat, policy] = [this.#number, this.#acceptUndo];
    if (policy === null || !game.undo_request?.waiting_for.includes(seat)) return false;
    const agrees = typeof policy === "function" ? await policy(game, seat) : policy;
    await this.#api[agrees ? "acceptUndo" : "declineUndo"](game.id, { seat, ifMatch: game.revision }).catch((error) => {
      if (!(error instanceof StaleVersion || error instanceof NoUndoRequest)) throw error;
    });
    return true;
  }

  /**
   * Nothing if the move no longer fits the game, and another must be chosen. What other seats did meanwhile is no reason
   * to choose again. Where seats act at once, a slow one would never get its move in.
   * @param {Game} game @param {Move} move
   */
  async #post(game, move) {
    for (let { revision } = game; ;) {
      try {
        return await this.#send(game.id, move, revision);
      } catch (error) {
        const isRefused = error instanceof ApiError && REFUSED_BY_THE_RULES.includes(error.status);
        if (isRefused && revision !== game.revision) return undefined;
        if (!(error instanceof StaleVersion)) throw error;
      }
      const { events } = await this.#api.getEvents(game.id, { revision });
      if (!events.length || events.some((event) => this.#outdatesAMove(event))) return undefined;
      revision = revisionOf(events[events.length - 1]);
      if (events.some(({ type }) => type === "undo_requested")) await this.#answerUndo(await look(this.#api, game.id));
    }
  }

  /** @param {string} gameId @param {Move} move @param {string} ifMatch @returns {Promise<Game>} */
  async #send(gameId, move, ifMatch) {
    const seat = this.#number;
    if (isResignation(move)) return (await this.#api.resign(gameId, { seat, ifMatch })).game;
    const actions = /** @type {(Action | string)[]} */ ([move].flat());
    const { game, legal_actions } = await this.#api.act(gameId, { actions, seat, include: "legal_actions", ifMatch });
    return { ...game, legal_actions };
  }

  /** @param {Event} event */
  #outdatesAMove(event) {
    return event.type === "action"
      ? event.seat === this.#number
      : ["undone", "redone", "finished"].includes(event.type);
  }

  /** The game once it may need the seat again, or once the server has lost what the seat last saw. @param {Game} game */
  async #wait({ id, revision }) {
    for (;;) {
      const { events, reset } = await this.#api.getEvents(id, { revision, wait: WAIT_SECONDS });
      if (reset || !events.every(isWithinATurn)) return look(this.#api, id);
      revision = events.map(revisionOf).at(-1) ?? revision;
    }
  }
}

/** @param {Operations} api @param {string} gameId */
export const look = (api, gameId) => api.getGame(gameId, { include: "legal_actions" });

/** The game, and the seat to be played in it. @param {Operations} api @param {string} gameId @param {number} [seat] */
export async function firstLook(api, gameId, seat) {
  const { you, ...game } = await api.getGame(gameId, { include: "legal_actions,you" });
  if (seat === undefined && you?.seats.length !== 1)
    throw new RangeError("There is no token, or it has no one seat here. Give a seat's token, or `seat`.");
  seat ??= Number(you?.seats[0]);
  if (!game.players[seat])
    throw new RangeError(`This game has the seats 0 to ${game.players.length - 1}, not ${seat}.`);
  return { game, seat };
}

/** @param {Operations} api @param {string} tournamentId @param {Chooser} choose @param {number} gamesAtOnce */
export async function playTournament(api, tournamentId, choose, gamesAtOnce) {
  const query = /** @type {const} */ ({ include: "legal_actions", games_at_once: gamesAtOnce, wait: WAIT_SECONDS });
  for (;;) {
    const { status, pending } = await api.getPendingGames(tournamentId, query);
    if (status === "finished" || status === "cancelled") return api.getTournament(tournamentId);
    const turns = pending.map(async ({ game, legal_actions, seat }) => {
      try {
        if (game) await new Seat(api, seat, choose).playTurn({ ...game, legal_actions });
      } catch (error) {
        if (!(error instanceof NotFound)) throw error; // Otherwise the game was deleted after it was listed.
      }
    });
    await Promise.all(turns);
  }
}

/** @param {Game} game */
function plain(game) {
  const copy = { ...game };
  delete copy.legal_actions;
  return copy;
}

/** @param {any} move */
const isResignation = (move) => (typeof move === "string" ? move.trim().toLowerCase() : move?.type) === "resign";

/** @param {Event} event */
const isWithinATurn = (event) => event.type === "action" && event.effects.every(({ type }) => type !== "turn_started");
