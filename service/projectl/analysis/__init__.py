"""The best ways to play a turn, and the review of a game, by the search that `champion` uses.

Importing this package needs neither NumPy nor Numba. Without them, whatever searches raises `NotInstalled`.
"""

from ..search import Line, NotInstalled, is_installed
from .format import MARKS, WIN_MARKS, Mark, Review, SeatSummary, TurnReview
from .levels import DEFAULT_LEVEL, LEVELS
from .operations import analyse, review, review_turn, warm_up, win_chances
from .summary import summarise
from .turns import Turn, turns_of

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "MARKS",
    "WIN_MARKS",
    "Line",
    "Mark",
    "NotInstalled",
    "Review",
    "SeatSummary",
    "Turn",
    "TurnReview",
    "analyse",
    "is_installed",
    "review",
    "review_turn",
    "summarise",
    "turns_of",
    "warm_up",
    "win_chances",
]
