"""One game of the PettingZoo or the Gymnasium environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from .. import sim
from ..engine.lowlevel import make_deal
from ..records import Record
from ..sim.checked import step_if_legal
from ..sim.validation import check_whole
from .history import History, agent_names
from .options import Options
from .rendering import rendered
from .stepping import earned, log_size, log_step


class Episode:
    def __init__(self, options: Options, seed: int | None, generator: np.random.Generator) -> None:
        """The game that `new_game` gives for the seed, or without one for the generator's next number."""
        setup, self._reward = options.setup, options.reward
        deal = make_deal(setup, int(generator.integers(1 << 63)) if seed is None else seed, options.deal)
        self.log = np.zeros(log_size(setup), np.int32)
        self.history = History(setup, deal, self.log)
        self.position = sim.from_state(self.history.state)
        self._paid = [0] * setup.players

    def try_step(self, seat: int, action: Any) -> bool:
        """Play the step if it is legal. One that is outside the action space raises."""
        index = check_whole("action", action, 0, sim.ACTION_COUNT - 1)
        if is_legal := step_if_legal(self.position, seat, index):
            log_step(self.position, seat, index, self.log)
        return is_legal

    def collect_reward(self, seat: int) -> float:
        """What the seat has earned since the last call."""
        before, self._paid[seat] = self._paid[seat], earned(self.position, seat, self._reward)
        return float(self._paid[seat] - before)

    def outcome(self) -> dict[str, list[int]]:
        """The fields that a finished game adds to `info`."""
        if not sim.is_over(self.position):
            return {}
        return {"scores": sim.scores(self.position).tolist(), "ranks": sim.ranks(self.position).tolist()}


class EpisodeViews:
    """What the two environments of one game show of it."""

    render_mode: str | None
    _episode: Episode | None = None

    @property
    def position(self) -> sim.Position:
        """A copy of the simulator's position, unseen cards included."""
        return self._current().position.copy()

    def record(self, names: Sequence[str] | None = None) -> Record:
        """The game so far as a record, with a name for each seat."""
        history = self._current().history
        return history.record(agent_names(history.state.setup.players) if names is None else names)

    def render(self) -> Any:
        return rendered(self._current().history, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _current(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("There is no game yet. Call reset first.")
        return self._episode
