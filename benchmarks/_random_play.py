"""The compiled loops of the `simulator` benchmark. They stand apart, so that the other benchmarks need no Numba."""

import numpy as np

from projectl import sim
from projectl.sim import actions, kernels
from projectl.sim.kernels import Position, Rng
from projectl.sim.layout import ROUND
from projectl.sim.tables import Table


@sim.njit
def play_games(first: Position, games: int, rounds: int, seed: int) -> int:
    """The work of the `engine` benchmark: deal, then list all legal steps and play a random one. Gives the moves."""
    position, rng, listed, moves = first.copy(), sim.new_rng(seed), kernels.new_indices(), 0
    for _ in range(games):
        kernels.copy_position(first, position)
        kernels.new_deal(position, rng)
        while position[ROUND] <= rounds and not sim.is_over(position):
            seat = sim.next_seat(position)
            count, index = kernels.list_legal(position, seat, listed), actions.MASTER
            # The engine lists neither of these, and each begins several steps. Without them the games are alike.
            while index == actions.MASTER or actions.RECYCLE_IN_ORDER <= index < actions.PUT_UNDER:
                index = listed[kernels.random_below(rng, count)]
            sim.step(position, seat, index)
            moves += not sim.in_action(position)
    return moves


@sim.njit
def random_actions(masks: Table, rng: Rng) -> Table:
    """A random allowed index for each row."""
    chosen, allowed = np.empty(len(masks), np.int64), np.empty(sim.ACTION_COUNT + 1, np.int64)
    for game in range(len(masks)):
        count = 0
        for index in range(sim.ACTION_COUNT):
            allowed[count] = index
            count += masks[game, index]
        chosen[game] = allowed[kernels.random_below(rng, count)]
    return chosen
