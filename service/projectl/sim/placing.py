"""Putting pieces on puzzles (place, Master, Finishing Touches), and completing a puzzle."""

from .bags import one
from .bits import bit_count, lowest_bit
from .compiler import inline, kernel
from .layout import (
    BORROWED,
    CARD,
    COMPLETED,
    FINISHING_TOUCHES,
    FREE,
    FROM_RESERVE,
    MAX_PUZZLES,
    PHASE,
    PICKED,
    PLACED,
    POINTS,
    PUZZLE_COUNT,
    PUZZLE_FIELDS,
    QUEUE,
    RESERVE,
    SUPPLY,
    TOUCH_SOURCE,
    TOUCHES,
    Position,
    puzzle_at,
)
from .reserve import NOTHING, reward_offer
from .stages import picked_at
from .tables import CARD_POINTS, CARD_REWARD, NO_CARD, PLACEMENT_MASK, PLACEMENT_SHAPE


@inline
def source_of_pieces(position: Position, player: int) -> int:
    """The field that the seat places from: its supply, or the reserve if its Finishing Touches come from there."""
    borrows = position[PHASE] == FINISHING_TOUCHES and position[TOUCH_SOURCE] == FROM_RESERVE
    return RESERVE if borrows else player + SUPPLY


@inline
def lay(position: Position, player: int, slot: int, placement: int) -> None:
    """Put one piece on the puzzle in a slot."""
    puzzle, piece = puzzle_at(player, slot), one(PLACEMENT_SHAPE[placement])
    source = source_of_pieces(position, player)
    position[source] -= piece
    position[puzzle + PLACED] += piece
    position[puzzle + FREE] ^= PLACEMENT_MASK[placement]
    if position[PHASE] == FINISHING_TOUCHES:
        position[player + TOUCHES] += 1
        position[BORROWED + slot] += piece if source == RESERVE else 0


@inline
def next_reward_offer(position: Position, player: int) -> int:
    """The rewards on offer for the first puzzle of the queue."""
    return reward_offer(position, CARD_REWARD[position[puzzle_at(player, picked_at(position, 0)) + CARD]])


@kernel
def complete_picked(position: Position, player: int, choice: int) -> bool:
    """Complete the full puzzles of the queue in order. Stops with False at one whose reward must be chosen.

    `choice` is the reward for the first, or NOTHING.
    """
    for _ in range(bit_count(position[PICKED])):
        slot = picked_at(position, 0)
        if not position[puzzle_at(player, slot) + FREE]:
            offer = next_reward_offer(position, player) if choice == NOTHING else 1 << choice
            if bit_count(offer) > 1:
                return False
            reward, choice = one(lowest_bit(offer)) if offer else 0, NOTHING
            position[RESERVE] -= reward
            _complete(position, player, puzzle_at(player, slot), reward)
        position[PICKED] &= ~(1 << slot)
        position[QUEUE] >>= 2
    _close_gaps(position, player)
    return True


@kernel
def complete_touched(position: Position, player: int) -> None:
    """End the Finishing Touches. Full puzzles give no reward, and the pieces borrowed for them go back."""
    for slot in range(MAX_PUZZLES):
        if slot < position[player + PUZZLE_COUNT] and not position[puzzle_at(player, slot) + FREE]:
            position[RESERVE] += position[BORROWED + slot]
            _complete(position, player, puzzle_at(player, slot), -position[BORROWED + slot])
        position[BORROWED + slot] = 0
    _close_gaps(position, player)


@inline
def _complete(position: Position, player: int, puzzle: int, extra_pieces: int) -> None:
    card = position[puzzle + CARD]
    position[player + SUPPLY] += position[puzzle + PLACED] + extra_pieces
    position[player + COMPLETED] |= 1 << card
    position[player + POINTS] += CARD_POINTS[card]
    position[puzzle + CARD], position[puzzle + PLACED] = NO_CARD, 0


@kernel
def _close_gaps(position: Position, player: int) -> None:
    """Move the unfinished puzzles up, into the slots of the completed ones."""
    kept = 0
    for slot in range(position[player + PUZZLE_COUNT]):
        source, target = puzzle_at(player, slot), puzzle_at(player, kept)
        if position[source + CARD] != NO_CARD:
            for field in range(PUZZLE_FIELDS):
                value, position[source + field] = position[source + field], 0
                position[target + field] = value
            kept += 1
    position[player + PUZZLE_COUNT] = kept
