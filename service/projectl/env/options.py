"""The options and the spaces that all the environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import sim
from ..engine.lowlevel import PartialDeal, Setup, make_deal, make_setup, one_of, quoted
from ..sim.validation import check_whole
from .stepping import REWARDS

Array = NDArray[Any]

RENDER_MODES = ("ansi", "human")
_GAME_OPTIONS = ("mode", "difficulty", "preset", "rules", "deal", "seed")


class Options:
    """An environment's options, checked. The `game` options are `new_game`'s, and `seed` is for the first reset."""

    def __init__(self, players: int, reward: str, render_mode: str | None, game: dict[str, Any]) -> None:
        if unknown := sorted(game.keys() - _GAME_OPTIONS):
            raise ValueError(
                f"{quoted(unknown[0])} is no option. A game takes {one_of(_GAME_OPTIONS)}; single rules go into rules."
            )
        self.deal: PartialDeal | None = game.pop("deal", None)
        self._first_seed: int | None = game.pop("seed", None)
        self.setup: Setup = make_setup(players, **game)
        make_deal(self.setup, 0, self.deal)
        self.reward = number_of("reward", reward, REWARDS)
        if render_mode is not None:
            number_of("render_mode", render_mode, RENDER_MODES)

    def seed_for_reset(self, seed: int | None) -> int | None:
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        return None if seed is None else check_whole("seed", seed, 0, 1 << 128)

    def check_seat(self, seat: int | None) -> int | None:
        return None if seat is None else check_whole("seat", seat, 0, self.setup.players - 1)

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-128, 512, (sim.observation_size(self.setup.players),), np.int16)


def number_of(name: str, value: object, choices: tuple[str, ...]) -> int:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {one_of(choices)}, not {quoted(value)}.")
    return choices.index(value)


def mask_of(position: sim.Position, seat: int) -> Array:
    mask = np.zeros(sim.ACTION_COUNT, np.int8)
    mask[sim.legal(position, seat)] = 1
    return mask


def shown(text: str, render_mode: str | None) -> str | None:
    """What `render` returns. In the mode `human` it prints instead."""
    if render_mode != "human":
        return text
    print(text)
    return None
