"""The lines of a file, however it was saved."""

import gzip
import io
from collections.abc import Iterator
from contextlib import ExitStack
from json import detect_encoding
from typing import IO, cast

_GZIP = b"\x1f\x8b"


def text_lines(stream: IO[bytes], longest: int) -> Iterator[str]:
    """Each line of a stream that may be gzipped, in UTF-8, UTF-16 or UTF-32, with any line ends. It stays open.

    A line of more than `longest` characters comes in parts. A byte that is not UTF-8 comes as a lone surrogate, so
    that the caller can say where it is. The errors of `gzip`, `zlib` and the decoder pass through.
    """
    with ExitStack() as stack:
        data = io.BufferedReader(cast(io.RawIOBase, stream))
        stack.callback(_let_go, data)
        if data.peek(len(_GZIP)).startswith(_GZIP):
            data = stack.enter_context(io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=data))))
        text = io.TextIOWrapper(data, detect_encoding(data.peek(4)[:4]), errors="surrogateescape")
        stack.callback(_let_go, text)
        while line := text.readline(longest):
            # Files that were joined each bring their own byte order mark.
            if line := line.removeprefix("\ufeff"):
                yield line


def _let_go(wrapper: io.BufferedIOBase | io.TextIOBase) -> None:
    """A wrapper that is still attached closes its stream when it is collected."""
    if not wrapper.closed:
        wrapper.detach()
