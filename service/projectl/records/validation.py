"""The form of a record's parts. Each check raises `Malformed`, with the path of the field at fault."""

from typing import Any, TypedDict, cast

from ..compute.pacing import paced
from ..engine import Action, Malformed, action_from_json
from ..engine.lowlevel import MAX_PLAYERS, RULES_VERSION, quoted
from .annotations import check_comment
from .format import FORMAT, FORMAT_VERSION, MAX_RECORD_ACTIONS, InvalidRecord, RecordSeat
from .names import check_name

_REQUIRED = ("format", "format_version", "rules_version", "seats", "deal", "actions")
_OPTIONAL = ("mode", "difficulty", "rules", "tags", "result")
_TIDIED_AT_ONCE = {*_REQUIRED, *_OPTIONAL} - {"seats", "actions"}
_NEWEST = {"format_version": FORMAT_VERSION, "rules_version": RULES_VERSION}
# No valid part of a record goes past these, so tidying need not either.
_DEEPEST, _LONGEST_LIST, _WIDEST_OBJECT = 6, 100, 10_000


class Header(TypedDict, total=False):
    """A record's top level, before its parts are checked."""

    rules_version: int
    mode: str | None
    difficulty: str | None
    rules: dict[str, object] | None
    seats: object
    deal: dict[str, list[str | None]]
    actions: list[object]
    tags: object
    result: object


def read_header(document: object) -> Header:
    """The document, once it is known to be a record that this release can read."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InvalidRecord(f"This is not a Project L record. {_what_it_is(document)}", path="format")
    fields = {
        name: _tidied(value) if name in _TIDIED_AT_ONCE else value
        for name, value in document.items()
        if value is not None or name in _REQUIRED
    }
    # Versions come first: a newer record may well have fields that are unknown here.
    for name, newest in _NEWEST.items():
        check_version(name, fields.get(name, newest))
    record = _object(fields, "", _REQUIRED, _OPTIONAL)
    if not isinstance(record["actions"], list):
        raise Malformed("actions", f"Must be a list, not {quoted(record['actions'])}.")
    if (count := len(record["actions"])) > MAX_RECORD_ACTIONS:
        raise Malformed("actions", f"A record has at most {MAX_RECORD_ACTIONS} actions, not {count}.")
    if not isinstance(record["deal"], dict):
        raise Malformed("deal", "Must be an object with the lists white and black.")
    return cast(Header, record)


def check_version(name: str, version: object) -> None:
    if type(version) is not int or version < 1:
        raise Malformed(name, f"Must be a whole number from 1, not {quoted(version)}.")
    if version > _NEWEST[name]:
        raise Malformed(
            name,
            f"The record has {name} {quoted(version)}, which is newer than the {_NEWEST[name]} that this release "
            "reads. Upgrade projectl to open it.",
        )


def read_seats(seats: object) -> list[RecordSeat]:
    if not isinstance(seats, list) or not 1 <= len(seats) <= MAX_PLAYERS:
        raise Malformed("seats", f"Must be a list of 1 to {MAX_PLAYERS} seats.")
    return [_seat(seat, f"seats.{index}") for index, seat in enumerate(seats)]


def read_move(entry: object, players: int) -> tuple[int, Action, str]:
    """The seat, the action and the comment of one entry of `actions`."""
    try:
        return _move(entry, players)
    except Malformed:  # Tidying every entry would slow down the usual, clean record.
        return _move(_tidied(entry), players)


def _move(entry: object, players: int) -> tuple[int, Action, str]:
    move = _object(entry, "", ("seat", "action"), ("comment",))
    seat = move["seat"]
    if type(seat) is not int or not 0 <= seat < players:
        raise Malformed("seat", f"Must be a whole number from 0 to {players - 1}, not {quoted(seat)}.")
    comment = "" if move.get("comment") is None else check_comment(move["comment"])
    try:
        return seat, action_from_json(move["action"]), comment
    except Malformed as fault:
        raise fault.under("action") from None


def check_result(given: object, true: object, path: str = "result") -> None:
    """Compare the fields that are given with those of the true result."""
    if isinstance(true, dict):
        for name, value in _object(given, path, (), tuple(true)).items():
            check_result(value, true[name], f"{path}.{name}")
    elif isinstance(true, list):
        if not isinstance(given, list) or len(given) != len(true):
            raise Malformed(path, f"The actions give a list of length {len(true)} here. Correct it, or leave it out.")
        for index, (one, other) in enumerate(zip(given, true, strict=True)):
            check_result(one, other, f"{path}.{index}")
    elif type(given) is not type(true) or given != true:
        raise Malformed(path, f"The actions give {quoted(true)}, not {quoted(given)}. Correct it, or leave it out.")


def _tidied(value: object, depth: int = _DEEPEST) -> object:
    """Without what data tools add: a null for each field that only other rows have, and 1.0 for 1."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list) and depth and len(value) <= _LONGEST_LIST:
        return [_tidied(item, depth - 1) for item in paced(value)]
    if isinstance(value, dict) and depth and len(value) <= _WIDEST_OBJECT:
        return {name: _tidied(item, depth - 1) for name, item in paced(value.items()) if item is not None}
    return value


def _what_it_is(document: object) -> str:
    if isinstance(document, list):
        return "It is a list, and a record is one object. Give several records one to a line."
    if isinstance(document, dict):
        if "format" in document:
            return f'Its format is {quoted(document["format"])}, not "{FORMAT}".'
        if "game" in document or {"players", "rows"} <= document.keys():
            return "It looks like a Game. Download that game's record from /v1/games/{id}/record."
    return f'A record is a JSON object with "format": "{FORMAT}".'


def _seat(entry: object, path: str) -> RecordSeat:
    seat = _object(entry, path, ("name",), ("bot",))
    for field, text in seat.items():
        if text is not None and (complaint := check_name(text)):
            raise Malformed(f"{path}.{field}", complaint)
    if seat["name"] is None and seat.get("bot") is not None:
        raise Malformed(f"{path}.name", "Only an open seat has no name. Give the bot one.")
    return RecordSeat(seat["name"], seat.get("bot"))


def _object(value: object, path: str, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """An object with the right field names, whose values are still unchecked."""
    known = required + optional
    if not isinstance(value, dict):
        raise Malformed(path, f"Must be an object with {', '.join(known)}, not {quoted(value)}.")
    prefix = f"{path}." if path else ""
    for name in value:
        if name not in known:
            raise Malformed(prefix + str(name)[:40], f"Unknown field. The fields here are {', '.join(known)}.")
    for name in required:
        if name not in value:
            raise Malformed(prefix + name, "This field is required.")
    return value
