"""The rules as Numba kernels on flat arrays, for search and learning. The engine stays the authority on them.

>>> position = from_state(new_game(2, seed=1))
>>> step(position, 0, legal(position, 0)[0])

This module's functions check their arguments in Python, and most also work in `@njit` code. `projectl.sim.kernels`
has the rest of what compiled code can call, and `layout`, `tables` and `actions` name the numbers.
"""

try:
    import numba as _numba  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The simulator needs Numba and NumPy, which are not installed. Run: pip install "projectl[sim]"',
        name=error.name,
    ) from error

from .actions import ACTION_COUNT
from .checked import in_action, is_over, legal, new_rng, next_seat, observe, ranks, redeal, scores, step
from .compiler import inline, kernel, macro, njit
from .conversion import from_state
from .encoding import decode, encode
from .layout import Position
from .observation import OBSERVATION_VERSION, observation_parts, observation_size
from .sampling import playouts
from .warming import warm_up

__all__ = [
    "ACTION_COUNT",
    "OBSERVATION_VERSION",
    "Position",
    "decode",
    "encode",
    "from_state",
    "in_action",
    "inline",
    "is_over",
    "kernel",
    "legal",
    "macro",
    "new_rng",
    "next_seat",
    "njit",
    "observation_parts",
    "observation_size",
    "observe",
    "playouts",
    "ranks",
    "redeal",
    "scores",
    "step",
    "warm_up",
]
