export class Roster {
    /** The player's, by which its seats are found. */
    name: string;
    /** @type {Map<string, Game>} */
    games: Map<string, Game>;
    /** @type {Map<string, Game>} */
    invitations: Map<string, Game>;
    /** Puts it among the games or the invitations. True the first time that it is seen to have finished. @param {Game} game */
    file(game: Game): boolean;
    /** @param {string} gameId */
    forget(gameId: string): void;
    /** @param {Game} game */
    ownSeat(game: Game): import("../models.js").Player | undefined;
    #private;
}
import type { Game } from "../models.js";
