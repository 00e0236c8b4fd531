"""The functions that work both in Python, where they check their arguments, and in `@njit` code, where they do not."""

import hashlib
from typing import Any

import numpy as np

from . import chance, legality, observation, referee, scoring, turns
from .actions import ACTION_COUNT, RESIGN, TIMEOUT
from .chance import Rng
from .compiler import compiled_as, inline, njit
from .layout import BETWEEN_ACTIONS, OUT, OVER, PHASE, STAGE, Indices, Position, player_at
from .tables import Table
from .validation import check_position, check_whole


@compiled_as(legality.legal)
def legal(position: Position, seat: int) -> Indices:
    """The seat's legal indices, in Python sorted. There are none exactly when it is not the seat's move."""
    indices = legality.legal(position, _seat_in(position, seat))
    indices.sort()
    return indices


@compiled_as(referee.step)
def step(position: Position, seat: int, index: int) -> None:
    """Play one step in place. From Python an illegal one raises `ValueError`, and changes nothing."""
    seat = _seat_in(position, seat)
    if not (isinstance(index, int | np.integer) and index in (RESIGN, TIMEOUT)):
        index = check_whole("index", index, 0, ACTION_COUNT - 1)
    if not step_if_legal(position, seat, int(index)):
        if is_over(position):
            raise ValueError("The game is over, so no step is legal.")
        if not len(legal(position, seat)):
            raise ValueError(f"It is not seat {seat}'s move, but seat {next_seat(position)}'s.")
        raise ValueError(f"Index {index} is not legal for seat {seat} now. Choose one of legal(position, seat).")


@compiled_as(turns.is_over)
def is_over(position: Position) -> bool:
    check_position(position)
    return bool(position[PHASE] == OVER)


@compiled_as(turns.next_seat)
def next_seat(position: Position) -> int:
    """The first seat that has a legal step, or -1 once the game is over."""
    check_position(position)
    return _next_seat(position)


@inline
def _in_action(position: Position) -> bool:
    return bool(position[STAGE] != BETWEEN_ACTIONS)


@compiled_as(_in_action)
def in_action(position: Position) -> bool:
    """Whether an action of several steps has begun, and needs more."""
    check_position(position)
    return bool(position[STAGE] != BETWEEN_ACTIONS)


@compiled_as(scoring.scores)
def scores(position: Position) -> Table:
    """Each seat's score if the game ended now."""
    check_position(position)
    return scoring.scores(position)


@compiled_as(scoring.ranks)
def ranks(position: Position) -> Table:
    """Each seat's rank if the game ended now. Winners have 1."""
    check_position(position)
    return scoring.ranks(position)


@compiled_as(observation.observe)
def observe(position: Position, seat: int) -> Table:
    """What the seat can know, as a flat int16 array. It holds nothing that the public view lacks."""
    return observation.observe(position, _seat_in(position, seat))


@compiled_as(chance.new_rng)
def new_rng(seed: int | str) -> Rng:
    """A generator for `redeal`, `random_below` and the policies. In compiled code the seed must be an integer."""
    return chance.new_rng(as_seed(seed))


@compiled_as(chance.redeal)
def redeal(position: Position, rng: Rng) -> None:
    """Deal the unseen cards anew, in place, from all the cards that nobody has seen."""
    check_position(position)
    if type(rng) is not np.ndarray or rng.dtype != np.uint64 or rng.shape != (1,) or not rng.flags.carray:
        raise TypeError("rng must be a generator from new_rng.")
    _redeal(position, rng)


def as_seed(seed: Any) -> int:
    """An int64 for any seed that the engine takes. One that is an int64 already stays as it is."""
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer | str):
        raise TypeError(f"seed must be a whole number or a string, not a {type(seed).__name__}.")
    if not isinstance(seed, str) and -(1 << 63) <= int(seed) < 1 << 63:
        return int(seed)
    text = seed if isinstance(seed, str) else hex(seed)
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:8], signed=True)


def _seat_in(position: Position, seat: int) -> int:
    return check_whole("seat", seat, 0, check_position(position) - 1)


@njit
def step_if_legal(position: Position, seat: int, index: int) -> bool:
    allowed = legality.is_legal(position, seat, index, legality.new_indices())
    if index < 0 and not _in_action(position) and not turns.is_over(position):
        allowed = turns.may_step(position, seat) if index == TIMEOUT else not position[player_at(seat) + OUT]
    if allowed:
        referee.step(position, seat, index)
    return allowed


@njit
def _next_seat(position: Position) -> int:
    return turns.next_seat(position)


@njit
def _redeal(position: Position, rng: Rng) -> None:
    chance.redeal(position, rng)
