"""Every error code, with its status and its meaning. A code is never removed, and never changes status."""

from typing import NamedTuple


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "malformed_json": Code(400, "The body is not one whole JSON document."),
    "unauthorized": Code(401, "A token is needed, and none of this game or tournament was sent."),
    "forbidden": Code(403, "The token is valid, but not for this."),
    "not_found": Code(404, "There is no such route, game, ply or tournament."),
    "method_not_allowed": Code(405, "The route does not take this method."),
    "not_your_turn": Code(409, "The seat is not to act."),
    "game_not_started": Code(409, "A seat is still open."),
    "game_over": Code(409, "The game has finished."),
    "wrong_phase": Code(409, "finish before Finishing Touches, or another action during them."),
    "undo_not_allowed": Code(409, "Undo is off, a smaller request is pending, or the redo is another seat's."),
    "nothing_to_undo": Code(409, "No action would be undone."),
    "nothing_to_redo": Code(409, "Nothing was undone since the last action or redo."),
    "no_undo_request": Code(409, "No undo request waits for this seat."),
    "seat_taken": Code(409, "No seat is open, or not the one asked for."),
    "limit_reached": Code(409, "The log is too long for more undo and redo. Play goes on."),
    "stale_version": Code(412, "If-Match names a version that the game has left."),
    "too_large": Code(413, "The body is past the limit for its route."),
    "unsupported_media_type": Code(415, "The body is not sent as uncompressed application/json."),
    "invalid_request": Code(422, "A field, parameter or header is unknown, missing or out of range."),
    "idempotency_key_reused": Code(422, "The Idempotency-Key came with another request before."),
    "invalid_record": Code(422, "The record is malformed, or one of its actions is illegal."),
    "action_not_allowed": Code(422, "The options or the mode rule the action out, or it would do nothing."),
    "puzzle_not_available": Code(422, "The puzzle is not face up in a row that the seat takes from."),
    "puzzle_not_yours": Code(422, "The puzzle is not among the seat's unfinished ones."),
    "too_many_puzzles": Code(422, "The seat already has four unfinished puzzles."),
    "black_limit": Code(422, "The seat has taken its one black puzzle of this turn."),
    "deck_empty": Code(422, "The deck has no card to take."),
    "invalid_order": Code(422, "A Recycle's order does not list each puzzle of the row once."),
    "piece_not_in_supply": Code(422, "The seat does not have the piece."),
    "piece_not_in_reserve": Code(422, "The reserve does not have the piece."),
    "invalid_upgrade": Code(422, "The piece asked for is not on offer for the piece given."),
    "shape_mismatch": Code(422, "The cells do not form the piece."),
    "outside_recess": Code(422, "A cell is not part of the puzzle's recess."),
    "cell_occupied": Code(422, "A cell already holds a piece."),
    "master_already_used": Code(422, "The seat has used Master in this turn."),
    "master_same_puzzle": Code(422, "A Master puts two pieces into one puzzle."),
    "invalid_reward": Code(422, "The substitute is not on offer, or the action does not complete that puzzle."),
    "rate_limited": Code(429, "The client is past one of its limits. Wait for Retry-After seconds."),
    "internal_error": Code(500, "A fault of the server, or damaged data. Its log has the request id."),
    "unavailable": Code(503, "The store does not answer. Repeat the request with the same Idempotency-Key."),
}

_ORDER = list(CODES)
RULE_CODES = tuple(_ORDER[_ORDER.index("action_not_allowed") : _ORDER.index("rate_limited")])
