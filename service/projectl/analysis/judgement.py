"""Judging a turn on what the seat could know.

A turn is cut into decisions wherever the seat learns something: a card is turned up, or another seat acts. Each
decision is compared with the best plan at its start, and the losses add up.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..engine import Action, Refusal, Resign, State, Timeout, action_to_json, apply, best_finish, score
from ..engine.lowlevel import FINISHING_TOUCHES
from ..records import Replay, Step
from ..records.replay import turned_up
from ..search.conversion import actions_of, move_of, public_position
from ..search.kernels.endgame import POINT
from ..search.searcher import shared_search
from .format import TurnReview, mark_for
from .outlook import chances_at
from .turns import Turn


class _Alternative(NamedTuple):
    """Another way to play from some action of the turn on, and the points that it gains."""

    gain: float
    actions: list[Action]


def judge_turn(replay: Replay, turn: Turn, budget: int, random: Random) -> TurnReview:
    played: list[Action] = []
    loss, best = 0.0, _Alternative(0.0, [])
    for plies in _decisions(replay, turn):
        better = _alternative(replay, plies, budget, random)
        loss += better.gain
        if better.gain > best.gain and _is_legal(replay.at(turn.from_ply), turn.seat, played + better.actions):
            best = _Alternative(better.gain, played + better.actions)
        played += [replay.steps[ply].action for ply in plies]
    if not best.actions:
        best = _Alternative(0.0, _legal_part(replay.at(turn.from_ply), turn.seat, played))
    return {
        "seat": turn.seat,
        "from_ply": turn.from_ply,
        "to_ply": turn.to_ply,
        "loss": round(loss, 2),
        "mark": mark_for(round(loss, 2)),
        "best": [action_to_json(action) for action in best.actions],
        "win_chances": [round(chance, 3) for chance in chances_at(replay.at(turn.to_ply))],
    }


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


def _alternative(replay: Replay, plies: list[int], budget: int, random: Random) -> _Alternative:
    """The best plan at the decision's start. Where the decision leaves actions open, it gets the best ones."""
    state, first = replay.at(plies[0]), replay.steps[plies[0]]
    seat = first.seat
    if state.phase == FINISHING_TOUCHES:
        finish = best_finish(state, seat)
        return _Alternative(score(apply(state, seat, finish)[0], seat) - score(first.state, seat), [finish])
    search, position = shared_search(), public_position(state)
    moves = tuple(move_of(replay.at(ply), seat, replay.steps[ply].action) for ply in plies)
    seed, other_seed = random.getrandbits(62), random.getrandbits(62)
    [best] = search.best_plans(position, seat, budget, seed)
    if best.moves[: len(moves)] == moves:
        return _Alternative(0.0, [])
    [played] = search.best_plans(position, seat, budget // 2, seed, begun=moves)
    gain = search.advantage(position, seat, best, played, budget // 2, other_seed) / POINT
    return _Alternative(max(0.0, round(gain, 2)), actions_of(state, seat, best.moves)[0])


def _is_legal(state: State, seat: int, actions: list[Action]) -> bool:
    return _legal_part(state, seat, actions) == actions


def _legal_part(state: State, seat: int, actions: list[Action]) -> list[Action]:
    """In Line Clear, an action may depend on what another seat did during the turn."""
    for count, action in enumerate(actions):
        try:
            state, _ = apply(state, seat, action)
        except Refusal:
            return actions[:count]
    return actions
