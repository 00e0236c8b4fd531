"""From the seats' leads to their chances of winning."""

import numpy as np

from ..sim import Position
from ..sim import layout as field
from .kernels.endgame import POINT
from .kernels.network import Numbers

KINDS, STAGES = 3, 10
# The stages before the end is triggered, by the cards that the last deck has left for each seat.
_CARDS_A_SEAT = (0.5, 1, 2, 3, 3.75)
_SOLO_CARDS_A_ROUND = 4


def spread_index(position: Position) -> tuple[int, int]:
    """The kind of game (solo, two seats, or more) and its stage, from 0 for the last turns up."""
    players, is_solo = int(position[field.PLAYERS]), position[field.MODE] == field.SOLO
    to_act = int(position[field.TO_ACT])
    rounds = int((position[field.LAST_ROUND] or position[field.MAX_ROUNDS]) - position[field.ROUND])
    half_rounds = 2 * rounds + (2 * ((to_act & -to_act).bit_length() - 1) < players - 1)
    deck = position[field.DECKS + (0 if is_solo else field.DECK_FIELDS) + field.DECK_SIZE]
    by_deck = 4 + sum(deck / (_SOLO_CARDS_A_ROUND if is_solo else players) > cards for cards in _CARDS_A_SEAT)
    return min(players, KINDS) - 1, min(half_rounds, int(by_deck))


def scores_from(leads: Numbers) -> Numbers:
    """The expected scores in points, up to a constant, of seats with these leads. Solo's opponent comes second."""
    seats = leads.shape[-1]
    # The opponent wins a tie.
    scores: Numbers = (
        np.concatenate([leads / POINT, np.full(leads.shape, 0.5)], axis=-1)
        if seats == 1
        else leads / POINT * (seats - 1) / seats
    )
    return scores


def win_chances(scores: Numbers, spread: float) -> Numbers:
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)) / spread)
    chances: Numbers = odds / odds.sum(axis=-1, keepdims=True)
    return chances
