"""What a seat can know, as a flat int16 array for a network. A change to it needs a new OBSERVATION_VERSION."""

from itertools import pairwise

import numpy as np

from . import layout as field
from .bags import count_of
from .bits import bit_count
from .compiler import inline, kernel, njit
from .layout import MAX_PUZZLES, MAX_SLOTS, Position, deck_at, player_at, puzzle_at
from .market import card_in_deck
from .scoring import score
from .stages import picked_at
from .tables import (
    CARD_BITS,
    CARD_COUNT,
    CARD_POINTS,
    CARD_RECESS,
    CARD_REWARD,
    CELL_COUNT,
    FIRST_BLACK,
    SHAPE_COUNT,
    Table,
)

OBSERVATION_VERSION = 1

_FACE_SIZE = CELL_COUNT + 2 + SHAPE_COUNT
_PUZZLE_SIZE = _FACE_SIZE + SHAPE_COUNT
_STATUS_SIZE = 9
_SEAT_SIZE = _STATUS_SIZE + SHAPE_COUNT + MAX_PUZZLES * _PUZZLE_SIZE

_SETUP = 0
_TURN = _SETUP + field.PHASE
_PICKS = _TURN + 5
_MARKERS = _PICKS + MAX_PUZZLES
_OPPONENT = _MARKERS + 3
_DECKS = _OPPONENT + field.COLUMNS + 2
_RESERVE = _DECKS + 5
_FACE_UP = _RESERVE + SHAPE_COUNT
_NEVER_SEEN = _FACE_UP + MAX_SLOTS * _FACE_SIZE
_RECYCLED = _NEVER_SEEN + CARD_COUNT
_SEATS = _RECYCLED + CARD_COUNT

# Numba tests each index for being negative, which keeps a loop from using vector instructions. This mask spares that.
_UNSIGNED = 0xFFFF

_BITS_OF_BYTE = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int16)
_FACES = np.zeros((CARD_BITS + 1, _FACE_SIZE), np.int16)
_FACES[:, :CELL_COUNT] = CARD_RECESS[:, None] >> np.arange(CELL_COUNT) & 1
_FACES[:, CELL_COUNT] = CARD_POINTS
_FACES[FIRST_BLACK:, CELL_COUNT + 1] = 1
_FACES[1:, CELL_COUNT + 2 :] = CARD_REWARD[1:, None] == np.arange(SHAPE_COUNT)


def observation_size(players: int) -> int:
    return _SEATS + players * _SEAT_SIZE


def observation_parts(players: int) -> dict[str, slice]:
    """Where each part lies in an observation."""
    starts = {
        "setup": _SETUP,
        "turn": _TURN,
        "picks": _PICKS,
        "markers": _MARKERS,
        "opponent": _OPPONENT,
        "decks": _DECKS,
        "reserve": _RESERVE,
        "face_up": _FACE_UP,
        "never_seen": _NEVER_SEEN,
        "recycled": _RECYCLED,
        "seats": _SEATS,
    }
    bounds = pairwise([*starts.values(), observation_size(players)])
    return {name: slice(*bound) for name, bound in zip(starts, bounds, strict=True)}


@njit
def observe(position: Position, seat: int) -> Table:
    out = np.empty(_SEATS + position[field.PLAYERS] * _SEAT_SIZE, np.int16)
    write_observation(position, seat, out)
    return out


@kernel
def write_observation(position: Position, seat: int, out: Table) -> None:
    """Write the seat's observation to an int16 array of `observation_size`. Seats count from the observer."""
    for each in range(_FACE_UP):
        out[each] = 0
    for each in range(_RECYCLED, _SEATS):
        out[each] = 0
    for option in range(field.PHASE):
        out[_SETUP + option] = position[option]
    _write_turn(position, seat, out)
    _write_decks(position, out)
    _write_bag(out, _RESERVE, position[field.RESERVE])
    for slot in range(MAX_SLOTS):
        _write_face(out, _FACE_UP + slot * _FACE_SIZE, position[field.FACE_UP + slot])
    players = position[field.PLAYERS]
    for later in range(players):
        _write_seat(position, seat + later - players * (seat + later >= players), out, _SEATS + later * _SEAT_SIZE)


@inline
def _write_turn(position: Position, seat: int, out: Table) -> None:
    out[_TURN], out[_TURN + 1] = position[field.PHASE], position[field.ROUND]
    out[_TURN + 2], out[_TURN + 3] = position[field.LAST_ROUND], position[field.STAGE]
    out[_TURN + 4] = position[field.RECYCLED_ROW]
    for place in range(bit_count(position[field.PICKED])):
        out[_PICKS + picked_at(position, place)] = place + 1
    if position[field.MODE] == field.LINE_CLEAR:
        out[_MARKERS] = (position[field.WHITE_MARKER] - seat) % position[field.PLAYERS]
        out[_MARKERS + 1] = (position[field.BLACK_MARKER] - seat) % position[field.PLAYERS]
        out[_MARKERS + 2] = position[field.TURNS_LEFT]
    for column in range(field.COLUMNS):
        out[_OPPONENT + column] = position[field.LOCKS + column]
    out[_OPPONENT + field.COLUMNS] = position[field.OPPONENT_SUPPLY]
    out[_OPPONENT + field.COLUMNS + 1] = position[field.OPPONENT_POINTS]


@inline
def _write_decks(position: Position, out: Table) -> None:
    for deck in range(2):
        size, unseen = position[deck_at(deck) + field.DECK_SIZE], position[deck_at(deck) + field.UNSEEN]
        out[_DECKS + deck], out[_DECKS + 2 + deck] = size, unseen
        for depth in range(unseen, size):
            out[_RECYCLED + min(card_in_deck(position, deck, depth), CARD_COUNT) - 1] = depth + 1
    # The colours in solo's deck are public: its whites lie on top.
    for depth in range(position[deck_at(0) + field.UNSEEN] if position[field.MODE] == field.SOLO else 0):
        out[_DECKS + 4] += card_in_deck(position, 0, depth) < FIRST_BLACK
    _write_bits(out, _NEVER_SEEN, position[field.NEVER_SEEN] >> 1, CARD_COUNT)


@inline
def _write_seat(position: Position, seat: int, out: Table, at: int) -> None:
    player = player_at(seat)
    out[at], out[at + 1] = position[field.TO_ACT] >> seat & 1, position[player + field.OUT]
    out[at + 2], out[at + 3] = position[player + field.ACTIONS_LEFT], position[player + field.MASTER_USED]
    out[at + 4], out[at + 5] = position[player + field.MAY_TAKE_BLACK], position[player + field.POINTS]
    out[at + 6], out[at + 7] = bit_count(position[player + field.COMPLETED]), position[player + field.TOUCHES]
    out[at + 8] = score(position, seat)
    _write_bag(out, at + _STATUS_SIZE, position[player + field.SUPPLY])
    for slot in range(MAX_PUZZLES):
        puzzle, first = puzzle_at(player, slot), at + _STATUS_SIZE + SHAPE_COUNT + slot * _PUZZLE_SIZE
        _write_face(out, first, position[puzzle + field.CARD])
        _write_bits(out, first, position[puzzle + field.FREE], CELL_COUNT)
        _write_bag(out, first + _FACE_SIZE, position[puzzle + field.PLACED])


@inline
def _write_face(out: Table, at: int, card: int) -> None:
    for each in range(_FACE_SIZE):
        out[(at & _UNSIGNED) + each] = _FACES[card & CARD_BITS, each]


@inline
def _write_bits(out: Table, at: int, bits: int, count: int) -> None:
    for byte in range(count + 7 >> 3):
        for each in range(min(8, count - 8 * byte)):
            out[(at & _UNSIGNED) + 8 * byte + each] = _BITS_OF_BYTE[bits >> 8 * byte & 255, each]


@inline
def _write_bag(out: Table, at: int, bag: int) -> None:
    for shape in range(SHAPE_COUNT):
        out[(at & _UNSIGNED) + shape] = count_of(bag, shape)
