"""The best ways to play the rest of a turn."""

from collections.abc import Iterable
from functools import cache

from ..engine import Action, State, action_to_json, best_finish, new_game
from ..engine.lowlevel import FINISHING_TOUCHES
from .conversion import action_of, actions_of, public_position
from .format import Evaluation, Line
from .limit import Limit
from .outlook import chances_at, foreseen_result, outlook_after, outlook_at, rounded
from .searcher import Search, shared_search

_LINES = 5
_LEAST_SHARE = 1e-9


def lines_of(search: Search, state: State, seat: int, limit: Limit, seed: int) -> list[Line]:
    if state.phase == FINISHING_TOUCHES:
        return [_line([best_finish(state, seat)], outlook_at(search, state, seat))]
    wins, others = list[Line](), list[Line]()
    for plan in search.best_plans(public_position(state), seat, limit, seed, _LINES):
        actions, after = actions_of(state, seat, plan.moves)
        line = _line(actions, outlook_after(search, state, after, seat, plan.lead))
        (wins if _is_certain_win(state, after, seat) else others).append(line)
    return [line for lines in (wins, others) for line in sorted(lines, key=lambda line: -line["margin"])]


def searched_chances(state: State, limit: Limit, seed: int) -> list[float]:
    """By seat. The network alone misses much of what the seat to act can do, so that seat's best line decides."""
    if not state.to_act or state.phase == FINISHING_TOUCHES:
        return chances_at(state)
    seat = state.to_act[0]
    return chances_after(state, seat, lines_of(shared_search(), state, seat, limit, seed)[0])


def chances_after(state: State, seat: int, line: Line) -> list[float]:
    """The seat has its line's chance, and its rivals share the rest as the network rates them."""
    shares = [
        0 if other == seat or state.players[other].out else max(chance, _LEAST_SHARE)
        for other, chance in enumerate(chances_at(state))
    ]
    rest = (1 - line["win_chance"]) / (sum(shares) or 1)
    return [line["win_chance"] if other == seat else rest * share for other, share in enumerate(shares)]


def action_to_play(search: Search, state: State, seat: int, limit: Limit, seed: int) -> Action:
    if state.phase == FINISHING_TOUCHES:
        return best_finish(state, seat)
    position = public_position(state)
    if plan := search.counted_plan(position, seat):
        actions, after = actions_of(state, seat, plan.moves)
        if _is_certain_win(state, after, seat):
            return actions[0]
    return action_of(state, seat, search.best_move(position, seat, limit, seed))


@cache
def compile_search() -> None:
    state, search = new_game(), shared_search()
    search.leads(public_position(state))
    outlook_at(search, state, 0)
    lines_of(search, state, 0, Limit(1), 0)


def _is_certain_win(before: State, after: State, seat: int) -> bool:
    """No gamble for a larger margin is better."""
    final = foreseen_result(before, after, seat)
    return final is not None and final["winners"] == [seat]


def _line(actions: Iterable[Action], outlook: Evaluation) -> Line:
    return {"actions": [action_to_json(action) for action in actions], **rounded(outlook)}
