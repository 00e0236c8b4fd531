/** 400 `malformed_json`: The body is not one whole JSON document. */
export class MalformedJson extends ApiError {
}
/** 401 `unauthorized`: A token is needed, and none of this game, tournament, league or player was sent. */
export class Unauthorized extends ApiError {
}
/** 403 `forbidden`: The token is valid, but not for this. */
export class Forbidden extends ApiError {
}
/** 403 `insufficient_scope`: The token lacks the scope that this needs. */
export class InsufficientScope extends ApiError {
}
/** 403 `banned`: The operator has banned the token's player. */
export class Banned extends ApiError {
}
/** 403 `blocked`: Another player has blocked this one. */
export class Blocked extends ApiError {
}
/** 403 `sign_up_closed`: The operator has closed the creation of players. */
export class SignUpClosed extends ApiError {
}
/** 403 `rating_out_of_range`: The player's rating is outside the seek's range. */
export class RatingOutOfRange extends ApiError {
}
/** 403 `too_many_no_shows`: The player keeps failing to show. Retry-After says when it may seek. */
export class TooManyNoShows extends ApiError {
}
/** 404 `not_found`: There is no such route, game, ply, seek, tournament, league, player or token. */
export class NotFound extends ApiError {
}
/** 405 `method_not_allowed`: The route does not take this method. */
export class MethodNotAllowed extends ApiError {
}
/** 409 `not_your_turn`: The seat is not to act. */
export class NotYourTurn extends ApiError {
}
/** 409 `game_not_started`: A seat is still open. */
export class GameNotStarted extends ApiError {
}
/** 409 `game_over`: The game has finished. */
export class GameOver extends ApiError {
}
/** 409 `wrong_phase`: A finish came before Finishing Touches, or another action during them. */
export class WrongPhase extends ApiError {
}
/** 409 `undo_not_allowed`: Undo is off, a smaller one is pending, a bank is too low, or the seat may not redo. */
export class UndoNotAllowed extends ApiError {
}
/** 409 `nothing_to_undo`: No action would be undone. */
export class NothingToUndo extends ApiError {
}
/** 409 `nothing_to_redo`: Nothing was undone since the last action or redo. */
export class NothingToRedo extends ApiError {
}
/** 409 `no_undo_request`: No undo request waits for this seat. */
export class NoUndoRequest extends ApiError {
}
/** 409 `seat_taken`: No seat is open, or not the one asked for. */
export class SeatTaken extends ApiError {
}
/** 409 `seat_open`: The seat to be freed is open already. */
export class SeatOpen extends ApiError {
}
/** 409 `game_started`: This is possible only before the game starts. */
export class GameStarted extends ApiError {
}
/** 409 `game_not_over`: This is possible only after the game has finished. */
export class GameNotOver extends ApiError {
}
/** 409 `no_invitation`: No seat of the game, or of its rematch, is reserved for the caller. */
export class NoInvitation extends ApiError {
}
/** 409 `seek_closed`: The seek has been matched or has ended. */
export class SeekClosed extends ApiError {
}
/** 409 `league_cancelled`: The league has been cancelled. */
export class LeagueCancelled extends ApiError {
}
/** 409 `name_taken`: A player or a built-in bot has this name. */
export class NameTaken extends ApiError {
}
/** 409 `limit_reached`: A game is too long, or there are too many tokens, blocks, invitations, seeks or entries. */
export class LimitReached extends ApiError {
}
/** 412 `stale_version`: If-Match names a version or revision that the game has left. */
export class StaleVersion extends ApiError {
}
/** 413 `too_large`: The body is past the limit for its route. */
export class TooLarge extends ApiError {
}
/** 415 `unsupported_media_type`: The body is not sent as uncompressed application/json. */
export class UnsupportedMediaType extends ApiError {
}
/** 422 `invalid_request`: A field, parameter or header is unknown, missing or out of range. */
export class InvalidRequest extends ApiError {
}
/** 422 `idempotency_key_reused`: The Idempotency-Key came with another request before. */
export class IdempotencyKeyReused extends ApiError {
}
/** 422 `invalid_record`: The record is malformed, or one of its actions is illegal. */
export class InvalidRecord extends ApiError {
}
/** 422 `action_not_allowed`: The options or the mode rule the action out, or it would do nothing. */
export class ActionNotAllowed extends ApiError {
}
/** 422 `puzzle_not_available`: The puzzle is not face up in a row that the seat takes from. */
export class PuzzleNotAvailable extends ApiError {
}
/** 422 `puzzle_not_yours`: The puzzle is not among the seat's unfinished ones. */
export class PuzzleNotYours extends ApiError {
}
/** 422 `too_many_puzzles`: The seat already has four unfinished puzzles. */
export class TooManyPuzzles extends ApiError {
}
/** 422 `black_limit`: The seat has taken its one black puzzle of this turn. */
export class BlackLimit extends ApiError {
}
/** 422 `deck_empty`: The deck has no card to take. */
export class DeckEmpty extends ApiError {
}
/** 422 `invalid_order`: A Recycle's order does not list each puzzle of the row once. */
export class InvalidOrder extends ApiError {
}
/** 422 `piece_not_in_supply`: The seat does not have the piece. */
export class PieceNotInSupply extends ApiError {
}
/** 422 `piece_not_in_reserve`: The reserve does not have the piece. */
export class PieceNotInReserve extends ApiError {
}
/** 422 `invalid_upgrade`: The piece asked for is not on offer for the piece given. */
export class InvalidUpgrade extends ApiError {
}
/** 422 `shape_mismatch`: The cells do not form the piece. */
export class ShapeMismatch extends ApiError {
}
/** 422 `outside_recess`: A cell is not part of the puzzle's recess. */
export class OutsideRecess extends ApiError {
}
/** 422 `cell_occupied`: A cell already holds a piece. */
export class CellOccupied extends ApiError {
}
/** 422 `master_already_used`: The seat has used Master in this turn. */
export class MasterAlreadyUsed extends ApiError {
}
/** 422 `master_same_puzzle`: A Master puts two pieces into one puzzle. */
export class MasterSamePuzzle extends ApiError {
}
/** 422 `invalid_reward`: The substitute is not on offer, or the action does not complete that puzzle. */
export class InvalidReward extends ApiError {
}
/** 429 `rate_limited`: The client is past one of its limits. Wait for Retry-After seconds. */
export class RateLimited extends ApiError {
}
/** 500 `internal_error`: A fault of the server, or damaged data. Its log has the request id. */
export class InternalError extends ApiError {
}
/** 501 `not_installed`: The server lacks the optional package that this needs. */
export class NotInstalled extends ApiError {
}
/** 503 `unavailable`: The store or a child process does not answer. Try again with the same Idempotency-Key. */
export class Unavailable extends ApiError {
}
/** @type {Map<string, typeof ApiError>} */
export const BY_CODE: Map<string, typeof ApiError>;
import { ApiError } from "./failures.js";
