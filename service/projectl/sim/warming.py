"""Compiling ahead of time."""

from ..engine import new_game
from . import checked
from .conversion import from_state
from .sampling import playouts


def warm_up() -> None:
    """Compile the simulator, or load it from the cache, so that no later call waits."""
    position = from_state(new_game())
    checked.step(position, checked.next_seat(position), checked.legal(position, 0)[0])
    checked.redeal(position, checked.new_rng(0))
    checked.observe(position, 0)
    checked.scores(position)
    checked.ranks(position)
    playouts(position, 1, 0, max_steps=0)
