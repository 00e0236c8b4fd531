"""JSON from bytes, however they were saved, with a sentence for each way to be wrong."""

import re
from typing import Any

import orjson

from ..engine.lowlevel import quoted
from .text import decode

MAX_DEPTH = 32
MAX_PARSED_BYTES = 100_000_000

# What parsing allocates at most for the value that each mark opens.
_BYTES_PER_MARK = {b"{": 250, b"[": 170, b",": 90, b":": 90}
_SURELY_SMALL = MAX_PARSED_BYTES // max(_BYTES_PER_MARK.values())

_NOT_STRUCTURE = bytes(set(range(256)).difference(b'"[]{},:'))
_AS_LISTS = bytes.maketrans(b"{}", b"[]")
_STRING = re.compile(b'"[^"]*"?')
_BINARY = re.compile("[\x00-\x08\x0e-\x1a]")
_HALF_A_WORD = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\\u?[0-9a-fA-F]{0,4})\s*")
_CUT_OFF = "The JSON is cut off: it ends too early"


class BadJson(ValueError):
    """The bytes are not one JSON document. `detail` says why, and where."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class TooLarge(BadJson):
    """The text is refused for its size, and was not parsed."""


def parse_json(given: str | bytes, first_line: int = 1) -> Any:
    """The one document in the text. Messages count lines from `first_line`."""
    text = decode(given)
    data = text.encode(errors="surrogatepass")
    if len(data) > _SURELY_SMALL or data.count(b"[") + data.count(b"{") > MAX_DEPTH:
        _check_limits(structure_of(data))
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise BadJson(_explain(text, error, first_line)) from None


def structure_of(data: bytes) -> bytes:
    """The brackets, commas and colons of UTF-8 JSON, without those inside strings."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    if b'"' not in marks:
        return marks
    if marks.count(b'"') > _SURELY_SMALL:
        raise _too_many_values()
    return _STRING.sub(b"", marks)


def _too_many_values() -> TooLarge:
    return TooLarge("The JSON holds too many values to be read. Send less.")


def _check_limits(structure: bytes) -> None:
    too_deep = BadJson(f"The JSON is nested more than {MAX_DEPTH} levels deep. Flatten it.")
    brackets = structure.translate(_AS_LISTS, b",:")
    if b"[" * (MAX_DEPTH + 1) in brackets:
        raise too_deep
    if sum(structure.count(mark) * cost for mark, cost in _BYTES_PER_MARK.items()) > MAX_PARSED_BYTES:
        raise _too_many_values()
    for _ in range(MAX_DEPTH):
        # Each pass removes the innermost level.
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets:
        raise too_deep


def _explain(text: str, error: orjson.JSONDecodeError, first_line: int) -> str:
    text = text.removesuffix("\ufffd")  # Half a character of UTF-16.
    if not text.strip():
        return "The text is empty. It must hold a JSON document."
    if _BINARY.search(text, 0, 64):
        return "This is not text, but binary data. It must be JSON."
    where, rest = _where(text, error.pos, first_line), text[error.pos :]
    if "after document" in error.msg and rest.startswith(("{", "[")):
        return f"The text holds several JSON documents: the second starts at {where}. Give one at a time."
    if "after document" not in error.msg and (not rest.strip() or _HALF_A_WORD.fullmatch(rest)):
        return f"{_CUT_OFF}, at {_where(text, len(text.rstrip()), first_line)}."
    return f"This is not valid JSON, at {where}, near {quoted(rest[:12])}: {error.msg}."


def _where(text: str, position: int, first_line: int) -> str:
    line = first_line + text.count("\n", 0, position)
    column = position - text.rfind("\n", 0, position)
    return f"line {line}, column {column}"
