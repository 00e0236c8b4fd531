/** The games and invitations that a host knows of. No I/O. */

/** @import { Game } from "../models.js" */

const FINISHED_GAMES_REMEMBERED = 1000;

export class Roster {
  /** The player's, by which its seats are found. */
  name = "";
  /** @type {Map<string, Game>} */
  games = new Map();
  /** @type {Map<string, Game>} */
  invitations = new Map();
  /** @type {Map<string, number>} The version at which each finished. */
  #finished = new Map();

  /** Puts it among the games or the invitations. True the first time that it is seen to have finished. @param {Game} game */
  file(game) {
    const own = this.ownSeat(game);
    if (!own || game.status === "finished") {
      this.forget(game.id);
      if (!own || this.#finished.has(game.id)) return false;
      const [oldest] = this.#finished.set(game.id, game.version).keys();
      if (this.#finished.size > FINISHED_GAMES_REMEMBERED) this.#finished.delete(oldest);
      return true;
    }
    if (own.open) this.invitations.set(game.id, game);
    // A listing can be older than the last visit.
    else if (game.version > (this.#finished.get(game.id) ?? 0)) {
      this.invitations.delete(game.id);
      this.#finished.delete(game.id);
      this.games.set(game.id, game);
    }
    return false;
  }

  /** @param {string} gameId */
  forget(gameId) {
    this.games.delete(gameId);
    this.invitations.delete(gameId);
  }

  /** @param {Game} game */
  ownSeat(game) {
    return game.players.find(({ player }) => player === this.name);
  }
}
