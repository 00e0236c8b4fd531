"""Checking an array from Python before a kernel, which checks no index, may have it.

A position that passes may be nonsense as a game, but no legal step from it leads outside the array or a table.
"""

from operator import index as as_integer
from typing import Any

import numpy as np

from ..engine import CARDS
from ..engine.lowlevel import MAX_PLAYERS, MODES, OPTIONS, quoted
from . import layout as field
from .compiler import njit
from .layout import MAX_PUZZLES, SEAT_FIELDS, SEATS, Position, empty_position
from .placing import next_reward_offer
from .tables import ALL_CELLS, MODE_NAMES, Table

_ANY = (1 << 63) - 1
_SIZES = {SEATS + players * SEAT_FIELDS: players for players in range(1, MAX_PLAYERS + 1)}


def _limits(players: int) -> tuple[Table, Table]:
    """The least and the greatest value of each field. One that is not named here is 0 or 1."""
    rounds, cards = OPTIONS["max_rounds"].maximum, (2 << len(CARDS)) - 1
    low, high = empty_position(players), empty_position(players) + 1
    modes = [number for number, name in enumerate(MODE_NAMES) if players in MODES[name].seats]
    low[[field.PLAYERS, field.MODE, field.TURNS_LEFT]] = players, min(modes), -1
    high[[field.PLAYERS, field.MODE, field.TURNS_LEFT]] = players, max(modes), players
    high[[field.UPGRADE_RULE, field.REFILL, field.TOUCH_SOURCE]] = field.NEXT, field.END_OF_ROUND, field.NO_TOUCHES
    high[[field.MAX_ROUNDS, field.ROUND, field.LAST_ROUND]] = rounds
    high[[field.PHASE, field.STAGE, field.TO_ACT]] = field.OVER, field.ORDERING, (1 << players) - 1
    high[[field.ACTOR, field.WHITE_MARKER, field.BLACK_MARKER]] = players - 1
    high[[field.PICKED, field.QUEUE, field.RESERVE]] = 15, 255, _ANY
    high[field.BORROWED : field.BORROWED + MAX_PUZZLES] = _ANY
    high[field.LOCKS : field.OPPONENT_POINTS + 1] = 999
    high[[field.OPPONENT_CARDS, field.NEVER_SEEN]] = cards
    high[field.FACE_UP : field.DECKS] = len(CARDS)
    decks = high[field.DECKS : SEATS].reshape(2, -1)
    decks[:, : field.DECK_CARDS], decks[:, field.DECK_CARDS :] = field.MAX_DECK_SIZE, _ANY
    seats = high[SEATS:].reshape(players, -1)
    seats[:, [field.SUPPLY, field.COMPLETED, field.POINTS, field.TOUCHES]] = _ANY, cards, 999, 999
    seats[:, [field.ACTIONS_LEFT, field.PUZZLE_COUNT]] = field.ACTIONS_PER_TURN, MAX_PUZZLES
    seats[:, field.PUZZLES :] = [len(CARDS), ALL_CELLS, _ANY] * MAX_PUZZLES
    return low, high


_LIMITS = {size: _limits(players) for size, players in _SIZES.items()}


def check_position(position: Any) -> int:
    """The number of seats. Raises `TypeError` or `ValueError` for anything but a sound position."""
    if type(position) is not np.ndarray or position.dtype != np.int64 or position.ndim != 1:
        raise TypeError(f"A position is a flat int64 array from from_state, not {_described(position)}.")
    if len(position) not in _SIZES:
        raise ValueError(f"No position has {len(position)} numbers. Get one from from_state.")
    if not position.flags.carray:
        raise ValueError("A position must be contiguous and writable. Pass position.copy().")
    if (fault := _first_fault(position, *_LIMITS[len(position)])) >= 0:
        raise ValueError(f"This is not a position: field {fault} cannot be {position[fault]}.")
    return _SIZES[len(position)]


def check_whole(name: str, value: Any, low: int, high: int) -> int:
    """The value as an int from `low` to `high`. NumPy's integers pass, and booleans do not."""
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {_described(value)}.")
    if not low <= (number := as_integer(value)) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {quoted(number)}.")
    return number


def _described(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"a {type(value).__name__} of {value.dtype} with the shape {value.shape}"
    return f"a {type(value).__name__}"


@njit
def _first_fault(position: Position, low: Table, high: Table) -> int:
    for each in range(len(position)):
        if not low[each] <= position[each] <= high[each]:
            return each
    stage, actor = position[field.STAGE], position[field.ACTOR]
    if (position[field.MODE] == field.SOLO) != (position[field.PLAYERS] == 1):
        return field.MODE
    if stage == field.BETWEEN_ACTIONS:
        return field.PICKED if position[field.PICKED] or position[field.QUEUE] else -1
    if not position[field.TO_ACT] >> actor & 1:
        return field.ACTOR
    if stage == field.ORDERING and position[field.MODE] == field.SOLO:
        return field.STAGE
    if stage == field.CHOOSING_REWARD and not next_reward_offer(position, field.player_at(actor)):
        return field.STAGE
    return -1
