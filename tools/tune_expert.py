"""Improve the weights of `expert` by self-play.

Each generation plays games with a narrow search, and fits the weights by least-squares temporal-difference learning
(LSTD): a position should be worth the points won in the next turn, plus the position after it. The turns played set
the level of the values. Nodes that were not played are followed for a turn too, on the same cards, and their
differences teach the choices.
"""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from projectl.bots import BUILT_IN, Chooser, play_turn
from projectl.bots.expert.bot import Budget, ExpertBot
from projectl.bots.expert.evaluator import Evaluator, Goals, goals_of, turns_left
from projectl.bots.expert.features import (
    PACE_FEATURES,
    POSITION_FEATURES,
    goal_features,
    pace_features,
    piece_features,
    position_features,
)
from projectl.bots.expert.moves import Node
from projectl.bots.expert.scenario import Scenario
from projectl.bots.expert.search import a_turn_later, beam_search, root_node, value_of
from projectl.bots.expert.weights import GROUPS, KNOTS, POINT, Weights, WeightsJson, shares_of_knots
from projectl.bots.position import position_of
from projectl.engine import State, new_game, public_view, score
from projectl.engine.lowlevel import ACTIONS_PER_TURN, FINISHING_TOUCHES, points_of

Vector = NDArray[np.float64]
Equation = tuple[Vector, Vector]
"""A position's features; and their fall over the next turn, followed by the points won in it."""

SHIPPED = Path(str(files("projectl.bots.expert") / "weights.json"))
NAMES = [(group, name) for group, names in GROUPS.items() for name in names]
WIDTH = 2
MEMORY = 0.8  # How much a generation counts against the next.
PLAYED_WEIGHT = 0.3  # A turn played carries the luck of the cards, and a comparison hardly any.
RIDGE, SMOOTHING = 0.3, 5.0
ANCHOR = 100.0  # How firmly the starting weights hold until the games outweigh them.


class Run(NamedTuple):
    """A seat's game: the position at the start and at the end of each of its turns, and the last one."""

    seat: int
    starts: list[State]
    ends: list[State]
    final: State


def runs(kind: str, weights: Weights, seed: str, number: int) -> list[Run]:
    """The learning seats' runs in one game. Sizes or difficulties take turns, and some rivals are `greedy`."""
    greedy = BUILT_IN["greedy"]()
    me: Chooser = ExpertBot(Budget(width=WIDTH, deals=0), {kind: weights})
    lineups = [[me]] if kind == "solo" else [[me, me], [me, greedy], [me] * 3, [greedy, me], [me, greedy, me, me]]
    bots = lineups[number % len(lineups)]
    difficulty = ("normal", "hard", "unbeatable")[number % 3] if kind == "solo" else None
    state = new_game(len(bots), seed=f"{seed}:{number}", difficulty=difficulty)
    found = [Run(seat, [], [], state) for seat in range(len(bots))]
    while not state.is_over:
        seat, before = state.to_act[0], state
        _, state, _ = play_turn(bots[seat], state, seat, seed)[-1]
        if before.phase != FINISHING_TOUCHES:
            found[seat].starts.append(before)
            found[seat].ends.append(state)
    return [run._replace(final=state) for run in found if bots[run.seat] is me]


def features_of(evaluator: Evaluator, supply: int, goals: Goals, after_turn: State, weights: Weights) -> Vector:
    """The seat's features less its rivals', as the evaluator weighs them."""

    def spread(supply: int, goals: Goals, position: tuple[int, ...], turns: float) -> Vector:
        features = (
            *goal_features(supply, goals),
            *piece_features(supply + sum(goal.placed for goal in goals)),
            *position,
        )
        return np.outer(features, shares_of_knots(turns)).ravel() * (turns > 0)

    turns = turns_left(after_turn, evaluator.seat, weights.pace)
    features = spread(supply, goals, position_features(after_turn, evaluator.seat), turns)
    for to_come, supply, goals in evaluator.rivals if turns else ():
        features -= spread(supply, goals, (0,) * len(POSITION_FEATURES), turns + to_come) / len(evaluator.rivals)
    return features


def lead(state: State, seat: int) -> float:
    """Points ahead of the solo opponent, or of the rivals' mean. The penalty counts only at the end."""
    points = [score(state, each) if state.is_over else points_of(player) for each, player in enumerate(state.players)]
    return points.pop(seat) - fmean(points or [state.setup.mode.rival_score(state) or 0])


def turns_played(run: Run, weights: Weights) -> Iterator[Equation]:
    rows = []
    for state in [*run.ends[:-1], run.final]:
        evaluator, me = Evaluator(state, run.seat, weights), state.players[run.seat]
        features = features_of(evaluator, me.pieces, goals_of(me, evaluator.goal_cache), state, weights)
        rows.append(np.append(features, -lead(state, run.seat)))
    return ((PLAYED_WEIGHT * row[:-1], row - following) for row, following in pairwise(rows))


def nodes_compared(state: State, seat: int, weights: Weights, flat: Vector) -> Iterator[Equation]:
    """The best nodes of a turn and a few others, each against their mean."""

    def row_of(node: Node) -> Vector:
        features = features_of(node.scenario.evaluator, node.supply, node.goals, node.scenario.after_turn(), weights)
        return np.append(features, features @ flat - value_of(node) / POINT)

    start = root_node(position_of(public_view(state)), seat, weights)
    nodes = [node for _, node in beam_search(start, ACTIONS_PER_TURN, WIDTH) if node.scenario.outlook.turns]
    if len(nodes) > 10:
        chance, deal = Random(len(nodes)), Scenario(state, start.scenario.evaluator)
        chosen = [nodes[0], chance.choice(nodes[1:8]), *chance.sample(nodes[8:40], 2), chance.choice(nodes)]
        now = np.array([row_of(node) for node in chosen])
        later = np.array([row_of(a_turn_later(node, deal, WIDTH)[1]) for node in chosen])
        yield from zip((now - now.mean(axis=0))[:, :-1], now - later, strict=True)


def flattened(document: WeightsJson) -> Vector:
    return np.ravel([document[group].get(name, [0.0] * len(KNOTS)) for group, name in NAMES])


class Learner:
    """The normal equations of the pace and of the values, with older generations fading."""

    def __init__(self, document: WeightsJson) -> None:
        self.document = document
        size = len(NAMES) * len(KNOTS)
        self._pace = np.zeros((len(PACE_FEATURES), len(PACE_FEATURES) + 1))
        self._values = ANCHOR * np.column_stack((np.eye(size), flattened(document)))
        steps = np.diff(np.eye(len(KNOTS)), axis=0)
        self._prior = RIDGE * np.eye(size) + SMOOTHING * np.kron(np.eye(len(NAMES)), steps.T @ steps)

    def learn(self, played: list[Run]) -> None:
        new: WeightsJson = {"pace": self._fit_pace(played), "goals": {}, "pieces": {}, "position": {}}
        weights = Weights(self.document | {"pace": new["pace"]})
        flat = flattened(self.document)
        self._values *= MEMORY
        for run in played:
            equations = list(turns_played(run, weights))
            for state in run.starts[:-1]:
                equations += nodes_compared(state, run.seat, weights, flat)
            features, changes = map(np.array, zip(*equations, strict=True))
            self._values += features.T @ changes
        solved = np.linalg.solve(self._values[:, :-1] + self._prior, self._values[:, -1])
        for (group, name), row in zip(NAMES, solved.reshape(len(NAMES), -1).round(4), strict=True):
            if row.any():
                new[group][name] = row.tolist()
        self.document = new

    def _fit_pace(self, played: list[Run]) -> dict[str, float]:
        rows = np.array(
            [
                (*pace_features(state, run.seat), min(len(run.ends) - 1 - index, KNOTS[-1] + 2))
                for run in played
                for index, state in enumerate(run.ends)
                if state.turn.last_round is None
            ]
        )
        self._pace = MEMORY * self._pace + rows[:, :-1].T @ rows
        solved = np.linalg.lstsq(self._pace[:, :-1], self._pace[:, -1], rcond=1e-9)[0]
        return dict(zip(PACE_FEATURES, solved.round(4).tolist(), strict=True))


def save(path: Path, documents: dict[str, WeightsJson]) -> None:
    """Write JSON with one feature a line."""
    text = re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(documents, indent=2))
    draft = path.with_suffix(".part")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("kind", type=click.Choice(["rivals", "solo"]))
@click.option("--generations", type=click.IntRange(1), default=10)
@click.option("--games", type=click.IntRange(1), default=100, help="Games in each generation.")
@click.option("--seed", default="tune", help="The benchmark's deals use other seeds.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=SHIPPED, show_default="the package's")
def main(kind: str, generations: int, games: int, seed: str, out: Path) -> None:
    if not out.parent.is_dir():
        raise click.ClickException(f"There is no folder {out.parent} to write to.")
    documents = json.loads(SHIPPED.read_text(encoding="utf-8"))
    learner = Learner(documents[kind])
    for generation in range(1, generations + 1):
        weights = Weights(learner.document)
        played = [run for number in range(games) for run in runs(kind, weights, f"{seed}:{generation}", number)]
        learner.learn(played)
        save(out, documents | {kind: learner.document})
        scores, leads = (fmean(measure(run.final, run.seat) for run in played) for measure in (score, lead))
        click.echo(f"generation {generation}: mean score {scores:.2f}, mean lead {leads:.2f}")


if __name__ == "__main__":
    main()
