"""How well the built-in bots play, and the CPU that a turn takes: `python -m benchmarks.strength`.

The deals come from the arena's schedule, with the seats rotated, on a seed that tuning never uses.
"""

import time
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import click

from projectl.arena import Schedule
from projectl.bots import BUILT_IN, play_turn
from projectl.engine import new_game, result


class Match(NamedTuple):
    """The figures are those of the first of the `bots`."""

    bots: Sequence[str]
    games: int
    choices: dict[str, Any]


MATCHES = {
    "novice-random": Match(["novice", "random"], 400, {}),
    "novice-novice": Match(["novice", "novice"], 400, {}),
    "novice-greedy": Match(["novice", "greedy"], 400, {}),
    "greedy-random": Match(["greedy", "random"], 400, {}),
    "greedy-greedy": Match(["greedy", "greedy"], 400, {}),
    "expert-greedy": Match(["expert", "greedy"], 400, {}),
    "expert-3-greedy": Match(["expert", *["greedy"] * 3], 60, {}),
    "solo-normal": Match(["expert"], 40, {"difficulty": "normal"}),
    "solo-hard": Match(["expert"], 40, {"difficulty": "hard"}),
    "solo-unbeatable": Match(["expert"], 40, {"difficulty": "unbeatable"}),
    "first-edition": Match(["expert", "greedy"], 10, {"preset": "first_edition"}),
    "quick": Match(["expert", "greedy"], 10, {"preset": "quick"}),
    "line-clear": Match(["expert", *["greedy"] * 4], 10, {"mode": "line_clear"}),
}


def measure(match: Match, games: int, seed: str) -> dict[str, float]:
    """A shared win counts in part. The rivals' score is their mean, or the solo opponent's."""
    players = len(match.bots)
    schedule = Schedule(players, players, games, seed)
    wins, scores, rivals, seconds = [], [], [], []
    for pairing in map(schedule.pairing, range(schedule.games)):
        bots, me = [BUILT_IN[match.bots[entrant]]() for entrant in pairing.seats], pairing.seats.index(0)
        state = new_game(players, seed=pairing.deal_seed, **match.choices)
        while (final := result(state)) is None:
            seat, began = state.to_act[0], time.process_time()
            is_timed = seat == me and state.phase != "finishing_touches"
            _, state, _ = play_turn(bots[seat], state, seat, pairing.bot_seed)[-1]
            if is_timed:
                seconds.append(time.process_time() - began)
        wins.append(1 / len(final["winners"]) if me in final["winners"] else 0)
        scores.append(final["scores"].pop(me))
        rivals.append(fmean(final["scores"] or [final["opponent_score"] or 0]))
    return {
        "games": len(wins),
        "won %": 100 * fmean(wins),
        "score": fmean(scores),
        "rivals": fmean(rivals),
        "ms a turn": 1000 * fmean(seconds),
        "longest ms": 1000 * max(seconds),
    }


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--games", type=click.IntRange(1), help="Games in each match.  [default: those of the manual's table]")
@click.option("--seed", default="strength", show_default=True)
def main(names: tuple[str, ...], games: int | None, seed: str) -> None:
    for name in names or MATCHES:
        figures = measure(MATCHES[name], games or MATCHES[name].games, seed)
        click.echo(f"{name:16}" + "".join(f"  {label} {round(value, 1):<6}" for label, value in figures.items()))


if __name__ == "__main__":
    main()
