"""Monte Carlo tree search on the simulator. It needs the extra `sim`.

projectl arena examples/bots/mcts.py:MCTS greedy --games 20
"""

import numpy as np

from projectl import engine, sim
from projectl.bots import Bot
from projectl.engine import Action, View
from projectl.sim import kernels

EXPLORATION = 12.0  # in points
GREEDY_PRIOR = 0.25


@sim.njit  # Numba's own njit works too. This one also keeps the compiled code on disk.
def select(position, seat, children, visits, totals, node, buffer):
    """The most promising legal step, by PUCT. The step that `greedy` would take has the highest prior."""
    kernels.greedy_steps(position, seat, buffer)
    usual, count = buffer[0], kernels.list_legal(position, seat, buffer)
    best, most = usual, -np.inf
    for index in buffer[:count]:
        child = children[node, index]
        mean = totals[child] / visits[child] if child else totals[node] / max(visits[node], 1)
        prior = GREEDY_PRIOR * (index == usual) + (1 - GREEDY_PRIOR) / count
        value = mean + EXPLORATION * prior * np.sqrt(visits[node] + 1) / (1 + (visits[child] if child else 0))
        if value > most:
            best, most = index, value
    return best


@sim.njit
def search(root, seat, playouts, seed):
    """The most visited first step. The tree covers the rest of the seat's turn, and `greedy` plays on from there."""
    children = np.zeros((playouts + 1, sim.ACTION_COUNT), np.int32)  # Node 0 is the root, so 0 means no child.
    visits, totals = np.zeros(playouts + 1), np.zeros(playouts + 1)
    rng, buffer = sim.new_rng(seed), kernels.new_indices()
    for new_node in range(1, playouts + 1):
        position, path = root.copy(), [0]
        while sim.next_seat(position) == seat and path[-1] != new_node:
            node = path[-1]
            index = select(position, seat, children, visits, totals, node, buffer)
            children[node, index] = children[node, index] or new_node
            path.append(children[node, index])
            if node == 0:
                # All first steps meet the same series of deals, so that luck cancels out between them.
                kernels.seed_rng(rng, seed, int(visits[path[-1]]))
                sim.redeal(position, rng)
            sim.step(position, seat, index)
        kernels.play_out(position, kernels.GREEDY, kernels.NO_LIMIT, rng, buffer)
        for node in path:
            visits[node] += 1
            totals[node] += kernels.margin(position, seat)
    best = 0
    for index in sim.legal(root, seat):
        if children[0, index] and (not children[0, best] or visits[children[0, index]] > visits[children[0, best]]):
            best = index
    return best


class MCTS(Bot):
    def __init__(self, playouts: int = 500) -> None:
        self.playouts = playouts
        # Compile now, before any clock runs.
        sim.warm_up()
        search(sim.from_state(engine.new_game()), 0, 1, 0)

    def choose(self, view: View, seat: int) -> Action:
        state = engine.sample_state(view)
        if state.phase == "finishing_touches":
            return engine.best_finish(state, seat)
        position, steps = sim.from_state(state), []
        while not steps or sim.in_action(position):
            steps.append(search(position, seat, self.playouts, self.random.getrandbits(63)))
            sim.step(position, seat, steps[-1])
        return sim.decode(state, seat, steps)
