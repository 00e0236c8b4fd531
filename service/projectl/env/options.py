"""The options and the spaces that all the environments share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import sim
from ..engine.lowlevel import PartialDeal, Setup, make_deal, make_setup, one_of, quoted
from ..sim.actions import PASS
from ..sim.validation import check_whole
from .rendering import RENDER_MODES
from .stepping import REWARDS

Array = NDArray[Any]
Seeds = Sequence[int | None] | Array

_GAME_OPTIONS = ("mode", "difficulty", "preset", "rules", "deal", "seed")


class Options:
    """An environment's options, checked. The `game` options are `new_game`'s, and `seed` is for the first reset."""

    def __init__(self, players: int, reward: str, render_mode: str | None, game: dict[str, Any]) -> None:
        if unknown := sorted(game.keys() - _GAME_OPTIONS):
            raise ValueError(
                f"{quoted(unknown[0])} is no option. A game takes {one_of(_GAME_OPTIONS)}; single rules go into rules."
            )
        self.deal: PartialDeal | None = game.pop("deal", None)
        self._first_seed: int | Seeds | None = game.pop("seed", None)
        self.setup: Setup = make_setup(players, **game)
        make_deal(self.setup, 0, self.deal)
        self.reward = number_of("reward", reward, REWARDS)
        if render_mode is not None:
            number_of("render_mode", render_mode, RENDER_MODES)

    def seed_for_reset(self, seed: int | None) -> int | None:
        return _checked_seed(self._or_first_seed(seed))

    def seeds_for_reset(self, seed: int | Seeds | None, count: int) -> int | list[int | None] | None:
        """One seed for all `count` games, or a list with one for each."""
        given = self._or_first_seed(seed)
        given = given.tolist() if isinstance(given, np.ndarray) else given
        if not isinstance(given, list | tuple | range):
            return _checked_seed(given)
        if len(given) != count:
            raise ValueError(f"A list of seeds must have one for each of the {count} games, not {len(given)}.")
        return [_checked_seed(each) for each in given]

    def check_seat(self, seat: int | None) -> int | None:
        return None if seat is None else check_whole("seat", seat, 0, self.setup.players - 1)

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-128, 512, (sim.observation_size(self.setup.players),), np.int16)

    def _or_first_seed(self, seed: int | Seeds | None) -> object:
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        return seed


def _checked_seed(seed: object) -> int | None:
    return None if seed is None else check_whole("seed", seed, 0, 1 << 128)


def number_of(name: str, value: object, choices: tuple[str, ...]) -> int:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {one_of(choices)}, not {quoted(value)}.")
    return choices.index(value)


def mask_of(position: sim.Position, seat: int) -> Array:
    mask = np.zeros(sim.ACTION_COUNT, np.int8)
    mask[sim.legal(position, seat)] = 1
    return mask


def last_mask() -> Array:
    """The mask once an episode has ended. No step is legal, but a softmax over an empty mask would give NaN."""
    mask = np.zeros(sim.ACTION_COUNT, np.int8)
    mask[PASS] = 1
    return mask
