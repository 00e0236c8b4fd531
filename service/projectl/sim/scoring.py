"""Scores and ranks."""

import numpy as np

from .bags import size_of
from .bits import bit_count
from .compiler import inline, kernel, njit
from .layout import (
    CARD,
    COMPLETED,
    MAX_PUZZLES,
    MODE,
    OPPONENT_POINTS,
    OUT,
    PLAYERS,
    POINTS,
    SOLO,
    SUPPLY,
    TOUCHES,
    UNFINISHED_PENALTY,
    Position,
    player_at,
    puzzle_at,
)
from .tables import CARD_POINTS, Table


@inline
def score(position: Position, seat: int) -> int:
    """The seat's score if the game ended now."""
    player, unfinished = player_at(seat), 0
    for slot in range(MAX_PUZZLES):
        unfinished += CARD_POINTS[position[puzzle_at(player, slot) + CARD]]
    return int(position[player + POINTS] - unfinished * position[UNFINISHED_PENALTY] - position[player + TOUCHES])


@njit
def scores(position: Position) -> Table:
    totals = np.empty(position[PLAYERS], np.int64)
    for seat in range(len(totals)):
        totals[seat] = score(position, seat)
    return totals


@kernel
def margin(position: Position, seat: int) -> int:
    """The seat's score less the best of its rivals', those who left included. In solo the rival is the opponent."""
    best = position[OPPONENT_POINTS] if position[MODE] == SOLO else -1000
    for other in range(position[PLAYERS]):
        if other != seat:
            best = max(best, score(position, other))
    return int(score(position, seat) - best)


@kernel
def rank(position: Position, seat: int) -> int:
    """The seat's rank if the game ended now. Winners have 1."""
    if position[MODE] == SOLO:
        return 2 if position[player_at(seat) + OUT] or position[OPPONENT_POINTS] >= score(position, seat) else 1
    merit, place = _merit(position, seat), 1
    for other in range(position[PLAYERS]):
        place += _merit(position, other) > merit
    return place


@njit
def ranks(position: Position) -> Table:
    places = np.empty(position[PLAYERS], np.int64)
    for seat in range(len(places)):
        places[seat] = rank(position, seat)
    return places


@kernel
def _merit(position: Position, seat: int) -> int:
    """Staying in the game counts first, then the score, the completed puzzles and the pieces."""
    player = player_at(seat)
    staying, puzzles = 1 - position[player + OUT], bit_count(position[player + COMPLETED])
    return int(((staying << 16) + score(position, seat) << 32) + (puzzles << 16) + size_of(position[player + SUPPLY]))
