"""The PettingZoo environment: an agent in each seat."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from .. import sim
from .episode import Episode, EpisodeViews
from .history import agent_names
from .options import Array, Options, last_mask, mask_of
from .rendering import RENDER_FPS, RENDER_MODES


class ProjectLAECEnv(EpisodeViews, AECEnv):  # type: ignore[misc]
    """An agent keeps the move for several steps. Where seats act at once, the lower one goes first."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"projectl_v{sim.OBSERVATION_VERSION}",
        "render_modes": list(RENDER_MODES),
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(self, players: int = 2, *, reward: str = "win", render_mode: str | None = None, **game: Any) -> None:
        super().__init__()
        self._options, self.render_mode = Options(players, reward, render_mode, game), render_mode
        self._generator = np.random.default_rng()
        self.possible_agents = agent_names(players)
        self.action_spaces = {agent: spaces.Discrete(sim.ACTION_COUNT) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._options.observation_space(),
                action_mask=spaces.Box(0, 1, (sim.ACTION_COUNT,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if (seed := self._options.seed_for_reset(seed)) is not None:
            self._generator = np.random.default_rng(seed)
        self._episode = Episode(self._options, seed, self._generator)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[sim.next_seat(self._episode.position)]

    def observe(self, agent: str) -> dict[str, Array]:
        position, seat = self._current().position, self.possible_agents.index(agent)
        if sim.is_over(position):
            mask = last_mask()
        else:
            mask = mask_of(position, seat) if agent == self.agent_selection else np.zeros(sim.ACTION_COUNT, np.int8)
        return {"observation": sim.observe(position, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises `ValueError`, and changes nothing."""
        episode, agent = self._current(), self.agent_selection
        if not self.agents:
            raise ResetNeeded("The game is over. Call reset for the next.")
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if not episode.try_step(self.possible_agents.index(agent), action):
            raise ValueError(f"Action {action} is not legal for {agent} now. Choose one that its action_mask allows.")
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {each: episode.collect_reward(seat) for seat, each in enumerate(self.agents)}
        self._accumulate_rewards()
        if sim.is_over(episode.position):
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {each: episode.outcome() for each in self.agents}
        else:
            self.agent_selection = self.agents[sim.next_seat(episode.position)]
        if self.render_mode == "human":
            self.render()
