"""The rules of Project L: standard library only, with no I/O, no clock and no global randomness.

>>> state = new_game(2, seed=1)
>>> state, effects = apply(state, 0, Upgrade(take="1"))
>>> state.players[0].supply
{'1': 2, '2': 1}
"""

from .action_json import ActionJson, action_from_json, action_to_json
from .actions import (
    Action,
    Finish,
    Master,
    Pass,
    Place,
    Placement,
    Recycle,
    Resign,
    Take,
    TakeBlind,
    Timeout,
    Upgrade,
)
from .batch import apply_batch
from .cards import CARDS
from .choices import best_finish, finish_choices, master_choices
from .effects import Effect
from .errors import Malformed, Refusal
from .legal import legal_actions, master_available, placements, reward_options
from .referee import apply
from .render import draw_position
from .sampling import sample_state
from .scoring import Result, result, score
from .shapes import SHAPES
from .snapshot import Snapshot, from_snapshot, from_view, to_snapshot, unseen_cards
from .start import new_game
from .state import Player, Puzzle, State
from .tiling import tilings
from .view import View, public_view

__all__ = [
    "CARDS",
    "SHAPES",
    "Action",
    "ActionJson",
    "Effect",
    "Finish",
    "Malformed",
    "Master",
    "Pass",
    "Place",
    "Placement",
    "Player",
    "Puzzle",
    "Recycle",
    "Refusal",
    "Resign",
    "Result",
    "Snapshot",
    "State",
    "Take",
    "TakeBlind",
    "Timeout",
    "Upgrade",
    "View",
    "action_from_json",
    "action_to_json",
    "apply",
    "apply_batch",
    "best_finish",
    "draw_position",
    "finish_choices",
    "from_snapshot",
    "from_view",
    "legal_actions",
    "master_available",
    "master_choices",
    "new_game",
    "placements",
    "public_view",
    "result",
    "reward_options",
    "sample_state",
    "score",
    "tilings",
    "to_snapshot",
    "unseen_cards",
]
