"""How well the built-in bots play, and the CPU that a turn takes: `python -m benchmarks.strength`.

The deals come from the arena's schedule, with the seats rotated, on a seed that training never uses.
Each ± is half of a 95% interval. Without names, it plays the matches that need no `champion`.
"""

import time
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import click

from projectl.arena import Pairing, Schedule
from projectl.bots import load_bot, play_turn
from projectl.bots.champion import DEFAULT_BUDGET
from projectl.engine import new_game, result

from .intervals import half_interval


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
_WITHOUT_CHAMPION = tuple(MATCHUPS)
MATCHUPS |= {
    "champion-expert": Matchup(["champion", "expert"], 200),
    "champion-3-expert": Matchup(["champion", *["expert"] * 3], 60),
    "tenth-expert": Matchup([f"champion,budget={DEFAULT_BUDGET // 10}", "expert"], 100),
    "tenfold-champion": Matchup([f"champion,budget={10 * DEFAULT_BUDGET}", "champion"], 64),
    "champion-solo": Matchup(["champion"], 200, difficulty="unbeatable"),
    "expert-solo": Matchup(["expert"], 200, difficulty="unbeatable"),
}


class Outcome(NamedTuple):
    """A shared win counts in part. The rivals' score is their mean, or the solo opponent's."""

    deal: int
    won: float
    score: int
    rivals: float
    seconds: list[float]
    """The CPU of each turn."""
    rivals_seconds: list[float]


def play(matchup: Matchup, pairing: Pairing) -> Outcome:
    bots, me = [load_bot(matchup.bots[entrant])() for entrant in pairing.seats], pairing.seats.index(0)
    state = new_game(
        len(bots), seed=pairing.deal_seed, mode=matchup.mode, difficulty=matchup.difficulty, preset=matchup.preset
    )
    seconds: list[float] = []
    rivals_seconds: list[float] = []
    while (final := result(state)) is None:
        seat, is_timed, began = state.to_act[0], state.phase != "finishing_touches", time.process_time()
        _, state, _ = play_turn(bots[seat], state, seat, pairing.bot_seed)[-1]
        if is_timed:
            (seconds if seat == me else rivals_seconds).append(time.process_time() - began)
    won, score = 1 / len(final["winners"]) if me in final["winners"] else 0, final["scores"].pop(me)
    rivals = fmean(final["scores"] or [final["opponent_score"] or 0])
    return Outcome(pairing.deal, won, score, rivals, seconds, rivals_seconds)


def figures_of(outcomes: Sequence[Outcome]) -> dict[str, str]:
    def mean(value: Callable[[Outcome], float]) -> str:
        values = [(each.deal, value(each)) for each in outcomes]
        return f"{fmean(map(value, outcomes)):.1f} ± {half_interval(values):.1f}"

    seconds = [turn for each in outcomes for turn in each.seconds]
    rivals_seconds = [turn for each in outcomes for turn in each.rivals_seconds]
    return {
        "games": str(len(outcomes)),
        "won %": mean(lambda each: 100 * each.won),
        "score": mean(lambda each: each.score),
        "rivals": mean(lambda each: each.rivals),
        "lead": mean(lambda each: each.score - each.rivals),
        "ms a turn": f"{1000 * fmean(seconds):.1f}",
        "longest ms": f"{1000 * max(seconds):.0f}",
        "rivals' ms": f"{1000 * fmean(rivals_seconds or [0]):.1f}",
    }


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHUPS)))
@click.option("--games", type=click.IntRange(1), help="Games in each match.  [default: those of the manual's table]")
@click.option("--seed", default="strength", show_default=True)
def main(names: tuple[str, ...], games: int | None, seed: str) -> None:
    for name in names or _WITHOUT_CHAMPION:
        matchup = MATCHUPS[name]
        schedule = Schedule(len(matchup.bots), len(matchup.bots), games or matchup.games, seed)
        figures = figures_of([play(matchup, schedule.pairing(game)) for game in range(schedule.games)])
        click.echo(f"{name:18}" + "".join(f"  {label} {value}" for label, value in figures.items()))


if __name__ == "__main__":
    main()
