"""The simulator and the vector environment, beside the engine and OpenSpiel.

All sides take turns in short slices of CPU time, so that they meet the same machine.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import count
from random import Random
from statistics import fmean, median
from time import perf_counter, process_time

from projectl.bots import BUILT_IN, play_turn
from projectl.engine import new_game, public_view, sample_state, score

from .engine import _ROUNDS, _project_l_game, _Runner
from .figures import Failed, Figure, Size

_VECTOR_GAMES = 256
# Board games with a C++ implementation. The fastest is reported.
_OPENSPIEL_GAMES = ("connect_four", "breakthrough", "othello", "backgammon", "mancala", "hex")
_FIRST_STEP = """
from projectl import engine, sim
position = sim.from_state(engine.new_game())
sim.step(position, 0, sim.legal(position, 0)[0])
"""


def simulator(size: Size) -> Iterator[Figure]:
    _need_extra()
    yield from _random_play(size.seconds / 8)
    yield from _greedy_playouts(5 * size.games)
    yield from _two_threads(size)


def simulator_start(size: Size) -> Iterator[Figure]:
    """A run that is too short for a compile measures only the start from the cache."""
    _need_extra()
    compile_all = ["-m", "projectl.sim", "projectl.env"]
    if size.seconds >= 1:
        with tempfile.TemporaryDirectory() as folder:
            seconds = _seconds_of(compile_all, PROJECTL_CACHE_DIR=folder)
        yield Figure("Compiling the simulator and the environments", seconds, "s", at_most=60)
    _seconds_of(compile_all)
    seconds = median(_seconds_of(["-c", _FIRST_STEP]) for _ in range(min(size.rounds, 5)))
    yield Figure("Python's start, the import and a first step, once compiled", seconds, "s", at_most=2)


def _need_extra() -> None:
    if not all(map(find_spec, ("numba", "gymnasium", "pettingzoo"))):
        raise Failed('It needs the extra rl. Run: pip install "projectl[rl]"')


def _random_play(seconds: float) -> Iterator[Figure]:
    from projectl import sim

    from ._random_play import play_games

    first = sim.from_state(new_game())
    play_games(first, 1, _ROUNDS, 0)
    engine, compiled = (
        _Runner(_project_l_game),
        _Runner(lambda rng: play_games(first, 1000, _ROUNDS, rng.getrandbits(63))),
    )
    vectors = {opponent: _VectorRunner(opponent) for opponent in ("random", None, "greedy")}
    others = {name: _Runner(play) for name, play in _openspiel_games().items()}
    while engine.seconds < seconds:
        for runner in (engine, compiled, *vectors.values(), *others.values()):
            runner.run_slice()
    yield Figure("Random play, against the engine", _pace(compiled) / _pace(engine), "x", at_least=70)
    yield Figure("Simulator: moves a second", _pace(compiled))
    yield Figure("Engine: moves a second", _pace(engine))
    if others:
        fastest = max(others, key=lambda name: _pace(others[name]))
        yield Figure(f"Random play, against OpenSpiel's {fastest}", _pace(compiled) / _pace(others[fastest]), "x")
        yield Figure(f"OpenSpiel's {fastest}, from Python: moves a second", _pace(others[fastest]))
    gains = {opponent: _pace(runner) / _pace(engine) for opponent, runner in vectors.items()}
    yield Figure("vector_env, against the engine", gains["random"], "x", at_least=15)
    yield Figure("vector_env in self-play, against the engine", gains[None], "x", at_least=15)
    yield Figure("vector_env with greedy as the opponent, against the engine", gains["greedy"], "x")
    yield Figure(f"vector_env of {_VECTOR_GAMES} games: steps a second", _pace(vectors["random"]))


def _pace(runner: _Runner) -> float:
    return runner.moves / runner.seconds


class _VectorRunner(_Runner):
    """Times the environment's steps, and not the choice of actions. The opponent's steps are not counted."""

    def __init__(self, opponent: str | None) -> None:
        from projectl import env, sim

        from ._random_play import random_actions

        self.games, self.moves, self.seconds = env.vector_env(_VECTOR_GAMES, opponent=opponent), 0, 0.0
        self.choose = partial(random_actions, rng=sim.new_rng(0))
        self.masks = self.games.reset(seed=0)[1]["action_mask"]

    def run_slice(self) -> None:
        for _ in range(200):
            actions, start = self.choose(self.masks), process_time()
            self.masks = self.games.step(actions)[4]["action_mask"]
            self.seconds += process_time() - start
            self.moves += _VECTOR_GAMES


def _openspiel_games() -> dict[str, Callable[[Random], int]]:
    if not find_spec("pyspiel"):
        print("To compare with OpenSpiel, run: pip install open-spiel", file=sys.stderr)
        return {}
    import pyspiel

    def player(name: str) -> Callable[[Random], int]:
        game = pyspiel.load_game(name)

        def play(rng: Random) -> int:
            state = game.new_initial_state()
            for moves in count():  # noqa: B007
                if not (legal := state.legal_actions()):
                    break
                state.apply_action(rng.choice(legal))
            return moves

        return play

    return {name: player(name) for name in _OPENSPIEL_GAMES}


def _greedy_playouts(games: int) -> Iterator[Figure]:
    from projectl import sim

    bot, per_game = BUILT_IN["greedy"](), 100
    sim.warm_up()
    python_scores, compiled_scores, python_seconds, compiled_seconds = [], [], 0.0, 0.0
    for seed in range(games):
        first, start = new_game(seed=seed), process_time()
        state = sample_state(public_view(first), seed + games)
        while not state.is_over:
            _, state, _ = play_turn(bot, state, state.to_act[0], seed="")[-1]
        python_scores += [score(state, 0), score(state, 1)]
        middle = process_time()
        compiled_scores.append(sim.playouts(first, per_game, seed, "greedy").mean())
        python_seconds, compiled_seconds = python_seconds + middle - start, compiled_seconds + process_time() - middle
    ratio = python_seconds / compiled_seconds * per_game
    yield Figure("greedy playouts, against the Python greedy's games", ratio, "x", at_least=100)
    yield Figure("greedy playouts a second", games * per_game / compiled_seconds)
    difference = abs(fmean(compiled_scores) - fmean(python_scores))
    yield Figure("greedy playouts: difference in mean score, in points", difference, at_most=2)


def _two_threads(size: Size) -> Iterator[Figure]:
    """Only wall time can show this, so the machine must have two idle cores."""
    from projectl import sim

    def seconds_with(threads: int) -> float:
        start = perf_counter()
        sim.playouts(new_game(), 100 * size.games, 0, "greedy", threads=threads)
        return perf_counter() - start

    gains = [seconds_with(1) / seconds_with(2) for _ in range(min(size.rounds, 15))]
    yield Figure("Two threads, against one", median(gains), "x", at_least=1.8)


def _seconds_of(arguments: list[str], **variables: str) -> float:
    start = perf_counter()
    result = subprocess.run([sys.executable, *arguments], env=os.environ | variables, capture_output=True, text=True)
    if result.returncode:
        raise Failed(result.stderr)
    return perf_counter() - start


BENCHMARKS = {"simulator": simulator, "simulator-start": simulator_start}
