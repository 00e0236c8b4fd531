"""Judging a turn on what the seat could know.

A turn is cut into decisions wherever the seat learns something: a card is turned up, or another seat acts. Each
decision is compared with the best plan at its start, and the losses add up.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from ..engine import Action, Refusal, Resign, State, Take, Timeout, apply, best_finish, sample_state, score
from ..engine.lowlevel import FINISHING_TOUCHES, puzzles_named, seen_cards
from ..records import Replay, Step
from ..records.replay import turned_up
from ..search import Limit
from ..search.conversion import actions_of, move_of, public_position
from ..search.kernels.endgame import POINT
from ..search.outlook import outlook_after, outlook_at
from ..search.searcher import shared_search
from ..sim.tables import CARD_NUMBER
from .format import severity
from .reasons import Reason, reason_for, reason_for_touches
from .turns import Turn


class Alternative(NamedTuple):
    """Another way to play from some ply of the turn on, and what it gains."""

    ply: int
    actions: list[Action]
    gain: float
    win_gain: float
    win_chance: float
    reason: Reason


class Judgement(NamedTuple):
    loss: float
    """Against rivals who play their best from here on."""
    win_loss: float
    best: list[Action]
    better: Alternative | None
    passed_over: frozenset[str]
    """The puzzles that better plans take, and the turn does not."""
    passed_over_loss: float
    """The part of the loss that is down to them."""


def judge_turn(replay: Replay, turn: Turn, budget: int, random: Random) -> Judgement:
    decisions, start = list(_decisions(replay, turn)), replay.at(turn.from_ply)
    found = [each for plies in decisions if (each := _alternative(replay, turn, plies, budget, random))]
    played = {ply: replay.steps[ply].action for plies in decisions for ply in plies}
    better = max(found, key=lambda each: severity(each.gain, each.win_gain), default=None)
    best = list(played.values())
    if better:
        best = [played[ply] for ply in played if ply < better.ply] + better.actions
    wanted = {action.puzzle for each in found for action in each.actions if isinstance(action, Take)}
    passed_over = frozenset(wanted - {action.puzzle for action in played.values() if isinstance(action, Take)})
    return Judgement(
        sum(each.gain for each in found),
        # Between two decisions a lucky card can give back what the first has lost.
        min(max((each.win_chance for each in found), default=0), sum(each.win_gain for each in found)),
        _known_part(start, turn.seat, best),
        better,
        passed_over,
        sum(min(each.gain, _worth_of(passed_over, replay.at(each.ply), turn.seat)) for each in found),
    )


def _worth_of(cards: frozenset[str], state: State, seat: int) -> float:
    face_up = cards.intersection(chain(*state.market.rows))
    if not face_up or state.phase == FINISHING_TOUCHES:
        return 0
    bits = sum(1 << CARD_NUMBER[card] for card in face_up)
    return shared_search().worth_of_cards(public_position(state), seat, bits) / POINT


def _decisions(replay: Replay, turn: Turn) -> Iterator[list[int]]:
    """The indices of each decision's steps."""
    plies: list[int] = []
    for ply in range(turn.from_ply, turn.to_ply):
        step = replay.steps[ply]
        is_own = step.seat == turn.seat and not isinstance(step.action, Resign | Timeout)
        plies += [ply] * is_own
        if plies and (not is_own or _ends_decision(step) or ply == turn.to_ply - 1):
            yield plies
            plies = []


def _ends_decision(step: Step) -> bool:
    # A plan knows only the default rewards, so it could not go on with a piece that the seat chose.
    return bool(turned_up(step.effects) or getattr(step.action, "rewards", ()))


def _alternative(replay: Replay, turn: Turn, plies: list[int], budget: int, random: Random) -> Alternative | None:
    """The best plan at the decision's start, if it is better. Actions that the decision leaves open are filled in."""
    seat, ply = turn.seat, plies[0]
    if replay.at(ply).phase == FINISHING_TOUCHES:
        return _better_touches(replay, ply)
    state, search = sample_state(replay.at(ply)), shared_search()  # Nothing below can see the real decks.
    position = public_position(state)
    moves = tuple(move_of(replay.at(each), seat, replay.steps[each].action) for each in plies)
    seed, other_seed = random.getrandbits(62), random.getrandbits(62)
    # The comparison gives the figure. Finding the two plans gains little from a longer search.
    [best] = search.best_plans(position, seat, Limit(budget * 3 // 5), seed)
    if best.moves[: len(moves)] == moves:
        return None
    [played] = search.best_plans(position, seat, Limit(budget // 4), seed, begun=moves)
    best_lead, played_lead = search.compare(position, seat, best, played, Limit(budget // 2), other_seed)
    if (gain := round((best_lead - played_lead) / POINT, 2)) <= 0:
        return None
    (actions, after_best), (_, after_played) = (actions_of(state, seat, each.moves) for each in (best, played))
    chance = outlook_after(search, state, after_best, seat, best_lead)["win_chance"]
    other = outlook_after(search, state, after_played, seat, played_lead)["win_chance"]
    reason = reason_for(state, seat, after_best, [replay.at(turn.to_ply), after_played], gain)
    return Alternative(ply, actions, gain, max(0.0, chance - other), chance, reason)


def _better_touches(replay: Replay, ply: int) -> Alternative | None:
    seat, _, played, _ = replay.steps[ply]
    finish = best_finish(replay.at(ply), seat)
    better, _ = apply(replay.at(ply), seat, finish)
    chance, other = (outlook_at(shared_search(), each, seat)["win_chance"] for each in (better, played))
    if (gain := score(better, seat) - score(played, seat)) <= 0 and chance <= other:
        return None
    return Alternative(ply, [finish], gain, max(0.0, chance - other), chance, reason_for_touches(seat, better, played))


def _known_part(state: State, seat: int, actions: Sequence[Action]) -> list[Action]:
    """Up to one that names an unseen card, or that in Line Clear depends on what another seat did meanwhile."""
    seen = seen_cards(state)
    for count, action in enumerate(actions):
        try:
            if not seen.issuperset(puzzles_named(action)[1]):
                return list(actions[:count])
            state, _ = apply(state, seat, action)
        except Refusal:
            return list(actions[:count])
    return list(actions)
