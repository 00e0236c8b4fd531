"""Moving cards between the decks and the rows, and the end that an empty deck triggers."""

from .compiler import inline, kernel
from .layout import (
    BLACK_MARKER,
    DECK_CARDS,
    DECK_SIZE,
    DECK_WORDS,
    FACE_UP,
    FINAL_ROUND,
    IMMEDIATE,
    LAST_ROUND,
    LAST_ROUNDS,
    LINE_CLEAR,
    MAX_ROUNDS,
    MAX_SLOTS,
    MODE,
    NEVER_SEEN,
    PHASE,
    PLAYERS,
    REFILL,
    ROUND,
    SOLO,
    TURNS_LEFT,
    UNSEEN,
    WHITE_MARKER,
    Position,
    deck_at,
)
from .tables import CARD_BITS, NO_CARD, SLOT_COUNT, SLOT_DECK

_CARDS_IN_WORD = int.from_bytes(bytes([CARD_BITS] * 8))


@inline
def card_in_deck(position: Position, deck: int, depth: int) -> int:
    """The card with `depth` cards above it. It is a secret if `depth` is less than the deck's UNSEEN."""
    return int(position[deck_at(deck) + DECK_CARDS + (depth >> 3)] >> 8 * (depth & 7) & CARD_BITS)


@inline
def set_card_in_deck(position: Position, deck: int, depth: int, card: int) -> None:
    word, shift = deck_at(deck) + DECK_CARDS + (depth >> 3), 8 * (depth & 7)
    position[word] = position[word] & ~(0xFF << shift) | card << shift


@inline
def draw(position: Position, deck: int, count: int) -> int:
    """Remove the top one to four cards of a deck that has them. Gives a byte for each, the first lowest."""
    at, bits = deck_at(deck), 8 * count
    drawn: int = position[at + DECK_CARDS] & _CARDS_IN_WORD & (1 << bits) - 1
    for word in range(DECK_WORDS):
        following = position[at + DECK_CARDS + word + 1] if word + 1 < DECK_WORDS else 0
        moved = position[at + DECK_CARDS + word] >> bits | following << 1 << 63 - bits
        position[at + DECK_CARDS + word] = moved & _CARDS_IN_WORD
    position[at + DECK_SIZE] -= count
    position[at + UNSEEN] = max(position[at + UNSEEN] - count, 0)
    seen = 0
    for place in range(4):
        seen |= 1 << (drawn >> 8 * place & CARD_BITS)
    position[NEVER_SEEN] &= ~seen
    return drawn


@inline
def put_under(position: Position, deck: int, cards: int, count: int) -> None:
    """Add up to four cards to the bottom of a deck: a byte for each, the first lowest."""
    at, size = deck_at(deck), position[deck_at(deck) + DECK_SIZE]
    word, shift = size >> 3 & 3, 8 * (size & 7)
    position[at + DECK_CARDS + word] |= cards << shift
    position[at + DECK_CARDS + min(word + 1, DECK_WORDS - 1)] |= cards >> 1 >> 63 - shift
    position[at + DECK_SIZE] += count


@inline
def filled_slots(position: Position) -> int:
    """A bit for each slot that holds a card."""
    filled = 0
    for slot in range(MAX_SLOTS):
        filled |= (position[FACE_UP + slot] != NO_CARD) << slot
    return filled


@inline
def vacate(position: Position, slot: int) -> None:
    """Empty a slot, and deal to it if the options refill at once. No other slot can then be waiting for a card."""
    deck, position[FACE_UP + slot] = SLOT_DECK[position[MODE], slot], NO_CARD
    if position[REFILL] == IMMEDIATE and position[deck_at(deck) + DECK_SIZE]:
        position[FACE_UP + slot] = draw(position, deck, 1)
        check_end(position)


@inline
def refill(position: Position, moment: int) -> None:
    """Deal to every empty slot, if this is the moment that the `refill` option names."""
    if position[REFILL] == moment:
        _deal_to_empty_slots(position)


@inline
def check_end(position: Position) -> None:
    """Trigger the end if the last deck (the black one, or solo's only one) has just run out."""
    if not position[deck_at(0 if position[MODE] == SOLO else 1) + DECK_SIZE] and not position[LAST_ROUND]:
        _schedule_end(position)


@kernel
def _schedule_end(position: Position) -> None:
    position[PHASE] = LAST_ROUNDS
    rounds_to_limit = position[MAX_ROUNDS] - position[ROUND]
    if position[MODE] != LINE_CLEAR:
        position[LAST_ROUND] = position[ROUND] + min(position[FINAL_ROUND], rounds_to_limit)
        return
    # Play stops as the last marker that counts is passed to seat 0.
    players, white = position[PLAYERS], position[WHITE_MARKER]
    last_marker = min(white, position[BLACK_MARKER]) if position[FINAL_ROUND] else white
    position[TURNS_LEFT] = min(players - 1 - last_marker, (rounds_to_limit + 1) * players - 1 - white)
    position[LAST_ROUND] = position[ROUND] + (white + position[TURNS_LEFT]) // players


@kernel
def _deal_to_empty_slots(position: Position) -> None:
    mode = position[MODE]
    for slot in range(SLOT_COUNT[mode]):
        if position[FACE_UP + slot] == NO_CARD and position[deck_at(SLOT_DECK[mode, slot]) + DECK_SIZE]:
            position[FACE_UP + slot] = draw(position, SLOT_DECK[mode, slot], 1)
    check_end(position)
