"""Cutting a file into its JSON documents, with one document in memory at a time."""

import gzip
import io
import zlib
from collections.abc import Iterator
from json import detect_encoding
from typing import Any

from .format import FORMAT, MAX_RECORD_BYTES
from .json_text import BadJson, TooLarge, structure_of

# The longest legal game, fully indented, has about half as many.
_MOST_LINES = 500_000
_GZIP = b"\x1f\x8b"
_RECORD_MARK = f'"{FORMAT}"'.encode()


def split_documents(stream: Any) -> Iterator[tuple[int, bytes]]:
    """The first line's number and the UTF-8 text of each document in a binary stream, which may be gzipped.

    A document may span lines, and ends with the line that closes its brackets. `BadJson` means that the
    rest of the stream cannot be read.
    """
    text, first_line, depth, size = bytearray(), 1, 0, 0
    for number, line in enumerate(_lines(stream), 1):
        size += len(line)
        if size > MAX_RECORD_BYTES + len(b"\n") or number - first_line >= _MOST_LINES:
            limits = f"{MAX_RECORD_BYTES >> 20} MiB or {_MOST_LINES:,} lines"
            raise TooLarge(f"The text from line {first_line} is longer than a record may be: {limits}.")
        if not text and line.isspace():
            continue
        opened = _brackets_opened(line)
        if text.startswith(b"{") and not opened and line.startswith(b"{") and _RECORD_MARK in line:
            # A whole record begins, so the one before it was cut off.
            yield first_line, bytes(text)
            text, depth, size = bytearray(), 0, len(line)
        if not text:
            first_line = number
        text += line
        depth += opened
        if depth <= 0:
            yield first_line, bytes(text)
            text, first_line, depth, size = bytearray(), number + 1, 0, 0
    if text:
        yield first_line, bytes(text)


def _brackets_opened(line: bytes) -> int:
    marks = structure_of(line)
    return marks.count(b"{") + marks.count(b"[") - marks.count(b"}") - marks.count(b"]")


def _lines(stream: Any) -> Iterator[bytes]:
    try:
        data = io.BufferedReader(stream)
        if data.peek(len(_GZIP)).startswith(_GZIP):
            data = io.BufferedReader(gzip.GzipFile(fileobj=data))
        encoding = detect_encoding(data.peek(4)[:4])
        # Bytes that are not UTF-8 pass through unchanged, so that the parser can say where they are.
        with io.TextIOWrapper(data, encoding, errors="surrogateescape") as text:
            while line := text.readline(MAX_RECORD_BYTES + 2):
                # Files that were joined each bring their own byte order mark.
                if line := line.removeprefix("\ufeff"):
                    yield line.encode(errors="surrogateescape")
    except EOFError:
        raise BadJson("The gzip file is cut off: it ends too early.") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadJson(f"The gzip file is damaged: {error}.") from None
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise BadJson("The text is cut off: it ends in the middle of a character.") from None
        raise BadJson("This is not text in UTF-8, UTF-16 or UTF-32. Save it as UTF-8 JSON.") from None
