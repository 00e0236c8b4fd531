"""From the seats' leads to margins and chances of winning."""

import math

from ...sim import Position, inline, kernel, njit
from ...sim import layout as field
from ...sim.kernels import deck_at, lowest_bit, player_at, scratch
from .endgame import POINT, TIE_BREAK, final_score
from .evaluation import Evaluator, is_rival, lead_of
from .network import Numbers

KINDS, STAGES = 3, 10
_MOST_SEATS = 6
_OFFSET, _STAYING = 1000 * POINT, 1_000_000 * POINT
# The stages before the end is triggered, by the cards that the last deck has left for each seat.
_CARDS_A_SEAT = (0.5, 1.0, 2.0, 3.0, 3.75)
_SOLO_CARDS_A_ROUND = 4


@njit
def evaluate_position(evaluator: Evaluator, position: Position, seat: int) -> tuple[float, float]:
    """The seat's margin and win chance, between two actions."""
    if position[field.PHASE] >= field.FINISHING_TOUCHES or position[player_at(seat) + field.OUT]:
        return _settled(evaluator, position, seat)
    leads = scratch(_MOST_SEATS)
    _centred_leads(evaluator, position, leads)
    return _outlook(position, seat, leads[seat], leads, evaluator.spreads[stage_of(position)])


@njit
def evaluate_lead(evaluator: Evaluator, before: Position, after: Position, seat: int, lead: int) -> tuple[float, float]:
    """The same for a plan with this lead. The cards that it turned up in `after` are not looked at."""
    leads = scratch(_MOST_SEATS)
    bias = _centred_leads(evaluator, before, leads)
    # With two seats the search's own lead is worth more than the network's word on its bias.
    bias *= before[field.PLAYERS] > 2
    return _outlook(before, seat, lead - bias, leads, evaluator.spreads[stage_of(after)])


@njit
def stage_of(position: Position) -> tuple[int, int]:
    """The kind of game (solo, two seats, or more) and its stage, from 0 for the last turns up."""
    players, is_solo = position[field.PLAYERS], position[field.MODE] == field.SOLO
    rounds = (position[field.LAST_ROUND] or position[field.MAX_ROUNDS]) - position[field.ROUND]
    half_rounds = 2 * rounds + (2 * lowest_bit(position[field.TO_ACT]) < players - 1)
    deck = position[deck_at(0 if is_solo else 1) + field.DECK_SIZE] / (_SOLO_CARDS_A_ROUND if is_solo else players)
    by_deck = 4
    for cards in _CARDS_A_SEAT:
        by_deck += deck > cards
    return min(players, KINDS) - 1, min(half_rounds, by_deck)


@kernel
def _centred_leads(evaluator: Evaluator, position: Position, leads: Numbers) -> int:
    """Write the leads of the seats in play, less their mean, and give that. It is an error: true leads add up to 0."""
    total = seats = 0
    for seat in range(position[field.PLAYERS]):
        is_in_play = not position[player_at(seat) + field.OUT]
        leads[seat] = lead_of(evaluator, position, seat) if is_in_play else 0
        total, seats = total + leads[seat], seats + is_in_play
    bias = total // seats if seats > 1 else 0
    for seat in range(position[field.PLAYERS]):
        leads[seat] -= 0 if position[player_at(seat) + field.OUT] else bias
    return bias


@kernel
def _outlook(position: Position, seat: int, lead: int, leads: Numbers, spread: float) -> tuple[float, float]:
    if position[field.MODE] == field.SOLO:
        return lead / POINT, _chance((lead - TIE_BREAK) / POINT, spread)  # The opponent wins a tie.
    total = rivals = 0
    for other in range(position[field.PLAYERS]):
        if is_rival(position, seat, other):
            total, rivals = total + leads[other], rivals + 1
    # Any rival may turn out best, so the best one's score over their mean is a soft maximum.
    best = -math.inf
    for other in range(position[field.PLAYERS]):
        if is_rival(position, seat, other):
            ahead = (leads[other] * rivals - total) / (rivals + 1) / POINT
            best = max(best, ahead) + spread * math.log1p(math.exp(-abs(best - ahead) / spread))
    return lead / POINT - best, _chance(lead / POINT - best, spread)


@inline
def _chance(points: float, spread: float) -> float:
    return (1 + math.tanh(points / spread / 2)) / 2


@kernel
def _settled(evaluator: Evaluator, position: Position, seat: int) -> tuple[float, float]:
    """When only Finishing Touches are left, or the seat has left the game. A shared win counts in part."""
    own, best, sharing = _merit(evaluator, position, seat), -1, 0
    if position[field.MODE] == field.SOLO:
        best = _STAYING + _OFFSET + POINT * position[field.OPPONENT_POINTS] + POINT - 1  # It wins a tie.
    for other in range(position[field.PLAYERS]):
        merit = -1 if other == seat else _merit(evaluator, position, other)
        best, sharing = max(best, merit), 1 if merit > best else sharing + (merit == best)
    points = own % _STAYING // POINT - best % _STAYING // POINT
    return float(points), 1.0 if own > best else (own == best) / (sharing + 1)


@inline
def _merit(evaluator: Evaluator, position: Position, seat: int) -> int:
    """A seat's final standing, above 0, and above that of any seat that has left."""
    stays = not position[player_at(seat) + field.OUT]
    return _STAYING * stays + _OFFSET + final_score(evaluator.memo, position, seat, 0)
