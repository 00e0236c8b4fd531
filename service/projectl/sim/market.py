"""Moving cards between the decks and the rows, and the end that an empty deck triggers."""

from .compiler import inline, kernel
from .layout import (
    BLACK_MARKER,
    DECK_CARDS,
    DECK_SIZE,
    DECK_WORDS,
    FACE_UP,
    FINAL_ROUND,
    LAST_ROUND,
    LAST_ROUNDS,
    LINE_CLEAR,
    MAX_ROUNDS,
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


@inline
def card_in_deck(position: Position, deck: int, depth: int) -> int:
    """The card with `depth` cards above it. It is a secret if `depth` is less than the deck's UNSEEN."""
    return int(position[deck_at(deck) + DECK_CARDS + (depth >> 3)] >> 8 * (depth & 7) & CARD_BITS)


@inline
def set_card_in_deck(position: Position, deck: int, depth: int, card: int) -> None:
    word, shift = deck_at(deck) + DECK_CARDS + (depth >> 3), 8 * (depth & 7)
    position[word] = position[word] & ~(0xFF << shift) | card << shift


@inline
def draw(position: Position, deck: int) -> int:
    """Remove the top card of a deck that has one."""
    at = deck_at(deck)
    card, carried = card_in_deck(position, deck, 0), 0
    for word in range(DECK_WORDS - 1, -1, -1):
        cards = position[at + DECK_CARDS + word]
        position[at + DECK_CARDS + word] = cards >> 8 | carried << 56
        carried = cards & CARD_BITS
    position[at + DECK_SIZE] -= 1
    position[at + UNSEEN] = max(position[at + UNSEEN] - 1, 0)
    position[NEVER_SEEN] &= ~(1 << card)
    return card


@inline
def put_under(position: Position, deck: int, card: int) -> None:
    set_card_in_deck(position, deck, position[deck_at(deck) + DECK_SIZE], card)
    position[deck_at(deck) + DECK_SIZE] += 1


@inline
def refill(position: Position, moment: int) -> None:
    """Deal to every empty slot, if this is the moment that the `refill` option names."""
    if position[REFILL] == moment:
        _deal_to_empty_slots(position)


@kernel
def check_end(position: Position) -> None:
    """Trigger the end if the last deck (the black one, or solo's only one) has just run out."""
    if position[deck_at(0 if position[MODE] == SOLO else 1) + DECK_SIZE] or position[LAST_ROUND]:
        return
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
            position[FACE_UP + slot] = draw(position, SLOT_DECK[mode, slot])
    check_end(position)
