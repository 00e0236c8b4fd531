"""One line of the notation, read from left to right, and the quoting of free text within it.

A line that a wrapped comment continues counts as one, with its line breaks in it.
"""

import re
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from ...compute.pacing import paced
from ...engine import Malformed
from ...engine.lowlevel import quoted
from ..format import NotationError
from ..normal_forms import normalize

# What a word processor or another keyboard makes of a character. Each maps to one, so the columns stay in place.
_PLAIN = str.maketrans(
    {chr(ord(char) + 0xFEE0): char.lower() for char in map(chr, range(0x21, 0x7F))}
    | dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", " ")
)
_SPACES = re.compile(r"\s*")
_ESCAPE = re.compile(r"\\(?:[uU]([0-9a-fA-F]{4})|([nN])|([^\w\s]))")
_MAY_NEED_ESCAPING = re.compile(r"[^\w !#-\[\]^`{|~]|(?<!\S) | (?!\S)")
_JOINER = "\u200d"  # It holds an emoji together.

_compiled = cache(re.compile)


class Scanner:
    """Patterns are matched against the line in lower case and plain punctuation, and skip the spaces before them."""

    def __init__(self, text: str, number: int) -> None:
        self.number = number
        self._text = text
        self._plain = text.translate(_PLAIN)
        self._move_to(0)

    def peek(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self._plain, self.at)

    def accept(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self._move_to(found.end())
        return found

    def expect(self, pattern: str, wanted: str) -> re.Match[str]:
        if found := self.accept(pattern):
            return found
        raise self.unexpected(wanted)

    @property
    def is_done(self) -> bool:
        """Whether only a remark, or nothing, is left."""
        return self._plain[self.at : self.at + 1] in ("", "#")

    def splits_a_word(self, at: int) -> bool:
        return self._plain[at - 1 : at].isalpha() and self._plain[at : at + 1].isalpha()

    def parts(self) -> Iterable[int]:
        """Where each part of a list starts, as the caller reads them. It is paced: a line may hold thousands."""
        return paced(iter(lambda: None if self.is_done else self.at, None))

    def expect_end(self, wanted: str = "the end of the line") -> None:
        if not self.is_done:
            raise self.unexpected(wanted)

    def text(self, bare: str, wanted: str) -> str:
        """Free text: in quotes, or else as far as the pattern `bare` goes."""
        if mark := self.peek("[\"']"):
            return self.enclosed(mark[0])
        found = self.expect(bare, wanted)
        return " ".join(self._text[found.start() : found.end()].split())

    def rest(self) -> str:
        return " ".join(self._text[self.at :].split())

    def enclosed(self, closer: str) -> str:
        """The text between the mark that is next and its `closer`."""
        found = self.accept(rf".((?:[^\\{closer}]|\\.)*+){closer}")
        if not found:
            raise self.error(f"This {self._plain[self.at]} is not closed. End the text with {closer}.")
        return _ESCAPE.sub(_unescape, " ".join(self._text[found.start(1) : found.end(1)].split()))

    def error(self, detail: str, at: int | None = None) -> NotationError:
        before = self._text[: self.at if at is None else at]
        return NotationError(detail, self.number + before.count("\n"), len(before.rpartition("\n")[2]) + 1)

    def unexpected(self, wanted: str) -> NotationError:
        """It names the whole word, of which a keyword may have matched the start."""
        start = self.at
        while self.splits_a_word(start):
            start -= 1
        word = re.match(r"\w+|.", self._text[start : start + 30])
        return self.error(f"Expected {wanted}, but found {quoted(word[0]) if word else 'the end of the line'}.", start)

    @contextmanager
    def checking(self, at: int) -> Iterator[None]:
        """Turn a `Malformed` into an error at that place in the line."""
        try:
            yield
        except Malformed as fault:
            raise self.error(fault.detail, at) from None

    def _move_to(self, position: int) -> None:
        spaces = _SPACES.match(self._plain, position)
        self.at = spaces.end() if spaces else position


def folded(name: str) -> str:
    """A name in the form in which two spellings of it are equal."""
    return " ".join(normalize("NFC", name).translate(_PLAIN).casefold().split())


def enclose(text: str, opener: str, closer: str) -> str:
    """The text between two marks, escaped so that `Scanner.enclosed` gives it back exactly."""
    return opener + _MAY_NEED_ESCAPING.sub(lambda found: _escape(found[0], closer), text) + closer


def _escape(char: str, closer: str) -> str:
    if char.translate(_PLAIN) in ("\\", closer):
        return "\\" + char
    if char == "\n":
        return "\\n"
    is_visible = char == _JOINER or char > "\uffff" or (char.isprintable() and char != " ")
    return char if is_visible else f"\\u{ord(char):04x}"


def _unescape(found: re.Match[str]) -> str:
    code, newline, mark = found.groups()
    return chr(int(code, 16)) if code else "\n" if newline else mark
