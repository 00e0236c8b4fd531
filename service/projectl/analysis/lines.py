"""The best ways to play the rest of a turn."""

from collections.abc import Iterable
from random import Random

from ..engine import Action, State, action_to_json, best_finish
from ..engine.lowlevel import FINISHING_TOUCHES
from ..search.conversion import actions_of, public_position
from ..search.searcher import shared_search
from .format import Line
from .outlook import Outlook, finishing_outlook, outlook_after

_LINES = 5


def best_lines(state: State, seat: int, budget: int, random: Random) -> list[Line]:
    if state.phase == FINISHING_TOUCHES:
        return [_line([best_finish(state, seat)], finishing_outlook(state, seat))]
    lines = []
    for plan in shared_search().best_plans(public_position(state), seat, budget, random.getrandbits(62), _LINES):
        actions, after = actions_of(state, seat, plan.moves)
        lines.append(_line(actions, outlook_after(state, after, seat, plan.lead)))
    return sorted(lines, key=lambda line: -line["margin"])


def _line(actions: Iterable[Action], outlook: Outlook) -> Line:
    return {
        "actions": [action_to_json(action) for action in actions],
        "margin": round(outlook.margin, 2),
        "win_chance": round(outlook.win_chance, 3),
    }
