"""The best ways to play the rest of a turn."""

from collections.abc import Iterable
from functools import cache

from ..engine import Action, State, action_to_json, best_finish, new_game
from ..engine.lowlevel import FINISHING_TOUCHES
from .conversion import action_of, actions_of, public_position
from .format import Evaluation, Line
from .limit import Limit
from .outlook import foreseen_result, outlook_after, outlook_at, rounded
from .searcher import Search, shared_search

_LINES = 5


def lines_of(search: Search, state: State, seat: int, limit: Limit, seed: int) -> list[Line]:
    if state.phase == FINISHING_TOUCHES:
        return [_line([best_finish(state, seat)], outlook_at(search, state, seat))]
    lines = []
    for plan in search.best_plans(public_position(state), seat, limit, seed, _LINES):
        actions, after = actions_of(state, seat, plan.moves)
        lines.append(_line(actions, outlook_after(search, state, after, seat, plan.lead)))
    # A certain margin leaves out the tie-break, so a gamble's could pass that of a certain win.
    return sorted(lines, key=lambda line: (line["win_chance"] < 1, line["win_chance"] == 0, -line["margin"]))


def action_to_play(search: Search, state: State, seat: int, limit: Limit, seed: int) -> Action:
    if state.phase == FINISHING_TOUCHES:
        return best_finish(state, seat)
    position = public_position(state)
    if plan := search.counted_plan(position, seat):
        actions, after = actions_of(state, seat, plan.moves)
        final = foreseen_result(state, after, seat)
        if final and final["winners"] == [seat]:  # No gamble for a larger lead is worth a certain win.
            return actions[0]
    return action_of(state, seat, search.best_move(position, seat, limit, seed))


@cache
def compile_search() -> None:
    state, search = new_game(), shared_search()
    search.leads(public_position(state))
    outlook_at(search, state, 0)
    lines_of(search, state, 0, Limit(1), 0)


def _line(actions: Iterable[Action], outlook: Evaluation) -> Line:
    return {"actions": [action_to_json(action) for action in actions], **rounded(outlook)}
