"""Every failure as an RFC 9457 problem document."""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Flask, Response, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..engine import Malformed, Refusal
from ..records import InvalidRecord
from ..store import CorruptDataError, UnavailableError
from .codes import CODES
from .observing import request_id
from .responses import json_response

PROBLEM_JSON = "application/problem+json"

_MOST_ERRORS = 20
_LONGEST_PATH = 120

_log = logging.getLogger("projectl.api")


class TryLater(Refusal):
    def __init__(self, code: str, detail: str, seconds: int) -> None:
        super().__init__(code, detail)
        self.seconds = seconds


def problem_document(code: str, detail: str, **more: Any) -> dict[str, Any]:
    return {
        "type": f"urn:projectl:error:{code}",
        "title": code.replace("_", " ").capitalize(),
        "status": CODES[code].status,
        "detail": detail,
        "code": code,
        **{name: value for name, value in more.items() if value is not None},
    }


def problem(code: str, detail: str, **more: Any) -> Response:
    return json_response(problem_document(code, detail, **more), CODES[code].status, PROBLEM_JSON)


def handle_failures(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Malformed, lambda fault: _invalid([(fault.path, fault.detail)]))
    app.register_error_handler(
        ValidationError, lambda fault: _invalid(list(islice(_flat(fault.messages), _MOST_ERRORS)))
    )
    app.register_error_handler(InvalidRecord, _invalid_record)
    app.register_error_handler(UnavailableError, _unavailable)
    app.register_error_handler(HTTPException, _from_routing)
    app.register_error_handler(Exception, _internal)


def _refused(refusal: Refusal) -> Response:
    response = problem(refusal.code, refusal.detail, action_index=refusal.action_index)
    if isinstance(refusal, TryLater):
        response.headers["Retry-After"] = str(refusal.seconds)
    if refusal.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _invalid(faults: list[tuple[str, str]]) -> Response:
    errors: dict[str, list[str]] = {}
    for path, message in faults:
        errors.setdefault(path[:_LONGEST_PATH] or "body", []).append(message)
    detail = " ".join(f"{path}: {messages[0]}" for path, messages in islice(errors.items(), 3))
    in_action = re.match(r"actions\.([0-9])(\.|$)", faults[0][0])
    return problem("invalid_request", detail, errors=errors, action_index=in_action and int(in_action[1]))


def _flat(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flat(inner, path if name in ("_schema", "") else (*path, str(name)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _flat(inner, path)
    else:
        yield ".".join(path), str(messages)


def _invalid_record(fault: InvalidRecord) -> Response:
    return problem(
        "invalid_record", fault.detail, ply=fault.ply, errors={fault.path: [fault.detail]} if fault.path else None
    )


def _unavailable(fault: UnavailableError) -> Response:
    _log.warning("The store is unavailable", extra={"fields": {"request_id": request_id(), "cause": str(fault)}})
    detail = "The store is unavailable. Try again shortly; with the same Idempotency-Key, nothing is applied twice."
    return _refused(TryLater("unavailable", detail, 1))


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
    cause = (
        "The stored data is damaged, or from a newer release"
        if isinstance(fault, CorruptDataError)
        else "The server failed"
    )
    return problem("internal_error", f"{cause}. Tell its operator the request id {request_id()}.")
