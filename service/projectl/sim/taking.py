"""The actions on cards: take, blind take and Recycle."""

from .actions import MAX_ROW
from .compiler import inline
from .layout import (
    BLACK_LIMIT,
    CARD,
    COLUMNS,
    FACE_UP,
    FREE,
    LAST_ROUNDS,
    LINE_CLEAR,
    LOCKS,
    MAY_TAKE_BLACK,
    MODE,
    OPPONENT_SUPPLY,
    PHASE,
    PUZZLE_COUNT,
    SOLO,
    WHITE_MARKER,
    Position,
    puzzle_at,
)
from .market import check_end, draw, filled_slots, put_under, vacate
from .tables import CARD_BITS, CARD_RECESS, FIRST_BLACK, NO_CARD, ROW_SLOTS, SLOT_COUNT

IN_SLOT_ORDER = 0b11_10_01_00


@inline
def slots_open_to(position: Position, seat: int) -> tuple[int, int]:
    """The range of slots that the seat takes from. Only a seat whose range starts at 0 may use the decks."""
    count = SLOT_COUNT[position[MODE]]
    if position[MODE] != LINE_CLEAR:
        return 0, count
    return (0, count >> 1) if seat == position[WHITE_MARKER] else (count >> 1, count)


@inline
def filled_in_row(position: Position, row: int) -> int:
    """A bit for each slot of the white (0) or black (1) row that holds a card."""
    slots = ROW_SLOTS[position[MODE]]
    return int(filled_slots(position) >> row * slots & (1 << slots) - 1)


@inline
def take(position: Position, player: int, slot: int) -> None:
    _receive(position, player, position[FACE_UP + slot])
    if position[MODE] == SOLO and position[LOCKS + slot % COLUMNS]:
        position[LOCKS + slot % COLUMNS] -= 1
        position[OPPONENT_SUPPLY] += 1
    vacate(position, slot)


@inline
def take_blind(position: Position, player: int, deck: int) -> None:
    _receive(position, player, draw(position, deck, 1))
    check_end(position)


@inline
def recycle(position: Position, row: int, order: int) -> None:
    """Put the row's cards under its deck in the order of a queue of slots, and deal as many from slot 0."""
    slots = ROW_SLOTS[position[MODE]]
    first, cards, count = FACE_UP + (row * slots & 7), 0, 0
    for place in range(MAX_ROW):
        # A short queue ends in zeros, and slot 0 is empty by then.
        slot = order >> 2 * place & 3
        card = position[first + slot] if slot < slots else NO_CARD
        position[first + slot] -= card
        cards |= card << 8 * count
        count += card != NO_CARD
    put_under(position, row, cards, count)
    cards = draw(position, row, count)
    for slot in range(MAX_ROW):
        position[first + slot] |= cards >> 8 * slot & CARD_BITS


@inline
def _receive(position: Position, player: int, card: int) -> None:
    if position[PHASE] == LAST_ROUNDS and card >= FIRST_BLACK and position[BLACK_LIMIT] and position[MODE] != SOLO:
        position[player + MAY_TAKE_BLACK] = False
    puzzle = puzzle_at(player, position[player + PUZZLE_COUNT])
    position[puzzle + CARD], position[puzzle + FREE] = card, CARD_RECESS[card]
    position[player + PUZZLE_COUNT] += 1
