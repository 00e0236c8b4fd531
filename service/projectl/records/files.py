"""Reading a file of records, as JSON or in the notation, with one record in memory at a time."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, NamedTuple

from ..compute.pacing import paced
from .format import FORMAT, MAX_RECORD_BYTES, InvalidRecord
from .json_text import BadJson, TooLarge, structure_of
from .notation.lines import LABEL, ROUND, joined, kind_of, may_be_a_title
from .notation.scanner import Scanner, folded
from .reader import is_notation, parse_record, read_record
from .replay import Replay
from .text import text_lines

# The longest legal game, fully indented, has about half as many.
_MOST_LINES = 500_000
_RECORD_MARK = f'"{FORMAT}"'.encode()

_Lines = Iterable[tuple[int, bytes]]


class Entry(NamedTuple):
    """The text of one record of a file, not yet verified. `number` and `line` count from 1."""

    number: int
    line: int
    text: bytes
    is_notation: bool

    def read(self) -> Replay:
        """Raises `InvalidRecord`, whose message says which record it is."""
        try:
            return read_record(parse_record(self.text, self.line, self.is_notation))
        except InvalidRecord as error:
            if not self.is_foreign:
                error.detail = f"Record {self.number}, from line {self.line}: {error.detail}"
            raise

    @property
    def is_foreign(self) -> bool:
        """Whether it begins another kind of file, whose every line would be a fault."""
        return self.number == 1 and not self.is_notation and not self.text.lstrip().startswith(b"{")


def read_file(path: str | os.PathLike[str]) -> Iterator[Replay]:
    """Each record of a file, which may be gzipped. Raises `InvalidRecord` on reaching one that is not valid."""
    with open(path, "rb") as stream:
        for entry in entries(stream):
            yield entry.read()


def entries(stream: IO[bytes], first_line: int = 1) -> Iterator[Entry]:
    """The records of a binary stream. `InvalidRecord` means that it is empty, or that the rest cannot be read."""
    try:
        lines, size = _lines(stream, first_line), 0
        for number, line in lines:
            size += len(line)
            _check_size(first_line, number, size)
            if not line.isspace() and not _scanner(line.decode()).is_done:
                break
        else:
            raise InvalidRecord("It is empty, and holds no record.")
        notation = is_notation(line.decode())
        split = _split_notation if notation else _split_json
        for count, (start, text) in enumerate(split(chain([(number, line)], lines)), 1):
            # The first line of a binary file, such as a PNG, can pass for text.
            yield Entry(count, start, text, notation and (count > 1 or is_notation(text.decode())))
    except BadJson as error:
        raise InvalidRecord(error.detail) from None


def _split_json(lines: _Lines) -> _Lines:
    """A document may span lines, and ends with the line that closes its brackets."""
    text, first_line, depth, size = bytearray(), 0, 0, 0
    for number, line in paced(lines):
        size += len(line)
        _check_size(first_line or number, number, size)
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


def _split_notation(lines: _Lines) -> _Lines:
    """A record ends where the next one's header begins: after its turns, or at a second line of seats.

    The lines just above that point may be the next record's too: a title, or tags after a game without turns.
    """
    text, first_line, kinds = bytearray(), 0, set[str]()
    doubtful: tuple[int, int] | None = None  # Where such lines begin: in the text, and in the file.
    follows_a_blank = opens_with_tags = stands_apart = False
    seats = ""
    for number, line in joined((number, line.decode().removesuffix("\n")) for number, line in paced(lines)):
        scanner = _scanner(line)
        kind = kind_of(scanner)
        is_title = kind == "turn" and (follows_a_blank or bool(doubtful)) and _is_title(scanner, seats)
        if "seats" in kinds and (kind == "seats" or (kind in ("opening", "deal") and "turn" in kinds)):
            cut, next_line = doubtful or (len(text), number)
            yield first_line, bytes(text[:cut])
            text, first_line, kinds, doubtful = text[cut:], next_line, set(), None
        if not text:
            first_line = number
        if not kinds - {"blank"}:
            opens_with_tags = kind == "opening" or b"[" in text[-200:]
        if {"seats", "deal"} <= kinds and (is_title or (kind == "opening" and (follows_a_blank or opens_with_tags))):
            stands_apart = stands_apart if doubtful else follows_a_blank
            doubtful = doubtful or (len(text), number)
        elif kind not in ("blank", "opening") or (kind == "blank" and not stands_apart):
            doubtful = None
        if kind == "seats":
            seats = folded(scanner.rest())
        text += line.encode() + b"\n"
        # Before the deal, a turn is only a title or a mistyped line of the header.
        if kind != "turn" or ("deal" in kinds and not is_title):
            kinds.add(kind)
        follows_a_blank = kind == "blank"
        _check_size(first_line, number, len(text))
    yield first_line, bytes(text)


def _is_title(line: Scanner, seats: str) -> bool:
    """A line that starts with a seat's name and a colon is a turn, however it goes on."""
    if not may_be_a_title(line):
        return False
    line.accept(ROUND)
    label = line.peek(LABEL)
    return not (label and (line.peek(r"seat\s*[0-9]") or folded(label[1].strip(' "')) in seats))


def _scanner(line: str) -> Scanner:
    """Over enough of a line to tell its kind."""
    return Scanner(line.lstrip()[:200], 0)


def _check_size(first_line: int, line: int, size: int) -> None:
    if size > MAX_RECORD_BYTES + len(b"\n") or line - first_line >= _MOST_LINES:
        limits = f"{MAX_RECORD_BYTES >> 20} MiB or {_MOST_LINES:,} lines"
        raise TooLarge(f"The text from line {first_line} is longer than a record may be: {limits}.")


def _brackets_opened(line: bytes) -> int:
    marks = structure_of(line)
    return marks.count(b"{") + marks.count(b"[") - marks.count(b"}") - marks.count(b"]")


def _lines(stream: IO[bytes], first_line: int) -> Iterator[tuple[int, bytes]]:
    try:
        for number, line in enumerate(text_lines(stream, MAX_RECORD_BYTES + 2), first_line):
            yield number, line.encode()
    except EOFError:
        raise BadJson("The gzip file is cut off: it ends too early.") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadJson(f"The gzip file is damaged: {error}.") from None
