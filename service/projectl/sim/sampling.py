"""`playouts`: many games from one position, in compiled code."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..engine import State
from ..engine.lowlevel import one_of, quoted
from .checked import as_seed
from .conversion import from_state
from .layout import Position
from .policies import NO_LIMIT, POLICIES, run_playouts
from .tables import Table
from .validation import check_position, check_whole

# Compiled code ignores Ctrl-C, so the work is cut into pieces. Small ones also keep all threads busy to the end.
_LARGEST_PIECE = 1024
_PIECES_PER_THREAD = 8


def playouts(
    state: State | Position,
    count: int,
    seed: int | str,
    policy: str = "random",
    max_steps: int | None = None,
    threads: int = 1,
) -> Table:
    """The final scores of `count` games, shaped `(count, seats)`. Each deals the unseen cards anew.

    `random` plays any legal step, and `greedy` plays like the bot of that name. A game that `max_steps` cuts short
    scores as it stands. A seed gives the same scores with any number of threads.
    """
    position = from_state(state) if isinstance(state, State) else state
    players = check_position(position)
    if not isinstance(policy, str) or policy not in POLICIES:
        raise ValueError(f"{quoted(policy)} is no policy. Use {one_of(POLICIES)}.")
    limit = NO_LIMIT if max_steps is None else check_whole("max_steps", max_steps, 0, NO_LIMIT)
    threads = check_whole("threads", threads, 1, 1024)
    arguments = position.copy(), POLICIES.index(policy), limit, as_seed(seed)
    scores = np.empty((check_whole("count", count, 0, 10**9), players), np.int64)
    piece = min(_LARGEST_PIECE, len(scores) // (threads * _PIECES_PER_THREAD) + 1)

    def play(first: int) -> None:
        run_playouts(*arguments, first, scores[first : first + piece])

    firsts = range(0, len(scores), piece)
    if threads == 1:
        for first in firsts:
            play(first)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(play, firsts))
    return scores
