"""Random play, against python-chess doing the same for chess: `python -m benchmarks.engine`.

A move is listing every legal action and applying a random one. The two take turns in short slices of CPU time,
so that both meet the same machine. Setting up each game is counted too.
"""

from collections.abc import Callable
from itertools import count
from random import Random
from time import process_time

import chess

from projectl.engine import apply, legal_actions, new_game

TARGET = 3.0
# Longer random games get stuck with few legal actions, which would flatter the figure.
_ROUNDS = 12
_CHESS_PLIES = 200
_SLICE_SECONDS = 0.05


def _project_l_game(rng: Random) -> int:
    state, moves = new_game(2, seed=rng.getrandbits(64)), 0
    while (turn := state.turn).round <= _ROUNDS and turn.to_act:
        seat = turn.to_act[0]
        state, _ = apply(state, seat, rng.choice(legal_actions(state, seat)))
        moves += 1
    return moves


def _chess_game(rng: Random) -> int:
    board = chess.Board()
    for moves in count():
        if moves == _CHESS_PLIES or not (legal := list(board.legal_moves)):
            break
        board.push(rng.choice(legal))
    return moves


class _Runner:
    def __init__(self, play: Callable[[Random], int]) -> None:
        self.play, self.rng = play, Random(1)
        self.moves, self.seconds = 0, 0.0

    def run_slice(self) -> None:
        start = process_time()
        while process_time() - start < _SLICE_SECONDS:
            self.moves += self.play(self.rng)
        self.seconds += process_time() - start


def measure(seconds: float = 3.0) -> dict[str, float]:
    """Moves a second of CPU for each, and their ratio. Each plays for `seconds`, from cold caches."""
    runners = _Runner(_project_l_game), _Runner(_chess_game)
    while runners[0].seconds < seconds:
        for runner in runners:
            runner.run_slice()
    ours, theirs = (runner.moves / runner.seconds for runner in runners)
    return {"engine_moves_per_second": ours, "chess_moves_per_second": theirs, "ratio": ours / theirs}


def main() -> None:
    figures = measure()
    print(f"Project L     {figures['engine_moves_per_second']:>9,.0f} moves a second")
    print(f"python-chess  {figures['chess_moves_per_second']:>9,.0f} moves a second")
    print(f"ratio         {figures['ratio']:>9.2f} (target: at least {TARGET:g})")


if __name__ == "__main__":
    main()
