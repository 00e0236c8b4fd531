"""The few shapes that a picture is made of, and the fitting of text without a font at hand."""

import re
import unicodedata
from typing import Literal, NamedTuple

from ..engine.lowlevel import printable

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""

_NOT_XML = re.compile("[\ufffe\uffff]")


class Blocks(NamedTuple):
    """Filled rectangles with round corners."""

    boxes: tuple[Box, ...]
    radius: float
    color: str


class Strokes(NamedTuple):
    """Lines with round ends and joins. A line of one point is a dot."""

    lines: tuple[tuple[Point, ...], ...]
    width: float
    color: str


class Text(NamedTuple):
    """One line, whose baseline is at `y`. A bitmap shows the `fallback` if no font can draw the `text`."""

    x: float
    y: float
    text: str
    size: float
    color: str
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    fallback: str = ""


class Group(NamedTuple):
    """Shapes in units of their own, within `width` and `height`. A bitmap draws each different group only once."""

    x: float
    y: float
    scale: float
    width: float
    height: float
    shapes: tuple["Shape", ...]

    def at(self, x: float, y: float, scale: float = 1) -> "Group":
        return self._replace(x=x, y=y, scale=scale)


Shape = Blocks | Strokes | Text | Group


class Scene(NamedTuple):
    """`title` and `description` hold in full what the picture may have to cut short."""

    width: int
    height: int
    background: str
    items: list[Group | Text]
    title: str
    description: str = ""


def group(width: float, height: float, *shapes: Shape) -> Group:
    return Group(0, 0, 1, width, height, shapes)


def one_line(text: str) -> str:
    """A user's text without line breaks, or characters that XML forbids or that would reorder its neighbours."""
    return _NOT_XML.sub("\ufffd", printable(" ".join(text.split())))


def text_width(text: str, size: float) -> float:
    """An estimate that holds for the widest of the usual fonts in bold."""
    return size * sum(map(_ems, text))


def shortened(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    return text[: _fitting(text, size, width - size)].rstrip() + "\u2026"


def wrapped(text: str, size: float, width: float, most_lines: int) -> list[str]:
    lines: list[str] = []
    while text and len(lines) < most_lines - 1:
        end = _fitting(text, size, width)
        if end < len(text) and " " in text[1 : end + 1]:
            end = text.rindex(" ", 0, end + 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, shortened(text, size, width)] if text else lines


def _fitting(text: str, size: float, width: float) -> int:
    """How many characters fit."""
    for count, char in enumerate(text):
        width -= size * _ems(char)
        if width < 0:
            return count
    return len(text)


def _ems(char: str) -> float:
    if char in " fijlrtI.,:;'!|()-":
        return 0.42
    if char in "mwMW@%" or (char > "\u052f" and unicodedata.east_asian_width(char) != "Na"):
        return 1.1
    return 0.82 if char.isupper() else 0.7
