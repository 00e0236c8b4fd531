"""The loop of training: threads play a generation of games, while the network learns from those before."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

import numpy as np

from ...sim import new_rng
from ...sim.kernels import new_indices
from ..lines import compile_search
from ..searcher import shared_search
from ..weights import Weights, shipped_weights
from .learning import BATCH, Learner
from .self_play import Examples, new_examples, play_game, start_game
from .setups import draw_setup

_GAMES_A_TASK = 32
_FEWEST_TASKS = 8
_EXAMPLES_KEPT = 600_000
_EXAMPLES_A_TASK = 400 * _GAMES_A_TASK
_USES_OF_AN_EXAMPLE = 3
_FIRST_RATE, _FIRST_RATE_WHEN_RESUMED, _LAST_RATE = 1.5e-3, 6e-4, 4e-5
# Adam's first steps are far too long for a network that has been trained.
_WARMING_STEPS = 600
_EXPLORATION, _CURIOSITY = 0.02, 0.06
_SHARE_WITH_RANDOM_START = 0.06


class Generation(NamedTuple):
    weights: Weights
    games: int
    """So far."""
    error: float
    """The root of the mean squared error, in points."""


class _Style(NamedTuple):
    width: int
    trace: float


# Later generations search wider, and trust the network more.
_STYLES = (_Style(2, 0.9), _Style(3, 0.85), _Style(4, 0.8))


def train(start: Weights | None, progress: Callable[[], float], threads: int, random: Random) -> Iterator[Generation]:
    """Until `progress`, which rises from 0, reaches 1. It gives at least one generation."""
    generator = np.random.default_rng(random.getrandbits(62))
    learner, examples = Learner(generator, start), new_examples(_EXAMPLES_KEPT)
    spreads, first_rate = (start or shipped_weights()).spreads, _FIRST_RATE_WHEN_RESUMED if start else _FIRST_RATE
    weights, games, steps = learner.weights(spreads), 0, 0
    with ThreadPoolExecutor(threads) as pool:

        def begin_games() -> Iterator[Examples]:
            style, current = _STYLES[-1 if start else min(int(3 * progress()), 2)], weights
            seeds = [random.getrandbits(62) for _ in range(max(_FEWEST_TASKS, 2 * threads))]
            return pool.map(lambda seed: _play(current, style, Random(seed)), seeds)

        playing = begin_games()
        while True:
            played, done = list(playing), min(progress(), 1)
            playing = begin_games() if done < 1 else iter(())
            fresh, games = sum(_keep(each, examples) for each in played), games + len(played) * _GAMES_A_TASK
            rate, errors = _LAST_RATE + (first_rate - _LAST_RATE) * (1 + math.cos(math.pi * done)) / 2, []
            for batch in _batches(examples, fresh, generator):
                steps += 1
                errors.append(learner.step(examples, batch, rate * (min(1, steps / _WARMING_STEPS) if start else 1)))
            weights = learner.weights(spreads)
            yield Generation(weights, games, math.sqrt(np.mean(errors)))
            if done == 1:
                return


def warm_up() -> None:
    """Compile the kernels of training, or load them from the cache."""
    compile_search()
    examples = _play(shipped_weights(), _STYLES[0], Random(0), games=1)
    Learner(np.random.default_rng(0), None).step(examples, np.arange(1), 0)


def _play(weights: Weights, style: _Style, random: Random, games: int = _GAMES_A_TASK) -> Examples:
    planner, examples = shared_search(weights).planner, new_examples(_EXAMPLES_A_TASK)
    rng, buffer = new_rng(random.getrandbits(62)), new_indices()
    for _ in range(games):
        random_steps = random.randrange(120) if random.random() < _SHARE_WITH_RANDOM_START else 0
        position = start_game(draw_setup(random), random_steps, rng, buffer)
        play_game(planner, position, style.width, _EXPLORATION, _CURIOSITY, style.trace, rng, examples)
    return examples


def _keep(new: Examples, kept: Examples) -> int:
    count = min(int(new.written[0]), _EXAMPLES_A_TASK)
    places = (kept.written[0] + np.arange(count)) % _EXAMPLES_KEPT
    for source, target in zip(new[:-1], kept[:-1], strict=True):
        target[places] = source[:count]
    kept.written[0] += count
    return count


def _batches(examples: Examples, fresh: int, generator: np.random.Generator) -> Iterator[np.ndarray]:
    written = int(examples.written[0])
    recent = min(_EXAMPLES_KEPT, fresh + (written - fresh) // 4)  # Early examples are soon out of date.
    for _ in range(max(1, fresh * _USES_OF_AN_EXAMPLE // BATCH)):
        yield (written - 1 - generator.integers(recent, size=BATCH)) % _EXAMPLES_KEPT
