/** The game, and the seat to be played in it. @param {Operations} api @param {string} gameId @param {number} [seat] */
export function firstLook(api: Operations, gameId: string, seat?: number): Promise<{
    game: {
        opponent?: import("../models.js").Opponent;
        whites_on_top?: number;
        markers?: import("../models.js").Markers;
        turns_left?: number | null;
        mode: string;
        difficulty: string | null;
        rules: import("../models.js").Rules;
        rules_version: number;
        phase: string;
        round: number;
        last_round: number | null;
        to_act: number[];
        rows: {
            [key: string]: (string | null)[];
        };
        decks: {
            [key: string]: number;
        };
        recycled: {
            [key: string]: string[];
        };
        reserve: {
            [key: string]: number;
        };
        result: import("../models.js").Result | null;
        legal_actions?: LegalActions;
        id: string;
        version: number;
        revision: string;
        ply: number;
        status: string;
        visibility: string;
        undo: string;
        undo_request: import("../models.js").UndoRequest | null;
        turn_seconds: number | null;
        clock: import("../models.js").Clock | null;
        deadline: string | null;
        expires_at: string | null;
        deal_known: boolean;
        rated: boolean;
        unrated_because: string | null;
        challenge: boolean;
        league: string | null;
        hints: boolean;
        tags: {
            [key: string]: string;
        };
        rematch: string | null;
        players: import("../models.js").Player[];
        created_at: string;
    };
    seat: number;
}>;
/** @param {Operations} api @param {string} tournamentId @param {Chooser} choose @param {number} gamesAtOnce */
export function playTournament(api: Operations, tournamentId: string, choose: Chooser, gamesAtOnce: number): Promise<import("../models.js").Tournament>;
/** One seat of one game, and how it is played. */
export class Seat {
    /** @param {Operations} api @param {number} number @param {Chooser} choose @param {PlayOptions["acceptUndo"]} acceptUndo */
    constructor(api: Operations, number: number, choose: Chooser, acceptUndo?: PlayOptions["acceptUndo"]);
    /** @param {Game} game */
    playGame(game: Game): Promise<{
        opponent?: import("../models.js").Opponent;
        whites_on_top?: number;
        markers?: import("../models.js").Markers;
        turns_left?: number | null;
        mode: string;
        difficulty: string | null;
        rules: import("../models.js").Rules;
        rules_version: number;
        phase: string;
        round: number;
        last_round: number | null;
        to_act: number[];
        rows: {
            [key: string]: (string | null)[];
        };
        decks: {
            [key: string]: number;
        };
        recycled: {
            [key: string]: string[];
        };
        reserve: {
            [key: string]: number;
        };
        result: import("../models.js").Result | null;
        legal_actions?: LegalActions;
        you?: import("../models.js").You;
        id: string;
        version: number;
        revision: string;
        ply: number;
        status: string;
        visibility: string;
        undo: string;
        undo_request: import("../models.js").UndoRequest | null;
        turn_seconds: number | null;
        clock: import("../models.js").Clock | null;
        deadline: string | null;
        expires_at: string | null;
        deal_known: boolean;
        rated: boolean;
        unrated_because: string | null;
        challenge: boolean;
        league: string | null;
        hints: boolean;
        tags: {
            [key: string]: string;
        };
        rematch: string | null;
        players: import("../models.js").Player[];
        created_at: string;
    }>;
    /** One turn only, even where the next is the seat's own too: the clocks of its other games are running. @param {Game} game */
    playTurn(game: Game): Promise<{
        opponent?: import("../models.js").Opponent;
        whites_on_top?: number;
        markers?: import("../models.js").Markers;
        turns_left?: number | null;
        mode: string;
        difficulty: string | null;
        rules: import("../models.js").Rules;
        rules_version: number;
        phase: string;
        round: number;
        last_round: number | null;
        to_act: number[];
        rows: {
            [key: string]: (string | null)[];
        };
        decks: {
            [key: string]: number;
        };
        recycled: {
            [key: string]: string[];
        };
        reserve: {
            [key: string]: number;
        };
        result: import("../models.js").Result | null;
        legal_actions?: LegalActions;
        you?: import("../models.js").You;
        id: string;
        version: number;
        revision: string;
        ply: number;
        status: string;
        visibility: string;
        undo: string;
        undo_request: import("../models.js").UndoRequest | null;
        turn_seconds: number | null;
        clock: import("../models.js").Clock | null;
        deadline: string | null;
        expires_at: string | null;
        deal_known: boolean;
        rated: boolean;
        unrated_because: string | null;
        challenge: boolean;
        league: string | null;
        hints: boolean;
        tags: {
            [key: string]: string;
        };
        rematch: string | null;
        players: import("../models.js").Player[];
        created_at: string;
    }>;
    #private;
}
export function look(api: Operations, gameId: string): Promise<Game>;
/**
 * An action or its text, or up to three.
 */
export type Move = Action | string | readonly (Action | string)[] | Resign;
export type Chooser = (game: Game & {
    legal_actions: LegalActions;
}, seat: number) => Move | Promise<Move>;
export type PlayOptions = {
    /**
     * By default the token's.
     */
    seat?: number | undefined;
    /**
     * The answer to undo
     * requests, which is false by default. Null gives no answer.
     */
    acceptUndo?: boolean | ((game: Game, seat: number) => boolean | Promise<boolean>) | null | undefined;
};
import type { Operations } from "./operations.js";
import type { LegalActions } from "../models.js";
import type { Game } from "../models.js";
import type { Action } from "../models.js";
import type { Resign } from "../models.js";
