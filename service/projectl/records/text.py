"""Text from bytes, however it was saved: in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.

Bytes that are not valid UTF-8 are read as Windows-1252, in which Word and older Notepads save. What
a program wrote is read `strict`ly, since there such bytes mean damage or a fault, and raises `UnicodeDecodeError`.
"""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from contextlib import ExitStack
from json import detect_encoding
from typing import IO, cast

from ..compute.pacing import paced

_GZIP = b"\x1f\x8b"
_PIECE_BYTES = 8192

# The decoder marks stray bytes by itself. An error handler in Python would be called for each, at ten times the cost.
_STRAY = re.compile("[\udc80-\udcff]")
_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(data: str | bytes, strict: bool = False) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    encoding = detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if strict:
            raise
    pieces = (data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES))
    return "".join(map(_as_windows, paced(codecs.iterdecode(pieces, encoding, _lenient(encoding)))))


def text_lines(stream: IO[bytes], longest: int, strict: bool = False) -> Iterator[str]:
    """Each line of a stream that may be gzipped, with any line ends. It stays open.

    A line of more than `longest` characters comes in parts. The errors of `gzip` and `zlib` pass through.
    """
    with ExitStack() as stack:
        data = io.BufferedReader(cast(io.RawIOBase, stream))
        stack.callback(_let_go, data)
        if data.peek(len(_GZIP)).startswith(_GZIP):
            data = stack.enter_context(io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=data))))
        encoding = detect_encoding(data.peek(4)[:4])
        text = io.TextIOWrapper(data, encoding, "strict" if strict else _lenient(encoding))
        stack.callback(_let_go, text)
        while line := text.readline(longest):
            # Files that were joined each bring their own byte order mark.
            if line := line.removeprefix("\ufeff"):
                yield _as_windows(line)


def _lenient(encoding: str) -> str:
    return "surrogateescape" if encoding.startswith("utf-8") else "replace"


def _as_windows(text: str) -> str:
    return text if text.isascii() or not _STRAY.search(text) else text.translate(_AS_WINDOWS)


def _let_go(wrapper: io.BufferedIOBase | io.TextIOBase) -> None:
    """A wrapper that is still attached closes its stream when it is collected."""
    if not wrapper.closed:
        wrapper.detach()
