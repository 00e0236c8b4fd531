"""A beam search over the actions of one turn."""

from operator import itemgetter

from ...engine import State
from ...engine.lowlevel import ACTIONS_PER_TURN
from .judge import Judge, jobs_of
from .moves import TAKE, Plan, extensions
from .table import Table
from .weights import POINT, Weights

Valued = tuple[int, Plan]

_BY_VALUE = itemgetter(0)


def empty_plan(state: State, seat: int, weights: Weights) -> Plan:
    """Where a search starts."""
    judge, me = Judge(state, seat, weights), state.players[seat]
    return Plan(me.pieces, jobs_of(me, judge.board), 0, state.stock, me.master_used, Table(state, judge))


def value_of(plan: Plan) -> int:
    """What the position is worth if the turn ends here."""
    turns, base = plan.table.outlook
    return POINT * plan.points + base + plan.table.judge.prospects(plan.supply, plan.jobs, turns)


def best_plans(start: Plan, actions: int, width: int) -> list[Valued]:
    """The plans of so many more actions that the beam reaches, best first."""
    plans = [(value_of(start), start)]
    for _ in range(actions):
        # A plan that has kept its Master looks poorer than it is, so each kind has its own places in the beam.
        beam = [plan for _, plan in plans if plan.master_used][:width]
        beam += [plan for _, plan in plans if not plan.master_used][:width]
        plans = sorted(((value_of(plan), plan) for plan in _extend(beam)), key=_BY_VALUE, reverse=True) or plans
    return plans


def a_turn_later(plan: Plan, deal: Table, width: int) -> Valued:
    """The best that follows the plan in the seat's next turn, if the cards come as in the deal."""
    for kind, names in plan.moves:
        if kind == TAKE:
            deal = deal.after_take(*names)
    if deal.next_turn is None:
        return best_plans(plan._replace(table=deal), 0, width)[0]
    return best_plans(plan._replace(master_used=False, table=deal.next_turn, moves=()), ACTIONS_PER_TURN, width)[0]


def _extend(beam: list[Plan]) -> list[Plan]:
    """Each position one action on, once. Of two ways there, the one that takes first sees a new card sooner."""
    found: dict[tuple[object, ...], Plan] = {}
    for plan in beam:
        for longer in extensions(plan):
            known = found.setdefault(longer[:5], longer)
            if known is not longer and _is_better_way(longer, known):
                found[longer[:5]] = longer
    return list(found.values())


def _is_better_way(plan: Plan, known: Plan) -> bool:
    if plan.table is not known.table:
        return value_of(plan) > value_of(known)
    return [kind != TAKE for kind, _ in plan.moves] < [kind != TAKE for kind, _ in known.moves]
