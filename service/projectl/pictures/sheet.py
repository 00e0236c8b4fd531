"""The sheet that a typist works from: every card with its id, and the names of the pieces and the cells."""

from collections.abc import Iterator
from math import ceil

from ..engine import CARDS, SHAPES
from ..engine.lowlevel import COLORS, SIDE
from .art import CARD_HEIGHT, card_art, panel, piece_art
from .layout import WIDTH
from .scene import Group, Scene, Text
from .theme import INK, LINE, MUTED, PAGE, PANEL

_COLUMNS = 8
_LEFT, _STEP_X, _STEP_Y = 18, 112, CARD_HEIGHT + 30
_LEGEND = 150


def sheet_scene() -> Scene:
    items, top = [*_legend()], _LEGEND
    for color in COLORS:
        cards = [card for card, face in CARDS.items() if face.color == color]
        for index, card in enumerate(cards):
            x, y = _LEFT + index % _COLUMNS * _STEP_X, top + index // _COLUMNS * _STEP_Y
            items += [card_art(card).at(x, y), Text(x + 50, y + CARD_HEIGHT + 18, card, 15, INK, True, "middle")]
        top += ceil(len(cards) / _COLUMNS) * _STEP_Y + 8
    return Scene(WIDTH, top, PAGE, items, "The cards, pieces and cells of Project L, with their names")


def _legend() -> Iterator[Group | Text]:
    for index, shape in enumerate(SHAPES):
        piece, middle = piece_art(shape), 54 + index * 82
        yield piece.at(middle - piece.width * 9, 62 - piece.height * 9, 18)
        yield Text(middle, 106, shape, 15, INK, bold=True, anchor="middle")
    for row in range(SIDE):
        for column, letter in enumerate("abcde"):
            x, y = 777 + column * 25, 12 + row * 25
            yield panel(24, 24, 3, PANEL, LINE).at(x, y)
            yield Text(x + 12, y + 16, f"{letter}{row + 1}", 11, MUTED, anchor="middle")
