"""A request, and what the generated methods build one with."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec


class Form(dict[str, str]):
    """A body that is sent as a form."""


class Call(NamedTuple):
    """One operation with its arguments. Those that are None are not sent. A body that is a string is text."""

    method: str
    path: str
    query: Mapping[str, Any] = {}
    headers: Mapping[str, object] = {}
    body: object = None
    token: str | None = None


def segment(value: object) -> str:
    """A path argument, which can never name another route."""
    if not isinstance(value, str | int):
        raise TypeError(f"Pass an id or a number, not {type(value).__name__}.")
    if value in ("", ".", ".."):
        raise ValueError(f"{value!r} is no id.")
    return quote(str(value), safe="", errors="backslashreplace")


def etag(version: int | str | None) -> str | None:
    return None if version is None else f'"{version}"'


def given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def null_or(value: object) -> object:
    """For a field of `given` where None is sent as null, and UNSET is not sent."""
    if value is None:
        return msgspec.Raw(b"null")
    return None if value is msgspec.UNSET else value
