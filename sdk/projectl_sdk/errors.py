# Generated from openapi/openapi.json by sdk/generate.py. Do not edit.
"""An exception for each error code. A code that is not listed here raises `ApiError` itself."""

from ._failures import ApiError


class MalformedJson(ApiError):
    """400 `malformed_json`: The body is not one whole JSON document."""


class Unauthorized(ApiError):
    """401 `unauthorized`: A token is needed, and none of this game, tournament, league or player was sent."""


class Forbidden(ApiError):
    """403 `forbidden`: The token is valid, but not for this."""


class InsufficientScope(ApiError):
    """403 `insufficient_scope`: The token lacks the scope that this needs."""


class Banned(ApiError):
    """403 `banned`: The operator has banned the token's player."""


class Blocked(ApiError):
    """403 `blocked`: Another player has blocked this one."""


class SignUpClosed(ApiError):
    """403 `sign_up_closed`: The operator has closed the creation of players."""


class RatingOutOfRange(ApiError):
    """403 `rating_out_of_range`: The player's rating is outside the seek's range."""


class TooManyNoShows(ApiError):
    """403 `too_many_no_shows`: The player keeps failing to show. Retry-After says when it may seek."""


class NotFound(ApiError):
    """404 `not_found`: There is no such route, game, ply, seek, tournament, league, player or token."""


class MethodNotAllowed(ApiError):
    """405 `method_not_allowed`: The route does not take this method."""


class NotYourTurn(ApiError):
    """409 `not_your_turn`: The seat is not to act."""


class GameNotStarted(ApiError):
    """409 `game_not_started`: A seat is still open."""


class GameOver(ApiError):
    """409 `game_over`: The game has finished."""


class WrongPhase(ApiError):
    """409 `wrong_phase`: A finish came before Finishing Touches, or another action during them."""


class UndoNotAllowed(ApiError):
    """409 `undo_not_allowed`: Undo is off, a smaller one is pending, a bank is too low, or the seat may not redo."""


class NothingToUndo(ApiError):
    """409 `nothing_to_undo`: No action would be undone."""


class NothingToRedo(ApiError):
    """409 `nothing_to_redo`: Nothing was undone since the last action or redo."""


class NoUndoRequest(ApiError):
    """409 `no_undo_request`: No undo request waits for this seat."""


class SeatTaken(ApiError):
    """409 `seat_taken`: No seat is open, or not the one asked for."""


class SeatOpen(ApiError):
    """409 `seat_open`: The seat to be freed is open already."""


class GameStarted(ApiError):
    """409 `game_started`: This is possible only before the game starts."""


class GameNotOver(ApiError):
    """409 `game_not_over`: This is possible only after the game has finished."""


class NoInvitation(ApiError):
    """409 `no_invitation`: No seat of the game, or of its rematch, is reserved for the caller."""


class SeekClosed(ApiError):
    """409 `seek_closed`: The seek has been matched or has ended."""


class LeagueCancelled(ApiError):
    """409 `league_cancelled`: The league has been cancelled."""


class NameTaken(ApiError):
    """409 `name_taken`: A player or a built-in bot has this name."""


class LimitReached(ApiError):
    """409 `limit_reached`: A game is too long, or there are too many tokens, blocks, invitations, seeks or entries."""


class StaleVersion(ApiError):
    """412 `stale_version`: If-Match names a version or revision that the game has left."""


class TooLarge(ApiError):
    """413 `too_large`: The body is past the limit for its route."""


class UnsupportedMediaType(ApiError):
    """415 `unsupported_media_type`: The body is not sent as uncompressed application/json."""


class InvalidRequest(ApiError):
    """422 `invalid_request`: A field, parameter or header is unknown, missing or out of range."""


class IdempotencyKeyReused(ApiError):
    """422 `idempotency_key_reused`: The Idempotency-Key came with another request before."""


class InvalidRecord(ApiError):
    """422 `invalid_record`: The record is malformed, or one of its actions is illegal."""


class ActionNotAllowed(ApiError):
    """422 `action_not_allowed`: The options or the mode rule the action out, or it would do nothing."""


class PuzzleNotAvailable(ApiError):
    """422 `puzzle_not_available`: The puzzle is not face up in a row that the seat takes from."""


class PuzzleNotYours(ApiError):
    """422 `puzzle_not_yours`: The puzzle is not among the seat's unfinished ones."""


class TooManyPuzzles(ApiError):
    """422 `too_many_puzzles`: The seat already has four unfinished puzzles."""


class BlackLimit(ApiError):
    """422 `black_limit`: The seat has taken its one black puzzle of this turn."""


class DeckEmpty(ApiError):
    """422 `deck_empty`: The deck has no card to take."""


class InvalidOrder(ApiError):
    """422 `invalid_order`: A Recycle's order does not list each puzzle of the row once."""


class PieceNotInSupply(ApiError):
    """422 `piece_not_in_supply`: The seat does not have the piece."""


class PieceNotInReserve(ApiError):
    """422 `piece_not_in_reserve`: The reserve does not have the piece."""


class InvalidUpgrade(ApiError):
    """422 `invalid_upgrade`: The piece asked for is not on offer for the piece given."""


class ShapeMismatch(ApiError):
    """422 `shape_mismatch`: The cells do not form the piece."""


class OutsideRecess(ApiError):
    """422 `outside_recess`: A cell is not part of the puzzle's recess."""


class CellOccupied(ApiError):
    """422 `cell_occupied`: A cell already holds a piece."""


class MasterAlreadyUsed(ApiError):
    """422 `master_already_used`: The seat has used Master in this turn."""


class MasterSamePuzzle(ApiError):
    """422 `master_same_puzzle`: A Master puts two pieces into one puzzle."""


class InvalidReward(ApiError):
    """422 `invalid_reward`: The substitute is not on offer, or the action does not complete that puzzle."""


class RateLimited(ApiError):
    """429 `rate_limited`: The client is past one of its limits. Wait for Retry-After seconds."""


class InternalError(ApiError):
    """500 `internal_error`: A fault of the server, or damaged data. Its log has the request id."""


class NotInstalled(ApiError):
    """501 `not_installed`: The server lacks the optional package that this needs."""


class Unavailable(ApiError):
    """503 `unavailable`: The store or a child process does not answer. Try again with the same Idempotency-Key."""


BY_CODE: dict[str, type[ApiError]] = {
    "malformed_json": MalformedJson,
    "unauthorized": Unauthorized,
    "forbidden": Forbidden,
    "insufficient_scope": InsufficientScope,
    "banned": Banned,
    "blocked": Blocked,
    "sign_up_closed": SignUpClosed,
    "rating_out_of_range": RatingOutOfRange,
    "too_many_no_shows": TooManyNoShows,
    "not_found": NotFound,
    "method_not_allowed": MethodNotAllowed,
    "not_your_turn": NotYourTurn,
    "game_not_started": GameNotStarted,
    "game_over": GameOver,
    "wrong_phase": WrongPhase,
    "undo_not_allowed": UndoNotAllowed,
    "nothing_to_undo": NothingToUndo,
    "nothing_to_redo": NothingToRedo,
    "no_undo_request": NoUndoRequest,
    "seat_taken": SeatTaken,
    "seat_open": SeatOpen,
    "game_started": GameStarted,
    "game_not_over": GameNotOver,
    "no_invitation": NoInvitation,
    "seek_closed": SeekClosed,
    "league_cancelled": LeagueCancelled,
    "name_taken": NameTaken,
    "limit_reached": LimitReached,
    "stale_version": StaleVersion,
    "too_large": TooLarge,
    "unsupported_media_type": UnsupportedMediaType,
    "invalid_request": InvalidRequest,
    "idempotency_key_reused": IdempotencyKeyReused,
    "invalid_record": InvalidRecord,
    "action_not_allowed": ActionNotAllowed,
    "puzzle_not_available": PuzzleNotAvailable,
    "puzzle_not_yours": PuzzleNotYours,
    "too_many_puzzles": TooManyPuzzles,
    "black_limit": BlackLimit,
    "deck_empty": DeckEmpty,
    "invalid_order": InvalidOrder,
    "piece_not_in_supply": PieceNotInSupply,
    "piece_not_in_reserve": PieceNotInReserve,
    "invalid_upgrade": InvalidUpgrade,
    "shape_mismatch": ShapeMismatch,
    "outside_recess": OutsideRecess,
    "cell_occupied": CellOccupied,
    "master_already_used": MasterAlreadyUsed,
    "master_same_puzzle": MasterSamePuzzle,
    "invalid_reward": InvalidReward,
    "rate_limited": RateLimited,
    "internal_error": InternalError,
    "not_installed": NotInstalled,
    "unavailable": Unavailable,
}
