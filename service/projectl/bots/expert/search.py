"""A beam search over the actions of one turn."""

from operator import itemgetter

from ...engine import State
from ...engine.lowlevel import ACTIONS_PER_TURN
from .evaluator import Evaluator, goals_of
from .moves import TAKE, Node, children
from .scenario import Scenario
from .weights import POINT, Weights

Valued = tuple[int, Node]

_BY_VALUE = itemgetter(0)


def root_node(state: State, seat: int, weights: Weights) -> Node:
    """Where a search starts."""
    evaluator, me = Evaluator(state, seat, weights), state.players[seat]
    return Node(
        me.pieces, goals_of(me, evaluator.goal_cache), 0, state.stock, me.master_used, Scenario(state, evaluator)
    )


def value_of(node: Node) -> int:
    """What the position is worth if the turn ends here."""
    turns, base = node.scenario.outlook
    return POINT * node.points + base + node.scenario.evaluator.prospects(node.supply, node.goals, turns)


def beam_search(start: Node, actions: int, width: int) -> list[Valued]:
    """The nodes that the beam reaches after so many more actions, best first."""
    nodes = [(value_of(start), start)]
    for _ in range(actions):
        # A node that has kept its Master looks poorer than it is, so each kind has its own places in the beam.
        beam = [node for _, node in nodes if node.master_used][:width]
        beam += [node for _, node in nodes if not node.master_used][:width]
        nodes = sorted(((value_of(node), node) for node in _extend(beam)), key=_BY_VALUE, reverse=True) or nodes
    return nodes


def a_turn_later(node: Node, deal: Scenario, width: int) -> Valued:
    """The best that follows the node in the seat's next turn, if the cards come as in the deal."""
    for kind, names in node.moves:
        if kind == TAKE:
            deal = deal.after_take(*names)
    if deal.next_turn is None:
        return beam_search(node._replace(scenario=deal), 0, width)[0]
    return beam_search(node._replace(master_used=False, scenario=deal.next_turn, moves=()), ACTIONS_PER_TURN, width)[0]


def _extend(beam: list[Node]) -> list[Node]:
    """Each position one action on, once. Of two ways there, the one that takes first sees a new card sooner."""
    found: dict[tuple[object, ...], Node] = {}
    for node in beam:
        for child in children(node):
            known = found.setdefault(child[:5], child)
            if known is not child and _is_better_way(child, known):
                found[child[:5]] = child
    return list(found.values())


def _is_better_way(node: Node, known: Node) -> bool:
    if node.scenario is not known.scenario:
        return value_of(node) > value_of(known)
    return [kind != TAKE for kind, _ in node.moves] < [kind != TAKE for kind, _ in known.moves]
