"""Text from bytes, however it was saved: in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.

Bytes that are not valid UTF-8 are read as Windows-1252, in which Word and older Notepads save. What
a program wrote is read `strict`ly, since there such bytes mean damage or a fault, and raises `UnicodeDecodeError`.
"""

import codecs
import gzip
import io
from collections.abc import Iterator
from contextlib import ExitStack
from json import detect_encoding
from typing import IO, cast

_GZIP = b"\x1f\x8b"
_AS_WINDOWS = "projectl-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decode(data: str | bytes, strict: bool = False) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    return data.decode(detect_encoding(data), "strict" if strict else _AS_WINDOWS)


def text_lines(stream: IO[bytes], longest: int, strict: bool = False) -> Iterator[str]:
    """Each line of a stream that may be gzipped, with any line ends. It stays open.

    A line of more than `longest` characters comes in parts. The errors of `gzip` and `zlib` pass through.
    """
    with ExitStack() as stack:
        data = io.BufferedReader(cast(io.RawIOBase, stream))
        stack.callback(_let_go, data)
        if data.peek(len(_GZIP)).startswith(_GZIP):
            data = stack.enter_context(io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=data))))
        text = io.TextIOWrapper(data, detect_encoding(data.peek(4)[:4]), "strict" if strict else _AS_WINDOWS)
        stack.callback(_let_go, text)
        while line := text.readline(longest):
            # Files that were joined each bring their own byte order mark.
            if line := line.removeprefix("\ufeff"):
                yield line


def _let_go(wrapper: io.BufferedIOBase | io.TextIOBase) -> None:
    """A wrapper that is still attached closes its stream when it is collected."""
    if not wrapper.closed:
        wrapper.detach()
