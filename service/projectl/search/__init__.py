"""The evaluation and the search behind `champion`, hints and reviews, for your own bots too.

Importing this package needs neither NumPy nor Numba. Without them, whatever searches raises `NotInstalled`.
`projectl.search.compiled` has the evaluation for `@njit` code.
"""

from .format import Evaluation, Line
from .installation import BadWeights, NotInstalled, is_installed, require_simulator
from .limit import Limit
from .operations import best_action, best_lines, evaluate, load_weights, warm_up

__all__ = [
    "BadWeights",
    "Evaluation",
    "Limit",
    "Line",
    "NotInstalled",
    "best_action",
    "best_lines",
    "evaluate",
    "is_installed",
    "load_weights",
    "require_simulator",
    "warm_up",
]
