"""The Gymnasium environment: one seat, against bots in the others."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from .. import sim
from ..bots import Chooser, ask, load_bot
from ..engine import Resign, public_view
from ..engine.lowlevel import quoted
from ..sim.policies import POLICIES
from .episode import Episode, EpisodeViews
from .options import Array, Options, last_mask, mask_of
from .rendering import RENDER_FPS, RENDER_MODES
from .stepping import FORFEITS, play_others

Opponent = str | Chooser
"""`random` or `greedy`, which are compiled; another bot's name, as the arena spells it; or a bot."""


class ProjectLEnv(EpisodeViews, gymnasium.Env[Array, Any]):
    """An illegal action forfeits the game, because Gymnasium's tools step without looking at the mask."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        opponent: Opponent = "greedy",
        *,
        players: int = 2,
        seat: int | None = 0,
        reward: str = "win",
        render_mode: str | None = None,
        **game: Any,
    ) -> None:
        """With `seat=None`, each game draws the seat anew."""
        self._options, self.render_mode = Options(players, reward, render_mode, game), render_mode
        self._wanted_seat = self._options.check_seat(seat)
        self._opponent = _opponent_for(opponent)
        self._has_ended = False
        self.seat = self._wanted_seat or 0
        self.action_space = gymnasium.spaces.Discrete(sim.ACTION_COUNT)
        self.observation_space = self._options.observation_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=(seed := self._options.seed_for_reset(seed)))
        self._episode, self._has_ended = Episode(self._options, seed, self.np_random), False
        self._bot_seed = int(self.np_random.integers(1 << 63))
        self._rng = sim.new_rng(self._bot_seed)
        if self._wanted_seat is None:
            self.seat = int(self.np_random.integers(self._options.setup.players))
        self._play_opponents(self._episode)
        return self._observe()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episode = self._current()
        if self._has_ended:
            raise ResetNeeded("The game is over. Call reset for the next.")
        if is_legal := episode.try_step(self.seat, action):
            self._play_opponents(episode)
            reward = episode.collect_reward(self.seat)
        else:
            episode.history.resign(self.seat)
            reward = float(FORFEITS[self._options.reward])
        self._has_ended = not is_legal or sim.is_over(episode.position)
        observation, info = self._observe()
        return observation, reward, self._has_ended, False, info | episode.outcome() | {"illegal": not is_legal}

    def action_masks(self) -> Array:
        """A boolean for each action, under the name that MaskablePPO looks for."""
        return self._mask().view(np.bool_)

    def _mask(self) -> Array:
        return last_mask() if self._has_ended else mask_of(self._current().position, self.seat)

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return sim.observe(self._current().position, self.seat), {"action_mask": self._mask(), "seat": self.seat}

    def _play_opponents(self, episode: Episode) -> None:
        if isinstance(self._opponent, int):
            play_others(episode.position, self.seat, self._opponent, self._rng, episode.log)
            return
        while (seat := sim.next_seat(episode.position)) not in (self.seat, -1):
            state = episode.history.state
            action = ask(self._opponent, public_view(state), seat, str(self._bot_seed))
            steps = sim.encode(state, seat, action)
            if isinstance(action, Resign):
                episode.history.resign(seat)
                sim.step(episode.position, seat, steps.pop())
            for index in steps:
                episode.try_step(seat, index)


class ProjectLEnvV1(ProjectLEnv):
    """`ProjectL-v1`, whose mask is empty once the game is over."""

    def _mask(self) -> Array:
        return mask_of(self._current().position, self.seat)


def _opponent_for(opponent: Opponent) -> int | Chooser:
    """The number of a compiled policy, or a bot."""
    if isinstance(opponent, str):
        return POLICIES.index(opponent) if opponent in POLICIES else load_bot(opponent)()
    if isinstance(opponent, type) or not callable(getattr(opponent, "choose", None)):
        raise ValueError(f"opponent must be a bot's name or an object with a choose method, not {quoted(opponent)}.")
    return opponent
