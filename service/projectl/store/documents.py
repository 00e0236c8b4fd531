"""Stored JSON documents. Each names its format; a new format adds its migration to `decode`."""

from collections.abc import Callable
from typing import Any, TypeVar

import orjson

from .errors import Damaged

FORMAT_VERSION = 1

T = TypeVar("T")

UNREADABLE = (ValueError, KeyError, TypeError, IndexError, AttributeError)


def encode(document: dict[str, Any]) -> bytes:
    return orjson.dumps({"format": FORMAT_VERSION, **document})


def decode(data: bytes, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        document = orjson.loads(data)
        if (found := document.pop("format")) != FORMAT_VERSION:
            raise Damaged(f"The data has format {found}, and this release reads format {FORMAT_VERSION}. Upgrade.")
        return build(document)
    except UNREADABLE as fault:
        raise Damaged(f"Unreadable document: {fault!r}") from fault
