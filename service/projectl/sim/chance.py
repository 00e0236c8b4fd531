"""A seeded generator for compiled code (SplitMix64), and dealing the unseen cards anew."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .bits import lowest_bit, scratch
from .compiler import inline, kernel, njit
from .layout import FACE_UP, MAX_SLOTS, NEVER_SEEN, UNSEEN, Position, deck_at
from .market import card_in_deck, set_card_in_deck
from .tables import FIRST_BLACK, NO_CARD, WHITE_CARDS

Rng = NDArray[Any]
"""A generator's state: an array of one uint64."""

_GAMMA, _FIRST_MIX, _SECOND_MIX = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)


@njit
def new_rng(seed: int) -> Rng:
    rng = np.empty(1, np.uint64)
    seed_rng(rng, seed, 0)
    return rng


@inline
def seed_rng(rng: Rng, seed: int, stream: int) -> None:
    """Start the generator on one of the seed's many independent streams."""
    rng[0] = seed
    rng[0] = _next(rng) + np.uint64(stream)
    rng[0] = _next(rng)


@inline
def random_below(rng: Rng, bound: int) -> int:
    """A number from 0 to `bound - 1`, where `bound` is less than 2**31."""
    return int(np.int64(_next(rng) >> np.uint64(32)) * bound >> 32)


@inline
def random_float(rng: Rng) -> float:
    """A number from 0 up to, but not including, 1."""
    return float(np.int64(_next(rng) >> np.uint64(11)) * 2.0**-53)


@kernel
def redeal(position: Position, rng: Rng) -> None:
    """Replace the decks' unseen cards by a draw from all that nobody has seen, those that left the game included.

    The result depends only on the generator and on what the public view shows.
    """
    _redeal_color(position, rng, False, 0)
    _redeal_color(position, rng, True, 0)


@kernel
def new_deal(position: Position, rng: Rng) -> None:
    """Turn the first position of a game into that of another: `redeal`, with the face-up cards too."""
    for slot in range(MAX_SLOTS):
        position[NEVER_SEEN] |= 1 << position[FACE_UP + slot] & ~(1 << NO_CARD)
    _redeal_color(position, rng, False, MAX_SLOTS)
    _redeal_color(position, rng, True, MAX_SLOTS)


@kernel
def _redeal_color(position: Position, rng: Rng, black: bool, slots: int) -> None:
    pool, size = scratch(64), 0
    cards = position[NEVER_SEEN] & (~WHITE_CARDS if black else WHITE_CARDS)
    while cards:
        pool[size] = lowest_bit(cards)
        size += 1
        cards &= cards - 1
    for slot in range(slots):
        if size and position[FACE_UP + slot] != NO_CARD and (position[FACE_UP + slot] >= FIRST_BLACK) == black:
            position[FACE_UP + slot] = _remove_any(pool, size, rng)
            position[NEVER_SEEN] ^= 1 << position[FACE_UP + slot]
            size -= 1
    for deck in range(2):
        for depth in range(position[deck_at(deck) + UNSEEN]):
            if size and (card_in_deck(position, deck, depth) >= FIRST_BLACK) == black:
                set_card_in_deck(position, deck, depth, _remove_any(pool, size, rng))
                size -= 1


@inline
def _remove_any(pool: NDArray[Any], size: int, rng: Rng) -> int:
    chosen = random_below(rng, size)
    card, pool[chosen] = pool[chosen], pool[size - 1]
    return int(card)


@inline
def _next(rng: Rng) -> Any:
    rng[0] += _GAMMA
    bits = (rng[0] ^ rng[0] >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    return bits ^ bits >> np.uint64(31)
