"""The stored JSON documents.

Each names its format. A new field with a default needs no new format, because a reader keeps the fields that it does
not know and writes them back. Any other change raises `FORMAT_VERSION`, and adds a step to `MIGRATIONS`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import orjson

from ..domain.errors import UNREADABLE, CorruptDataError
from ..domain.game import Game, Position, Seat, Stored
from ..domain.tournament import Entrant, TournamentSpec

FORMAT_VERSION = 2

Document = dict[str, Any]
Model = TypeVar("Model", bound=Stored)

MIGRATIONS: dict[tuple[type[Stored], int], Callable[[Document], Document]] = {}
"""For a model and a format, the function that gives the same document in the next format. No entry means no change."""


def encode(model: Stored) -> bytes:
    return orjson.dumps({"format": FORMAT_VERSION, **_plain(model)}, _plain, orjson.OPT_PASSTHROUGH_DATACLASS)


def decode(data: bytes, kind: type[Model]) -> Model:
    try:
        document = orjson.loads(data)
        if (found := document.pop("format")) != FORMAT_VERSION:
            document = _migrate(document, kind, found)
        if kind is Game:
            document["seats"] = [_build(Seat, seat) for seat in document["seats"]]
            if len(document["position"]["view"]["players"]) != len(document["seats"]):
                raise ValueError("the seats do not match the position")
            document["position"] = Position(snapshot=document["position"])
        elif kind is TournamentSpec:
            document["entrants"] = [_build(Entrant, entrant) for entrant in document["entrants"]]
        return _build(kind, document)
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable document: {fault!r}") from fault


def _migrate(document: Document, kind: type[Stored], found: int) -> Document:
    if not 1 <= found < FORMAT_VERSION:
        raise CorruptDataError(f"The data has format {found}, and this release reads up to {FORMAT_VERSION}. Upgrade.")
    for version in range(found, FORMAT_VERSION):
        if step := MIGRATIONS.get((kind, version)):
            document = step(document)
    return document


def _plain(value: Stored | Position) -> Any:
    if isinstance(value, Position):
        return value.snapshot
    document = vars(value) | value.unknown
    del document["unknown"]
    return document


def _build(kind: type[Model], document: Document) -> Model:
    unknown = {name: document.pop(name) for name in document.keys() - known_fields(kind)}
    return kind(**document, unknown=unknown)


def known_fields(kind: type[Stored]) -> set[str]:
    return kind.__dataclass_fields__.keys() - {"unknown"}
