"""Between the engine's states and actions and the search's positions and moves."""

from collections.abc import Iterable

from .. import sim
from ..engine import SHAPES, Action, Master, Place, Placement, Recycle, State, apply
from ..engine.lowlevel import cells_of
from ..sim import actions as space
from ..sim.tables import PLACEMENT_COUNT, PLACEMENT_MASK, PLACEMENT_SHAPE
from .kernels.moves import STEP, STEP_BITS


def public_position(state: State) -> sim.Position:
    """A position that depends only on the state's public view: its unseen cards are dealt anew."""
    position = sim.from_state(state)
    sim.redeal(position, sim.new_rng(0))
    return position


def action_of(state: State, seat: int, move: int) -> Action:
    steps = [move >> shift & STEP for shift in range(0, move.bit_length() or 1, STEP_BITS)]
    if steps[0] == space.MASTER:
        return Master(tuple(_placement(state, seat, index) for index in steps[1:]))
    if steps[0] >= space.PLACE:
        placement = _placement(state, seat, steps[0])
        return Place(placement.puzzle, placement.piece, placement.cells)
    return sim.decode(state, seat, steps)


def actions_of(state: State, seat: int, moves: Iterable[int]) -> tuple[list[Action], State]:
    """The actions of a plan, and the state after them."""
    actions = []
    for move in moves:
        actions.append(action_of(state, seat, move))
        state, _ = apply(state, seat, actions[-1])
    return actions, state


def move_of(state: State, seat: int, action: Action) -> int:
    """The move for an action of a turn. It leaves out a choice of rewards, and the order of a Recycle."""
    steps = sim.encode(state, seat, Recycle(action.color) if isinstance(action, Recycle) else action)
    kept = [index for index in steps if not space.DONE <= index < space.PLACE]
    return sum(index << STEP_BITS * place for place, index in enumerate(kept))


def _placement(state: State, seat: int, index: int) -> Placement:
    slot, placement = divmod(index - space.PLACE, PLACEMENT_COUNT)
    cells = cells_of(int(PLACEMENT_MASK[placement]))
    return Placement(state.players[seat].puzzles[slot].id, SHAPES[PLACEMENT_SHAPE[placement]], cells)
