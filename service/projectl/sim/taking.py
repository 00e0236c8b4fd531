"""The actions on cards: take, blind take and Recycle."""

from .bits import bit_count
from .compiler import inline, kernel
from .layout import (
    BLACK_LIMIT,
    CARD,
    COLUMNS,
    FACE_UP,
    FREE,
    IMMEDIATE,
    LAST_ROUNDS,
    LINE_CLEAR,
    LOCKS,
    MAY_TAKE_BLACK,
    MODE,
    OPPONENT_SUPPLY,
    PHASE,
    PICKED,
    PUZZLE_COUNT,
    SOLO,
    WHITE_MARKER,
    Position,
    puzzle_at,
)
from .market import check_end, draw, put_under, refill
from .stages import pick, picked_at
from .tables import CARD_RECESS, FIRST_BLACK, NO_CARD, ROW_SLOTS, SLOT_COUNT


@inline
def slots_open_to(position: Position, seat: int) -> tuple[int, int]:
    """The range of slots that the seat takes from. Only a seat whose range starts at 0 may use the decks."""
    count = SLOT_COUNT[position[MODE]]
    if position[MODE] != LINE_CLEAR:
        return 0, count
    return (0, count >> 1) if seat == position[WHITE_MARKER] else (count >> 1, count)


@inline
def filled_slots(position: Position, row: int) -> int:
    """A bit for each slot of the white (0) or black (1) row that holds a card."""
    slots, filled = ROW_SLOTS[position[MODE]], 0
    for slot in range(slots):
        filled |= (position[FACE_UP + row * slots + slot] != NO_CARD) << slot
    return filled


@inline
def take(position: Position, player: int, slot: int) -> None:
    _receive(position, player, position[FACE_UP + slot])
    if position[MODE] == SOLO and position[LOCKS + slot % COLUMNS]:
        position[LOCKS + slot % COLUMNS] -= 1
        position[OPPONENT_SUPPLY] += 1
    position[FACE_UP + slot] = NO_CARD
    refill(position, IMMEDIATE)


@inline
def take_blind(position: Position, player: int, deck: int) -> None:
    _receive(position, player, draw(position, deck))
    check_end(position)


@inline
def pick_in_slot_order(position: Position, row: int) -> None:
    filled = filled_slots(position, row)
    for slot in range(ROW_SLOTS[position[MODE]]):
        if filled >> slot & 1:
            pick(position, slot)


@kernel
def recycle(position: Position, row: int) -> None:
    """Put the row's cards under its deck in the order of the queue, and deal as many from slot 0."""
    slots, count = ROW_SLOTS[position[MODE]], bit_count(position[PICKED])
    first = FACE_UP + row * slots
    for place in range(count):
        put_under(position, row, position[first + picked_at(position, place)])
    for slot in range(max(slots, count)):
        position[first + slot] = draw(position, row) if slot < count else NO_CARD


@inline
def _receive(position: Position, player: int, card: int) -> None:
    if position[PHASE] == LAST_ROUNDS and card >= FIRST_BLACK and position[BLACK_LIMIT] and position[MODE] != SOLO:
        position[player + MAY_TAKE_BLACK] = False
    puzzle = puzzle_at(player, position[player + PUZZLE_COUNT])
    position[puzzle + CARD], position[puzzle + FREE] = card, CARD_RECESS[card]
    position[player + PUZZLE_COUNT] += 1
