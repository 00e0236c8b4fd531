"""The mix of modes and options that training plays."""

from random import Random

from ...engine import new_game
from ...engine.lowlevel import OPTIONS
from ...sim import Position, from_state
from .self_play import MOST_ROUNDS

_SHARE_OF_PLAYERS = {1: 22, 2: 62, 3: 5, 4: 7, 5: 2, 6: 2}
_SHARE_OF_PRESETS = {"standard": 86, "first_edition": 7, "quick": 7}
_SHARE_WITH_MIXED_OPTIONS = 0.04


def draw_setup(random: Random) -> Position:
    """The first position of a game."""
    [players] = random.choices(list(_SHARE_OF_PLAYERS), list(_SHARE_OF_PLAYERS.values()))
    [preset] = random.choices(list(_SHARE_OF_PRESETS), list(_SHARE_OF_PRESETS.values()))
    rules: dict[str, object] = {"max_rounds": MOST_ROUNDS}
    if random.random() < _SHARE_WITH_MIXED_OPTIONS:
        rules = {name: random.choice(option.choices) for name, option in OPTIONS.items() if option.type == "choice"}
        rules |= {name: random.random() < 0.6 for name, option in OPTIONS.items() if option.type == "boolean"}
        rules |= {"max_rounds": random.randint(5, MOST_ROUNDS), "pieces_per_shape": random.randint(6, 15)}
    mode = "turns" if players > 4 and random.random() < 0.25 else None
    difficulty = random.choice(["normal", "hard", "unbeatable", "unbeatable"]) if players == 1 else None
    return from_state(new_game(players, mode=mode, difficulty=difficulty, preset=preset, rules=rules))
