"""Playing a position out by a simple policy."""

import numpy as np

from .chance import Rng, random_below, redeal, seed_rng
from .compiler import macro, njit
from .greedy import greedy_steps
from .layout import PLAYERS, Indices, Position, copy_position
from .legality import list_legal, new_indices
from .referee import step
from .scoring import score
from .tables import Table
from .turns import NOBODY, next_seat

POLICIES = ("random", "greedy")
RANDOM, GREEDY = range(2)
NO_LIMIT = 1 << 62


@macro
def policy_steps(position: Position, seat: int, policy: int, rng: Rng, out: Indices) -> int:
    """Write the policy's next steps for a seat that may step to `out`, from `new_indices`, and give their number."""
    if policy == GREEDY:
        return greedy_steps(position, seat, out)
    count = list_legal(position, seat, out)
    out[0] = out[random_below(rng, count)]
    return min(count, 1)


@macro
def play_out(position: Position, policy: int, max_steps: int, rng: Rng, buffer: Indices) -> int:
    """Play in place until the game is over or `max_steps` are played, and give their number. It does not redeal."""
    steps = 0
    while steps < max_steps and next_seat(position) != NOBODY:
        seat = next_seat(position)
        count = min(policy_steps(position, seat, policy, rng, buffer), max_steps - steps)
        if not count:
            break
        for each in range(count):
            step(position, seat, buffer[each])
        steps += count
    return steps


@njit
def run_playouts(start: Position, policy: int, max_steps: int, seed: int, first: int, out: Table) -> None:
    """Fill each row of `out` with a playout's scores. Its stream is its number, so threads change no result."""
    position, buffer, rng = np.empty(len(start), np.int64), new_indices(), np.empty(1, np.uint64)
    for playout in range(len(out)):
        seed_rng(rng, seed, first + playout)
        copy_position(start, position)
        redeal(position, rng)
        play_out(position, policy, max_steps, rng, buffer)
        for seat in range(position[PLAYERS]):
            out[playout, seat] = score(position, seat)
