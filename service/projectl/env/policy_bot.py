"""A trained policy as an ordinary bot."""

from abc import abstractmethod
from typing import SupportsIndex

import numpy as np

from .. import sim
from ..bots import Bot
from ..engine import Action, View, sample_state
from .options import Array, mask_of


class PolicyBot(Bot):
    """Write `choose_step`. The bot calls it until the steps make up an action."""

    def __init__(self) -> None:
        # The arena and the server's clock time `choose`, and so must not meet a compile there.
        sim.warm_up()

    @abstractmethod
    def choose_step(self, observation: Array, mask: Array) -> SupportsIndex:
        """An index that the boolean `mask` allows. The `observation` is the same as in the environments."""

    def choose(self, view: View, seat: int) -> Action:
        state = sample_state(view)
        position = sim.from_state(state)
        steps: list[int] = []
        while not steps or sim.in_action(position):
            index = self.choose_step(sim.observe(position, seat), mask_of(position, seat).view(np.bool_))
            steps.append(index.__index__())
            sim.step(position, seat, steps[-1])
        return sim.decode(state, seat, steps)
