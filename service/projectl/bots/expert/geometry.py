"""From a node's first move to an action: choosing the cells that the search left open."""

from itertools import islice

from ...engine import Action, Master, Place, Placement, Puzzle, State, Take, Upgrade
from ...engine.lowlevel import ONE, SIDE, Bag, cells_of, fits, piece_sets
from ..position import pieces_on
from .features import without
from .moves import LAY, TAKE, Node
from .recipes import each_of, recipes_for, within_reach

_NOT_LAST_COLUMN = sum(1 << bit for bit in range(SIDE * SIDE) if bit % SIDE != SIDE - 1)
_SPOTS_COMPARED = 4


def first_action(state: State, seat: int, node: Node) -> Action:
    kind, names = node.moves[0]
    if kind == TAKE:
        return Take(*names)
    if kind != LAY:
        return Upgrade(*names)
    puzzles = {puzzle.id: puzzle for puzzle in state.players[seat].puzzles}
    laid = [
        Placement(card, shape, cells_of(_best_spot(puzzles[card], shape, node)))
        for card, shape in zip(names[::2], names[1::2], strict=True)
    ]
    return Master(tuple(laid)) if len(laid) > 1 else Place(laid[0].puzzle, laid[0].piece, laid[0].cells)


def _best_spot(puzzle: Puzzle, shape: str, node: Node) -> int:
    """Where the piece leaves room for the node's other moves, and for as many other short recipes as can be."""
    rest = _intended(puzzle, node) - ONE[shape]
    spots = sorted(fits(shape, puzzle.free), key=lambda mask: -_compactness(puzzle.free ^ mask))
    fitting = (mask for mask in spots if rest in piece_sets(puzzle.free ^ mask))
    owned = node.supply + sum(goal.placed for goal in node.goals if goal.card != puzzle.id)
    affordable, _ = within_reach(owned, node.scenario.evaluator.goal_cache.stocked)
    return max(islice(fitting, _SPOTS_COMPARED), key=lambda mask: _freedom(puzzle.free ^ mask, affordable))


def _intended(puzzle: Puzzle, node: Node) -> Bag:
    """The pieces with which the node's moves fill the puzzle's free cells, in this turn and later."""
    spare = later = node.supply
    for goal in node.goals:
        _, _, recipe = min(goal.cost(spare), goal.cost(later), key=lambda cost: cost[1])
        if goal.card == puzzle.id:
            return goal.placed - pieces_on(puzzle) + recipe
        spare = without(spare, recipe)
        later += goal.placed + ONE[goal.reward]
    laid = (pair for kind, names in node.moves if kind == LAY for pair in zip(names[::2], names[1::2], strict=True))
    return sum(ONE[shape] for card, shape in laid if card == puzzle.id)


def _compactness(free: int) -> int:
    """How many pairs of the cells touch."""
    return (free & free >> 1 & _NOT_LAST_COLUMN).bit_count() + (free & free >> SIDE).bit_count()


def _freedom(free: int, affordable: int) -> int:
    """A count of the recipes, in which short ones and those that the seat has the pieces for weigh more."""
    recipes = recipes_for(free)
    return sum(
        weight * 4 ** (16 - pieces)
        for weight, some in ((1, recipes), (3, recipes & affordable))
        for pieces, _ in islice(each_of(some), 20)
    )
