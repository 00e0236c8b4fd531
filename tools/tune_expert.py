"""Fit the weights of `expert` by self-play.

Each generation plays games with a narrow search and records the features at the end of every turn. Least-squares
temporal-difference learning, LSTD(lambda), then fits them to the lead that followed. From scratch, the first
generation learns from `greedy`. The same arguments give the same games.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from projectl.bots import BUILT_IN, Chooser, ask
from projectl.bots.expert.bot import Budget, ExpertBot
from projectl.bots.expert.features import (
    PACE_FEATURES,
    TABLE_FEATURES,
    job_features,
    pace_features,
    piece_features,
    table_features,
)
from projectl.bots.expert.jobs import JobBoard
from projectl.bots.expert.judge import jobs_of, turns_left
from projectl.bots.expert.weights import GROUPS, KNOTS, Weights, shares_of_knots
from projectl.engine import Place, State, apply, legal_actions, new_game, public_view, score
from projectl.engine.bag import kinds
from projectl.engine.scoring import points_of
from projectl.engine.state import FINISHING_TOUCHES

Matrix = NDArray[np.float64]
Document = dict[str, Any]

SHIPPED = Path(str(files("projectl.bots.expert") / "weights.json"))
NAMES = [(group, name) for group, names in GROUPS.items() for name in names]
QUICK = Budget(width=2, deals=0)
EXPLORE = 0.04  # The share of actions chosen at random, so that poor positions are seen too.
LAMBDA = 0.5
MEMORY = 0.85  # How much a generation counts against the next.
RIDGE, SMOOTHING = 1.0, 20.0


@dataclass
class Sample:
    """A seat's position at the end of one of its turns. `explored` says that the turn held a random action."""

    state: State
    seat: int
    explored: bool


def play(state: State, bots: list[Chooser], seed: str) -> tuple[State, list[list[Sample]]]:
    """The end of a game, and each seat's samples."""
    chance, explored = Random(seed), False
    samples: list[list[Sample]] = [[] for _ in bots]
    while not state.is_over:
        seat, finishing = state.to_act[0], state.phase == FINISHING_TOUCHES
        is_last = state.players[seat].actions_left == 1
        if not finishing and chance.random() < EXPLORE:
            legal, explored = legal_actions(state, seat), True
            action = chance.choice([each for each in legal if not isinstance(each, Place)] or legal)
        else:
            action = ask(bots[seat], public_view(state), seat, seed)
        state, _ = apply(state, seat, action)
        if is_last and not finishing:
            samples[seat].append(Sample(state, seat, explored))
            explored = False
    return state, samples


def games(kind: str, weights: Weights | None, count: int, seed: str) -> Iterator[tuple[State, list[list[Sample]]]]:
    """Games of each size or difficulty in turn, with the samples of the learning seats. Some rivals are `greedy`."""
    greedy = BUILT_IN["greedy"]()
    learner = ExpertBot(QUICK, {kind: weights}) if weights else greedy
    tables = [[learner] * 2, [learner, greedy], [learner] * 3, [greedy, learner], [learner, greedy, learner, learner]]
    for number in range(count):
        bots: list[Chooser] = [learner] if kind == "solo" else [*tables[number % len(tables)]]
        difficulty = ("normal", "hard", "unbeatable")[number % 3] if kind == "solo" else None
        name = f"{seed}:{number}"
        end, samples = play(new_game(len(bots), seed=name, difficulty=difficulty), bots, name)
        yield end, [run for run, bot in zip(samples, bots, strict=True) if bot is learner]


def features_of(sample: Sample, pace: list[float]) -> Matrix:
    """The seat's features less its rivals', laid out as the judge weighs them."""
    state, seat = sample.state, sample.seat
    turns = turns_left(state, seat, pace)
    features = own_features(state, seat, turns, table_features(state, seat))
    for rival in rivals_of(state, seat):
        theirs = own_features(state, rival, turns + (rival > seat), (0,) * len(TABLE_FEATURES))
        features -= theirs / (len(state.players) - 1)
    return features


def own_features(state: State, seat: int, turns: float, table: tuple[int, ...]) -> Matrix:
    player = state.players[seat]
    jobs = jobs_of(player, JobBoard(kinds(state.stock)))
    owned = player.pieces + sum(job.placed for job in jobs)
    features = (*job_features(player.pieces, jobs), *piece_features(owned), *table)
    return np.outer(features, shares_of_knots(turns)).ravel()


def rivals_of(state: State, seat: int) -> list[int]:
    return [other for other in range(len(state.players)) if other != seat]


def lead(state: State, seat: int) -> float:
    """Points ahead of the solo opponent, or of the rivals' mean. The penalty counts only at the end."""
    points = [score(state, each) if state.is_over else points_of(player) for each, player in enumerate(state.players)]
    others = [points[rival] for rival in rivals_of(state, seat)] or [state.setup.mode.rival_score(state) or 0]
    return points[seat] - fmean(others)


class Learner:
    """The normal equations of the pace and of the values, with older generations fading."""

    def __init__(self) -> None:
        size = len(NAMES) * len(KNOTS)
        self._pace = np.zeros((len(PACE_FEATURES), len(PACE_FEATURES) + 1))
        self._values = np.zeros((size, size + 1))
        steps = np.diff(np.eye(len(KNOTS)), axis=0)
        self._prior = RIDGE * np.eye(size) + SMOOTHING * np.kron(np.eye(len(NAMES)), steps.T @ steps)

    def learn(self, played: list[tuple[State, list[list[Sample]]]]) -> Document:
        runs = [(end, run) for end, seats in played for run in seats]
        pace = self._fit_pace([run for _, run in runs])
        rows = [row for end, run in runs for row in self._transitions(end, run, pace)]
        traces, changes = (np.array(column) for column in zip(*rows, strict=True))
        self._values = MEMORY * self._values + traces.T @ changes
        solved = np.linalg.solve(self._values[:, :-1] + self._prior, self._values[:, -1])
        document: Document = {"pace": dict(zip(PACE_FEATURES, pace, strict=True)), **{group: {} for group in GROUPS}}
        for (group, name), row in zip(NAMES, solved.reshape(len(NAMES), -1).round(4), strict=True):
            if row.any():
                document[group][name] = row.tolist()
        return document

    def _fit_pace(self, runs: list[list[Sample]]) -> list[float]:
        rows = np.array(
            [
                (*pace_features(sample.state, sample.seat), min(len(run) - 1 - index, KNOTS[-1] + 2))
                for run in runs
                for index, sample in enumerate(run)
                if sample.state.turn.last_round is None
            ]
        )
        self._pace = MEMORY * self._pace + rows[:, :-1].T @ rows
        solved = np.linalg.lstsq(self._pace[:, :-1], self._pace[:, -1], rcond=1e-9)[0]
        return [round(float(weight), 4) for weight in solved]

    def _transitions(self, end: State, run: list[Sample], pace: list[float]) -> Iterator[tuple[Matrix, Matrix]]:
        """For each turn: its eligibility trace, and the fall in the features followed by the points won."""
        features = [features_of(sample, pace) for sample in run[:-1]]
        features.append(np.zeros(len(self._prior)))
        leads = [lead(sample.state, sample.seat) for sample in run[:-1]]
        leads.append(lead(end, run[0].seat))
        trace = features[-1]
        for index, following in enumerate(run[1:]):
            trace = features[-1] if following.explored else LAMBDA * trace + features[index]
            yield trace, np.append(features[index] - features[index + 1], leads[index + 1] - leads[index])


def save(path: Path, documents: dict[str, Document]) -> None:
    """Write JSON with one feature a line."""
    text = re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(documents, indent=2))
    draft = path.with_suffix(".part")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("kind", type=click.Choice(["rivals", "solo"]))
@click.option("--generations", type=click.IntRange(1), default=12)
@click.option("--games", "count", type=click.IntRange(1), default=300, help="Games in each generation.")
@click.option("--seed", default="tune", help="The benchmark's deals use other seeds.")
@click.option("--from-scratch", is_flag=True, help="Start from greedy's play, not from the shipped weights.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=SHIPPED, show_default="the package's")
def main(kind: str, generations: int, count: int, seed: str, from_scratch: bool, out: Path) -> None:
    if not out.parent.is_dir():
        raise click.ClickException(f"There is no folder {out.parent} to write to.")
    documents = json.loads(SHIPPED.read_text(encoding="utf-8"))
    learner, weights = Learner(), None if from_scratch else Weights(documents[kind])
    for generation in range(generations):
        played = list(games(kind, weights, count, f"{seed}:{generation}"))
        documents[kind] = learner.learn(played)
        weights = Weights(documents[kind])
        save(out, documents)
        ends = [(end, run[0].seat) for end, runs in played for run in runs]
        means = (fmean(measure(end, seat) for end, seat in ends) for measure in (score, lead))
        click.echo("generation {}: mean score {:.2f}, mean lead {:.2f}".format(generation + 1, *means))


if __name__ == "__main__":
    main()
