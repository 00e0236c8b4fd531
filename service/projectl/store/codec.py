"""Stored JSON documents. Each names its format; a new format adds its migration to `decode`."""

from collections.abc import Callable
from typing import Any, TypeVar

import orjson

from ..domain.errors import UNREADABLE, CorruptDataError
from ..domain.game import Position, Seat, Table

FORMAT_VERSION = 1

T = TypeVar("T")


def encode(document: dict[str, Any]) -> bytes:
    return orjson.dumps({"format": FORMAT_VERSION, **document})


def decode(data: bytes, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        document = orjson.loads(data)
        if (found := document.pop("format")) != FORMAT_VERSION:
            raise CorruptDataError(
                f"The data has format {found}, and this release reads format {FORMAT_VERSION}. Upgrade."
            )
        return build(document)
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable document: {fault!r}") from fault


def encode_table(table: Table) -> bytes:
    return encode(vars(table) | {"position": table.position.snapshot})


def decode_table(data: bytes) -> Table:
    return decode(data, _build_table)


def _build_table(document: dict[str, Any]) -> Table:
    document["seats"] = [Seat(**seat) for seat in document["seats"]]
    if len(document["position"]["view"]["players"]) != len(document["seats"]):
        raise ValueError("the seats do not match the position")
    document["position"] = Position(snapshot=document["position"])
    return Table(**document)
