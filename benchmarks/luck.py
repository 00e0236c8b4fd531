"""How many times fewer games `projectl arena --luck` needs for the same interval: `python -m benchmarks.luck`.

That is the variance of the first bot's lead over that of its lead less luck. Both are taken over whole deals, so the
figure is a gain on top of rotating the seats. Its own 95% interval comes from resampling the deals.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles

import click

from projectl.arena import Schedule, number_names
from projectl.arena.local.game import Match, play_game
from projectl.bots.running.drivers import NO_LIMIT, open_driver
from projectl.engine.lowlevel import make_setup

from .intervals import half_interval

_QUICK, _QUICKER = "champion,budget=2000", "champion,budget=500"
MATCHUPS = {
    "champions": (_QUICK, _QUICKER),
    "champion-greedy": (_QUICK, "greedy"),
    "greedy-novice": ("greedy", "novice"),
    "four-champions": (_QUICK, _QUICKER, _QUICKER, _QUICKER),
    "solo": (_QUICK,),
}


def first_bot_s_games(bots: Sequence[str], games: int, seed: str) -> list[tuple[int, float, float]]:
    """Each game's deal, lead and luck."""
    schedule = Schedule(len(bots), len(bots), games, seed)
    match = Match(bots, number_names(bots), make_setup(len(bots)), schedule, measures_luck=True)
    drivers, found = [open_driver(bot, NO_LIMIT) for bot in bots], []
    for number in range(schedule.games):
        played = play_game(match, drivers, number)
        assert played.luck and not played.forfeits
        seat = played.outcome.seats.index(0)
        found.append((played.outcome.deal, played.leads[seat], played.luck[seat]))
    return found


def gain(deals: Sequence[tuple[float, float]]) -> float:
    """From each deal's lead and luck."""
    plain = half_interval([*enumerate(lead for lead, _ in deals)])
    return (plain / half_interval([*enumerate(lead - luck for lead, luck in deals)])) ** 2


def figures_of(games: Sequence[tuple[int, float, float]]) -> str:
    def mean(values: list[tuple[int, float]]) -> str:
        return f"{fmean(value for _, value in values):+.2f} ± {half_interval(values):.2f}"

    by_deal = defaultdict[int, tuple[float, float]](lambda: (0, 0))
    for deal, lead, luck in games:
        by_deal[deal] = by_deal[deal][0] + lead, by_deal[deal][1] + luck
    deals, chance = list(by_deal.values()), Random(0)
    low, *_, high = quantiles((gain(chance.choices(deals, k=len(deals))) for _ in range(1000)), n=40)
    return (
        f"lead {mean([(deal, lead) for deal, lead, _ in games])}, "
        f"luck {mean([(deal, luck) for deal, _, luck in games])}, "
        f"lead less luck {mean([(deal, lead - luck) for deal, lead, luck in games])}: "
        f"{gain(deals):.1f} times fewer games ({low:.1f} to {high:.1f})"
    )


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHUPS)))
@click.option("--games", type=click.IntRange(40), default=400, show_default=True, help="Games in each match.")
@click.option("--seed", default="luck", show_default=True)
def main(names: tuple[str, ...], games: int, seed: str) -> None:
    for name in names or MATCHUPS:
        click.echo(f"{name:16}{figures_of(first_bot_s_games(MATCHUPS[name], games, seed))}")


if __name__ == "__main__":
    main()
