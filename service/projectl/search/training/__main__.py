"""Train `champion`'s network from nothing, by self-play, and write its weights."""

import os

# Matrices this small gain nothing from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import math
import time
from pathlib import Path
from random import Random

import click
import numpy as np

from ...sim import new_rng
from ...sim.kernels import new_indices
from ..chances import KINDS, STAGES
from ..kernels.evaluation import new_evaluator
from ..kernels.planning import new_planner
from ..kernels.recipes import Memo, new_memo
from ..searcher import Search
from ..weights import FILE_NAME, Weights, write_weights
from .calibration import fit_spreads
from .learning import BATCH, Learner
from .self_play import Examples, new_examples, play_game, start_game
from .setups import draw_setup

_GAMES_A_GENERATION = 250
_EXAMPLES_KEPT = 600_000
_USES_OF_AN_EXAMPLE = 4
_FIRST_RATE, _LAST_RATE = 1.5e-3, 4e-5
_EXPLORATION = 0.04
_SHARE_WITH_RANDOM_START = 0.06
_CALIBRATION_GAMES_A_GENERATION = 10
_GENERATIONS_A_CHECKPOINT = 25
_UNFITTED = np.ones((KINDS, STAGES))


def _play(weights: Weights, memo: Memo, progress: float, random: Random, examples: Examples) -> None:
    """Play one generation's games. Later generations search wider, and trust the network more."""
    planner, rng, buffer = (
        new_planner(new_evaluator(memo, *weights[:3])),
        new_rng(random.getrandbits(62)),
        new_indices(),
    )
    width, trace = (2, 0.9) if progress < 0.3 else (3, 0.85) if progress < 0.6 else (4, 0.8)
    for _ in range(_GAMES_A_GENERATION):
        random_steps = random.randrange(120) if random.random() < _SHARE_WITH_RANDOM_START else 0
        position = start_game(draw_setup(random), random_steps, rng, buffer)
        play_game(planner, position, width, _EXPLORATION, trace, rng, examples)


def _learn(learner: Learner, examples: Examples, fresh: int, progress: float, random: Random) -> float:
    """Learn from recent examples, and give the root of the mean squared error."""
    rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2
    written, generator = int(examples.written[0]), np.random.default_rng(random.getrandbits(62))
    # Early examples are soon out of date.
    ages = generator.integers(
        min(_EXAMPLES_KEPT, fresh + (written - fresh) // 4), size=(fresh * _USES_OF_AN_EXAMPLE // BATCH, BATCH)
    )
    return math.sqrt(np.mean([learner.step(examples, batch, rate) for batch in (written - 1 - ages) % _EXAMPLES_KEPT]))


@click.command(help=__doc__)
@click.option("--generations", type=click.IntRange(1), default=640, show_default=True, help="Each has 250 games.")
@click.option("--seed", default="training", show_default=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default=Path(__file__).parents[1] / FILE_NAME,
    help="Checkpoints go beside it, with .partial added to the name.  [default: the package's weights]",
)
def main(generations: int, seed: str, out: Path) -> None:
    learner = Learner(np.random.default_rng(Random(seed).getrandbits(62)))
    examples, memo, checkpoint = new_examples(_EXAMPLES_KEPT), new_memo(), out.with_name(f"{out.name}.partial")
    for generation in range(generations):
        weights = learner.weights(_UNFITTED)
        if generation % _GENERATIONS_A_CHECKPOINT == 0:
            write_weights(checkpoint, weights)
        random, progress, written = Random(f"{seed}:{generation}"), generation / generations, int(examples.written[0])
        _play(weights, memo, progress, random, examples)
        error = _learn(learner, examples, int(examples.written[0]) - written, progress, random)
        click.echo(f"Generation {generation + 1}: error {error:.2f} points, {time.process_time():.0f} s of CPU.")
    weights = learner.weights(_UNFITTED)
    write_weights(checkpoint, weights)
    spreads = fit_spreads(
        Search(weights, memo), generations * _CALIBRATION_GAMES_A_GENERATION, Random(f"{seed}:spreads")
    )
    write_weights(checkpoint, weights._replace(spreads=spreads))
    checkpoint.replace(out)


if __name__ == "__main__":
    main()
