"""The puzzle cards. Their faces are Boardcubator's design."""

from functools import cache
from typing import NamedTuple

from .shapes import mask_of

COLORS = ("white", "black")

# Id, points, reward, then the five rows of the grid, where "." is the recess.
_FACES = """
W01 2 2  ##### #...# ##.## ##.## #####
W02 2 3L ##### #.### #..## #...# #.###
W03 2 3I ##### #..## #..## #...# #####
W04 2 4S ##### ##.## ##..# #...# ##..#
W05 2 4I ##### #.### #...# #...# ##..#
W06 2 4L ##### ##.## #...# #...# ##.##
W07 2 4O ##### ##### ....# #.... #####
W08 2 4T ##### ..### ....# ##..# #####
W09 1 1  ##### ##### ##.## ##.## #####
W10 1 2  ##### ##.## ##.## ##.## #####
W11 1 2  ##### ##### ###.# ##..# #####
W12 1 2  ##### ##### #...# ##.## #####
W13 1 3L ##### #..## ##..# ###.# #####
W14 1 3L ##### ##### #.#.# #...# #####
W15 1 3I ##### ##### ..... ##### #####
W16 1 3I ##### ##### #..## #...# #####
W17 1 4S ##### ##### #..## ....# #####
W18 1 4I ##### #.### #.#.# #...# #####
W19 1 4L ##### #.### #..## #...# #####
W20 1 4O ##### #.### #.### #.### #...#
W21 1 4T ##### ###.# #...# #..## #####
W22 0 2  ##### ##### ##.## ##.## #####
W23 0 2  ##### ##### ##.## ##.## #####
W24 0 3L ##### ##### #.### #..## #####
W25 0 3L ##### ##.## ##.## ##.## #####
W26 0 3I ##### ##### #..## ##.## #####
W27 0 3I ##### ##### #...# ##### #####
W28 0 4S ##### ##### #..## ##..# #####
W29 0 4I ##### #.### #.### #.### #.###
W30 0 4L ##### #.### #.### #..## #####
W31 0 4O ##### ##### #..## #..## #####
W32 0 4T ##### ##### ##.## #...# #####
B01 5 1  ##..# ....# #.... #.... #..##
B02 5 1  ##### ....# #.... #.... ....#
B03 5 1  ##### ##.## ..... ..... .....
B04 5 1  ##### #.... #.... ....# ....#
B05 5 1  ##### #...# ..... ..... #...#
B06 4 1  ##.## ##..# #...# #...# #...#
B07 4 2  ##### #.### #...# #...# .....
B08 4 2  ##### ###.# ##..# ....# .....
B09 4 3L ##### ##### #...# ..... .....
B10 4 3L ##.## #..## #..## #...# .....
B11 4 3I ##### ####. ..... ..... ##...
B12 4 3I ##### ###.. ##... #.... .....
B13 3 2  ##### ##### ##### ...## .....
B14 3 3L ##### ##### #..## ...## ....#
B15 3 3I ##### #.### #..## #...# #...#
B16 3 4S ##### .#### ..### ...## ....#
B17 3 4I ##### #..## #...# #...# #..##
B18 3 4L ##### #..## #..## #...# #...#
B19 3 4O ##.## #..## #..## #...# #...#
B20 3 4T ##### ##..# #...# #...# #...#
"""

# Six players need four more blacks than the base game has, so four of its cards are used twice.
_SECOND_COPIES = {"B21": "B05", "B22": "B10", "B23": "B15", "B24": "B20"}
_PLAYERS_WITH_COPIES = 6


class Card(NamedTuple):
    """The face of a puzzle. `recess` is a mask of cells."""

    id: str
    color: str
    points: int
    reward: str
    grid: tuple[str, ...]
    recess: int


def _read_face(line: str) -> Card:
    card, points, reward, *grid = line.split()
    recess = mask_of((r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == ".")
    return Card(card, "white" if card[0] == "W" else "black", int(points), reward, tuple(grid), recess)


CARDS = {card.id: card for card in map(_read_face, _FACES.strip().splitlines())}
CARDS |= {copy: CARDS[original]._replace(id=copy) for copy, original in _SECOND_COPIES.items()}


@cache
def box(color: str, players: int) -> tuple[str, ...]:
    """Every card of a colour that a game of this size may draw."""
    return tuple(
        card.id
        for card in CARDS.values()
        if card.color == color and (players == _PLAYERS_WITH_COPIES or card.id not in _SECOND_COPIES)
    )
