"""The Gymnasium vector environment: many games, stepped in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .. import sim
from ..engine.lowlevel import make_deal, start
from ..records import Record
from ..sim.kernels import NOBODY, new_indices
from ..sim.policies import POLICIES
from ..sim.validation import check_whole
from .history import History, agent_names, deal_of
from .options import Array, Options, Seeds, number_of
from .rendering import RENDER_FPS, RENDER_MODES, rendered
from .stepping import FINISHED, FORFEITED, SELF_PLAY, Games, Outputs, log_size, step_games

_MOST_GAMES = 1 << 20


class ProjectLVectorEnv(VectorEnv[Array, Array, Array]):
    """A finished game starts anew at the next step, which ignores its action. An illegal action forfeits its game."""

    metadata = {  # noqa: RUF012
        "render_modes": list(RENDER_MODES),
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        opponent: str | None = "random",
        *,
        players: int = 2,
        seat: int | None = 0,
        reward: str = "win",
        render_mode: str | None = None,
        **game: Any,
    ) -> None:
        """With `opponent=None` the caller plays every seat. With `seat=None`, each game draws the seat anew."""
        self._options, self.render_mode = Options(players, reward, render_mode, game), render_mode
        if self._options.deal is not None:
            raise ValueError("A vector environment deals each game anew, so it takes no deal. Use gym_env for one.")
        self._opponent = SELF_PLAY if opponent is None else number_of("opponent", opponent, POLICIES)
        self._seat = NOBODY if (seat := self._options.check_seat(seat)) is None else seat
        self._games: Games | None = None
        self._own_generators: dict[int, np.random.Generator] = {}
        self.num_envs = check_whole("count", num_envs, 1, _MOST_GAMES)
        self._all_games = np.ones(self.num_envs, np.bool_)
        self.single_action_space = spaces.Discrete(sim.ACTION_COUNT)
        self.single_observation_space = self._options.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | Seeds | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """With a list of seeds, each game depends on its own seed alone. One whose seed is None is not seeded anew."""
        if options and "reset_mask" in options:
            raise ValueError("Finished games start anew by themselves, so reset takes no reset_mask.")
        setup, count = self._options.setup, self.num_envs
        seeds = self._options.seeds_for_reset(seed, count)
        if isinstance(seeds, list):
            self._own_generators |= {
                game: np.random.default_rng(each) for game, each in enumerate(seeds) if each is not None
            }
        elif seeds is not None:
            super().reset(seed=seeds)
            self._own_generators.clear()
        rngs = self.np_random.integers(1 << 64, size=(count, 1), dtype=np.uint64)
        for game, generator in self._own_generators.items():
            rngs[game] = generator.integers(1 << 64, dtype=np.uint64)
        firsts = np.tile(sim.from_state(start(setup, make_deal(setup, 0))), (count, 1))
        self._games = Games(
            positions=firsts.copy(),
            firsts=firsts,
            logs=np.empty((count, log_size(setup)), np.int32),
            rngs=rngs,
            seats=np.zeros(count, np.int64),
            statuses=np.full(count, FINISHED),
            earnings=np.zeros((count, setup.players), np.int64),
            legal=np.tile(new_indices(), (count, 1)),
            legal_counts=np.zeros(count, np.int64),
            buffer=new_indices(),
        )
        observations, _, _, _, info = self.step(np.zeros(count, np.int64))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        games, players = self._current(), self._options.setup.players
        count = len(games.seats)
        out = Outputs(
            observations=np.empty((count, sim.observation_size(players)), np.int16),
            masks=np.empty((count, sim.ACTION_COUNT), np.int8),
            rewards=np.empty(count),
            seat_rewards=np.empty((count, players)),
            ended=np.empty(count, np.bool_),
            forfeited=np.empty(count, np.bool_),
        )
        if not step_games(games, _checked(actions, count), self._opponent, self._seat, self._options.reward, out):
            raise ValueError(f"Each action must be from 0 to {sim.ACTION_COUNT - 1}.")
        self._masks = out.masks
        info = {
            "action_mask": out.masks,
            "seat": games.seats.copy(),
            "rewards": out.seat_rewards,
            "illegal": out.forfeited,
        }
        # Gymnasium's wrappers expect each field to come with a flag for the games that have it.
        info |= dict.fromkeys(("_action_mask", "_seat", "_rewards", "_illegal"), self._all_games.copy())
        if self.render_mode == "human":
            self.render()
        return out.observations, out.rewards, out.ended, np.zeros(count, np.bool_), info

    def action_masks(self) -> Array:
        """The latest `info["action_mask"]`, as booleans."""
        self._current()
        return self._masks.view(np.bool_)

    @property
    def positions(self) -> Array:
        """A copy of the simulator's position of each game, unseen cards included."""
        return self._current().positions.copy()

    def record(self, game: int, names: Sequence[str] | None = None) -> Record:
        """One game so far as a record. Ask for a finished game's before the next step, which replaces it."""
        return self._history(game).record(agent_names(self._options.setup.players) if names is None else names)

    def render(self) -> Any:
        shown = tuple(rendered(self._history(game), self.render_mode) for game in range(self.num_envs))
        return None if self.render_mode == "human" else shown

    def _history(self, game: int) -> History:
        games, game = self._current(), check_whole("game", game, 0, self.num_envs - 1)
        history = History(self._options.setup, deal_of(games.firsts[game]), games.logs[game])
        if games.statuses[game] == FORFEITED:
            history.resign(int(games.seats[game]))
        return history

    def _current(self) -> Games:
        if self._games is None:
            raise ResetNeeded("There are no games yet. Call reset first.")
        return self._games


def _checked(actions: Any, count: int) -> Array:
    given: Array = np.asarray(actions)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise ValueError(f"actions must be {count} whole numbers, not {given.dtype} with the shape {given.shape}.")
    return given.astype(np.int64)
