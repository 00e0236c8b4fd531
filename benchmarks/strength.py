"""How well the built-in bots play, and the CPU that a turn takes: `python -m benchmarks.strength`.

The deals come from the arena's schedule, with the seats rotated, on a seed that tuning never uses.
"""

import time
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import click

from projectl.arena import Schedule
from projectl.bots import BUILT_IN, play_turn
from projectl.engine import new_game, result


class Matchup(NamedTuple):
    """The figures are those of the first of the `bots`."""

    bots: Sequence[str]
    games: int
    mode: str | None = None
    difficulty: str | None = None
    preset: str = "standard"


MATCHUPS = {
    "novice-random": Matchup(["novice", "random"], 400),
    "novice-novice": Matchup(["novice", "novice"], 400),
    "novice-greedy": Matchup(["novice", "greedy"], 400),
    "greedy-random": Matchup(["greedy", "random"], 400),
    "greedy-greedy": Matchup(["greedy", "greedy"], 400),
    "expert-greedy": Matchup(["expert", "greedy"], 400),
    "expert-3-greedy": Matchup(["expert", *["greedy"] * 3], 60),
    "solo-normal": Matchup(["expert"], 40, difficulty="normal"),
    "solo-hard": Matchup(["expert"], 40, difficulty="hard"),
    "solo-unbeatable": Matchup(["expert"], 40, difficulty="unbeatable"),
    "first-edition": Matchup(["expert", "greedy"], 10, preset="first_edition"),
    "quick": Matchup(["expert", "greedy"], 10, preset="quick"),
    "line-clear": Matchup(["expert", *["greedy"] * 4], 10, mode="line_clear"),
}


def measure(matchup: Matchup, games: int, seed: str) -> dict[str, float]:
    """A shared win counts in part. The rivals' score is their mean, or the solo opponent's."""
    players = len(matchup.bots)
    schedule = Schedule(players, players, games, seed)
    wins, scores, rivals, seconds = [], [], [], []
    for pairing in map(schedule.pairing, range(schedule.games)):
        bots, me = [BUILT_IN[matchup.bots[entrant]]() for entrant in pairing.seats], pairing.seats.index(0)
        state = new_game(
            players, seed=pairing.deal_seed, mode=matchup.mode, difficulty=matchup.difficulty, preset=matchup.preset
        )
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
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHUPS)))
@click.option("--games", type=click.IntRange(1), help="Games in each match.  [default: those of the manual's table]")
@click.option("--seed", default="strength", show_default=True)
def main(names: tuple[str, ...], games: int | None, seed: str) -> None:
    for name in names or MATCHUPS:
        figures = measure(MATCHUPS[name], games or MATCHUPS[name].games, seed)
        click.echo(f"{name:16}" + "".join(f"  {label} {round(value, 1):<6}" for label, value in figures.items()))


if __name__ == "__main__":
    main()
