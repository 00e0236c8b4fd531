"""The error codes, and every failure as an RFC 9457 problem document. A code never goes, nor changes status."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, NamedTuple, NotRequired, TypedDict, cast

from flask import Flask, Response, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..domain.errors import NewerFormatError, RequestError
from ..engine import Malformed, Refusal
from ..records import InvalidRecord
from ..records.notation.live import UnreadableAction
from ..store import CorruptDataError, UnavailableError
from .middleware import request_id
from .responses import json_response

PROBLEM_JSON = "application/problem+json"

Path = tuple[str | int, ...]
"""The field names and list indexes that lead to a value."""

_MOST_ERRORS = 20
_LONGEST_PATH = 120

_CAUSES: dict[type[Exception], str] = {
    CorruptDataError: "The stored data is damaged",
    NewerFormatError: "The stored data is from a newer release than this server",
}

_log = logging.getLogger("projectl.api")


class ProblemJson(TypedDict):
    """An error, as RFC 9457 has it."""

    type: Annotated[str, "A URI for the code."]
    title: Annotated[str, "The code in words."]
    status: Annotated[int, "The HTTP status."]
    detail: Annotated[str, "A sentence that tells a person what to change."]
    code: Annotated[str, "Stable: branch on this. Later releases may add codes."]
    errors: NotRequired[Annotated[dict[str, list[str]], "Messages by field path, like `seats.0.name`."]]
    action_index: NotRequired[Annotated[int, "Which action of a batch is at fault, from 0."]]
    ply: NotRequired[Annotated[int, "Which action of a record is at fault, from 1."]]


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "malformed_json": Code(400, "The body is not one whole JSON document."),
    "unauthorized": Code(401, "A token is needed, and none of this game, tournament, league or player was sent."),
    "forbidden": Code(403, "The token is valid, but not for this."),
    "insufficient_scope": Code(403, "The token lacks the scope that this needs."),
    "banned": Code(403, "The operator has banned the token's player."),
    "blocked": Code(403, "Another player has blocked this one."),
    "sign_up_closed": Code(403, "The operator has closed the creation of players."),
    "rating_out_of_range": Code(403, "The player's rating is outside the seek's range."),
    "too_many_no_shows": Code(403, "The player keeps failing to show. Retry-After says when it may seek."),
    "not_found": Code(404, "There is no such route, game, ply, seek, tournament, league, player or token."),
    "method_not_allowed": Code(405, "The route does not take this method."),
    "not_your_turn": Code(409, "The seat is not to act."),
    "game_not_started": Code(409, "A seat is still open."),
    "game_over": Code(409, "The game has finished."),
    "wrong_phase": Code(409, "A finish came before Finishing Touches, or another action during them."),
    "undo_not_allowed": Code(
        409, "Undo is off, a smaller one is pending, a bank is too low, or the seat may not redo."
    ),
    "nothing_to_undo": Code(409, "No action would be undone."),
    "nothing_to_redo": Code(409, "Nothing was undone since the last action or redo."),
    "no_undo_request": Code(409, "No undo request waits for this seat."),
    "seat_taken": Code(409, "No seat is open, or not the one asked for."),
    "seat_open": Code(409, "The seat to be freed is open already."),
    "game_started": Code(409, "This is possible only before the game starts."),
    "game_not_over": Code(409, "This is possible only after the game has finished."),
    "no_invitation": Code(409, "No seat of the game, or of its rematch, is reserved for the caller."),
    "seek_closed": Code(409, "The seek has been matched or has ended."),
    "league_cancelled": Code(409, "The league has been cancelled."),
    "name_taken": Code(409, "A player or a built-in bot has this name."),
    "limit_reached": Code(
        409, "A game is too long, or there are too many tokens, blocks, invitations, seeks or entries."
    ),
    "stale_version": Code(412, "If-Match names a version or revision that the game has left."),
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
    "not_installed": Code(501, "The server lacks the optional package that this needs."),
    "unavailable": Code(503, "The store or a child process does not answer. Try again with the same Idempotency-Key."),
}

_ORDER = list(CODES)
RULE_CODES = tuple(_ORDER[_ORDER.index("action_not_allowed") : _ORDER.index("rate_limited")])


def problem_document(code: str, detail: str, **more: object) -> ProblemJson:
    document: ProblemJson = {
        "type": f"urn:projectl:error:{code}",
        "title": code.replace("_", " ").capitalize(),
        "status": CODES[code].status,
        "detail": detail,
        "code": code,
    }
    return cast(ProblemJson, document | {name: value for name, value in more.items() if value is not None})


def problem(code: str, detail: str, **more: object) -> Response:
    return json_response(problem_document(code, detail, **more), CODES[code].status, PROBLEM_JSON)


def install_error_handlers(app: Flask) -> None:
    app.register_error_handler(RequestError, _refused)
    app.register_error_handler(
        Refusal, lambda fault: problem(fault.code, fault.detail, action_index=fault.action_index)
    )
    app.register_error_handler(Malformed, lambda fault: _invalid([((fault.path,), fault.detail)]))
    app.register_error_handler(UnreadableAction, lambda fault: _invalid([(("actions", fault.index), fault.detail)]))
    app.register_error_handler(
        ValidationError, lambda fault: _invalid(list(islice(_flat(fault.messages), _MOST_ERRORS)))
    )
    app.register_error_handler(InvalidRecord, _invalid_record)
    app.register_error_handler(UnavailableError, _unavailable)
    app.register_error_handler(HTTPException, _from_routing)
    app.register_error_handler(Exception, _internal)


def _refused(error: RequestError) -> Response:
    response = problem(error.code, error.detail)
    if error.retry_after is not None:
        response.headers["Retry-After"] = str(error.retry_after)
    if error.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    elif error.code == "insufficient_scope":
        response.headers["WWW-Authenticate"] = 'Bearer error="insufficient_scope"'
    return response


def _invalid(faults: list[tuple[Path, str]]) -> Response:
    errors: dict[str, list[str]] = {}
    for path, message in faults:
        errors.setdefault(".".join(map(str, path))[:_LONGEST_PATH] or "body", []).append(message)
    detail = " ".join(f"{path}: {messages[0]}" for path, messages in islice(errors.items(), 3))
    match faults[0][0]:
        case ("actions", int(index), *_):
            return problem("invalid_request", detail, errors=errors, action_index=index)
    return problem("invalid_request", detail, errors=errors)


def _flat(messages: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flat(inner, path if name in ("_schema", "") else (*path, name))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flat(inner, path)
    else:
        yield path, str(messages)


def _invalid_record(fault: InvalidRecord) -> Response:
    return problem(
        "invalid_record", fault.detail, ply=fault.ply, errors={fault.path: [fault.detail]} if fault.path else None
    )


def _unavailable(fault: UnavailableError) -> Response:
    _log.warning("The store is unavailable", extra={"fields": {"request_id": request_id(), "cause": str(fault)}})
    detail = "The store is unavailable. Try again shortly; with the same Idempotency-Key, nothing is applied twice."
    return _refused(RequestError("unavailable", detail, 1))


def _from_routing(fault: HTTPException) -> Response:
    if isinstance(fault, MethodNotAllowed):
        allowed = ", ".join(sorted(fault.valid_methods or ()))
        response = problem("method_not_allowed", f"This route does not take {request.method[:20]}. Use {allowed}.")
        response.headers["Allow"] = allowed
        return response
    if fault.code == 404:
        return problem("not_found", "There is no such route. /docs lists them all.")
    return (
        problem("invalid_request", fault.description or fault.name) if (fault.code or 500) < 500 else _internal(fault)
    )


def _internal(fault: Exception) -> Response:
    _log.error("A request failed", exc_info=fault, extra={"fields": {"request_id": request_id()}})
    cause = _CAUSES.get(type(fault), "The server failed")
    return problem("internal_error", f"{cause}. Tell its operator the request id {request_id()}.")
