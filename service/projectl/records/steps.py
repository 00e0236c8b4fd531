"""A game as the simulator's steps, for learning from it. This needs the extra `sim`."""

from collections.abc import Iterator
from itertools import islice
from math import nan

import numpy as np

from .. import sim
from ..engine import State, result
from ..sim.tables import Table
from .replay import Replay

# The type of each array, and the shape of a row. An observation with more seats than one is wider.
STEP_ARRAYS: dict[str, tuple[type, tuple[int, ...]]] = {
    "observation": (np.int16, (sim.observation_size(1),)),
    "mask": (np.bool_, (sim.ACTION_COUNT,)),
    "action": (np.int64, ()),
    "seat": (np.int64, ()),
    "game": (np.int64, ()),
    "result": (np.float32, ()),
}
_ROWS_PER_BLOCK = 512


def step_blocks(replay: Replay, game: int) -> Iterator[dict[str, Table]]:
    """The game's rows of each array, some at a time, since the longest game's would take 100 MB."""
    rows = _rows(replay, game)
    while block := list(islice(rows, _ROWS_PER_BLOCK)):
        columns = zip(STEP_ARRAYS.items(), zip(*block, strict=True), strict=True)
        yield {name: np.array(column, kind) for (name, (kind, _)), column in columns}


def _rows(replay: Replay, game: int) -> Iterator[tuple[Table, Table, int, int, int, float]]:
    before, position, results = replay.first, sim.from_state(replay.first), _results(replay.state)
    for seat, action, after, _ in replay.steps:
        for index in sim.encode(before, seat, action):
            if index >= 0:  # Resigning and timing out lie outside the action space.
                mask = np.zeros(sim.ACTION_COUNT, np.bool_)
                mask[sim.legal(position, seat)] = True
                yield sim.observe(position, seat), mask, index, seat, game, results[seat]
            sim.step(position, seat, index)
        before = after


def _results(state: State) -> list[float]:
    """What the environments' reward `win` pays each seat."""
    if (outcome := result(state)) is None:
        return [nan] * state.setup.players
    winners = outcome["winners"]
    return [float(len(winners) == 1) if seat in winners else -1.0 for seat in range(state.setup.players)]
