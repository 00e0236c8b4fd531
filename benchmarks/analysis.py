"""Whether the numbers of a review mean something, and what a review costs: `python -m benchmarks.analysis`.

Every game is played anew, on a seed that neither training nor the fit of the win chances uses.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import correlation, fmean, linear_regression, stdev

import click

from projectl import analysis
from projectl.bots import Chooser, load_bot, play_turn
from projectl.engine import Recycle, State, apply, new_game, result
from projectl.engine.lowlevel import FINISHING_TOUCHES, make_deal
from projectl.records import RecordSeat, Replay, Step

from .intervals import half_interval

# At least as strong as `expert`, at a tenth of its cost.
_QUICK_CHAMPION = "champion,budget=2000"
_RANKED = ("champion", "expert", "greedy", "novice", "random")
_UNEQUAL = (
    ("champion", "expert"),
    ("champion", "greedy"),
    ("expert", "greedy"),
    ("expert", "novice"),
    ("greedy", "novice"),
)


def calibration(games: int, seed: str, players: int) -> Iterator[str]:
    """How often a seat went on to win, for each tenth of its win chance after a turn."""
    from projectl.analysis.turn_review import chances_of

    bots = [load_bot(_QUICK_CHAMPION)()] * players
    tenths: dict[int, list[tuple[int, float, float]]] = defaultdict(list)
    for game in range(games):
        deal = f"{seed}:calibration:{game}"
        # `champion` wins every solo game, so `novice` first spoils some rounds of it.
        spoiled = Random(deal).randint(3, 9) if players == 1 else 0
        replay = _play(bots, deal, novice_rounds=spoiled)
        shares = chances_of(replay.state)
        for state in (replay.at(turn.to_ply) for turn in analysis.turns_of(replay)):
            if not state.is_over and state.phase != FINISHING_TOUCHES and state.turn.round > spoiled:
                for chance, share in zip(chances_of(state), shares, strict=True):
                    tenths[min(int(10 * chance), 9)].append((game, chance, share))
    for tenth, cases in sorted(tenths.items()):
        said, won = fmean(chance for _, chance, _ in cases), fmean(share for _, _, share in cases)
        interval = half_interval([(game, share - chance) for game, chance, share in cases])
        yield f"{10 * tenth}-{10 * tenth + 10}%: {len(cases)} cases, said {said:.1%}, won {won:.1%} ± {interval:.1%}"


def ranking(games: int, seed: str, players: int) -> Iterator[str]:
    """The mean loss and the marks of each bot's turns against `greedy`, and the lead that it really ended with."""
    for name in _RANKED:
        turns, leads = [], []
        for game in range(games):
            bots = [load_bot(name if seat == game % players else "greedy")() for seat in range(players)]
            replay = _play(bots, f"{seed}:ranking:{game}")
            turns += [(game, turn) for turn in _review_seat(replay, game % players)]
            leads.append((game, _lead(replay.state, game % players)))
        losses, marks = [(game, turn["loss"]) for game, turn in turns], Counter(turn["mark"] for _, turn in turns)
        counts = ", ".join(f"{mark} {marks[mark]} ({marks[mark] / len(turns):.1%})" for mark in analysis.MARKS)
        yield f"{name}: {len(turns)} turns, mean loss {_mean(losses)}, {counts}, final lead {_mean(leads)}"


def accounting(games: int, seed: str, players: int) -> Iterator[str]:
    """Whether losses and luck add up to the final margin, in two-player games between unequal bots."""
    said, margins = [], []
    for pair in _UNEQUAL:
        sums, gross, own_margins = list[tuple[float, ...]](), list[float](), list[float]()
        for game in range(games):
            seat = game % 2
            bots = [load_bot(name)() for name in pair][:: 1 - 2 * seat]
            replay = _play(bots, f"{seed}:accounting:{pair}:{game}")
            review = analysis.review(replay)
            own, other = ([turn for turn in review["turns"] if turn["seat"] == each] for each in (seat, 1 - seat))
            sums.append(tuple(sum(turn["loss"] for turn in turns) for turns in (own, other)))
            gross.append(sum(turn["loss"] + (turn["unpunished"] or 0) for turn in own))
            own_margins.append(_lead(replay.state, seat))
            # From the first seat's side, so that the stronger bot's margin has either sign.
            said.append((1 - 2 * seat) * (sums[-1][1] - sums[-1][0]) + (review["seats"][0]["luck"] or 0))
            margins.append(_lead(replay.state, 0))
        first, second = map(fmean, zip(*sums, strict=True))
        yield (
            f"{pair[0]} loses {first:.1f} a game ({fmean(gross):.1f} with what went unpunished) and {pair[1]} "
            f"{second:.1f}; the margin is {fmean(own_margins):.1f}"
        )
    yield f"the margin against losses and luck: {_fit(said, margins)}"


def luck(games: int, seed: str, players: int) -> Iterator[str]:
    """Whether luck averages zero, and how much of the lead it explains between equal bots."""
    from projectl.analysis.turn_review import turn_luck

    for name in (_QUICK_CHAMPION, "greedy"):
        lucks, leads, of_turns = [], [], []
        for game in range(games):
            replay = _play([load_bot(name)()] * players, f"{seed}:luck:{game}")
            found = [(turn.seat, turn_luck(replay, turn, 0)) for turn in analysis.turns_of(replay)]
            of_turns += [(game, by_seat[seat]) for seat, by_seat in found]
            lucks.append(sum(by_seat[0] for _, by_seat in found))
            leads.append(_lead(replay.state, 0))
        yield (
            f"{name}: a turn's luck is {_mean(of_turns)}, and the first seat's {_mean([*enumerate(lucks)])} with a "
            f"standard deviation of {stdev(lucks):.1f}; the lead against it: {_fit(lucks, leads)}"
        )


def waste(games: int, seed: str, players: int) -> Iterator[str]:
    """How often a seat's worst turn is the one that was replaced by a wasted one."""
    for name in _RANKED[:2]:
        named = 0
        for game in range(games):
            deal, seat = f"{seed}:waste:{game}", game % players
            bots = [load_bot(name if each == seat else _QUICK_CHAMPION)() for each in range(players)]
            wasted_round = Random(deal).randint(1, 6)
            replay = _play(bots, deal, wasted=(seat, wasted_round))
            turns = _review_seat(replay, seat)
            named += analysis.summarise(turns, players)[seat]["worst_turn"] == wasted_round - 1
        yield f"{name}: the wasted turn was named the worst in {named} of {games} games"


def cost(games: int, seed: str, players: int) -> Iterator[str]:
    """The CPU of a review, against that of playing the same game between `expert`s."""
    playing = reviewing = turns = 0.0
    for game in range(games):
        began = time.process_time()
        replay = _play([load_bot("expert")()] * players, f"{seed}:cost:{game}")
        played = time.process_time()
        turns += len(analysis.review(replay)["turns"])
        playing, reviewing = playing + played - began, reviewing + time.process_time() - played
    yield (
        f"a review takes {reviewing / games:.1f} s, or {1000 * reviewing / turns:.0f} ms a turn, "
        f"which is {reviewing / playing:.2f} games between experts"
    )


_CHECKS: dict[str, tuple[Callable[[int, str, int], Iterator[str]], int]] = {
    "calibration": (calibration, 600),
    "ranking": (ranking, 14),
    "accounting": (accounting, 10),
    "luck": (luck, 300),
    "waste": (waste, 20),
    "cost": (cost, 6),
}


def _play(bots: Sequence[Chooser], deal: str, wasted: tuple[int, int] | None = None, novice_rounds: int = 0) -> Replay:
    """A standard game. `wasted` names a seat, and the round in which it wastes its turn."""
    first = state = new_game(len(bots), seed=deal, difficulty=None if bots[1:] else "unbeatable")
    steps: list[Step] = []
    while not state.is_over:
        seat = state.to_act[0]
        bot = bots[seat] if state.turn.round > novice_rounds else load_bot("novice")()
        if (seat, state.turn.round) == wasted and state.phase != FINISHING_TOUCHES:
            steps += _wasted_turn(state, seat)
        else:
            steps += [Step(seat, *step) for step in play_turn(bot, state, seat, deal)]
        state = steps[-1].state
    return Replay([RecordSeat("bot", None)] * len(bots), make_deal(first.setup, deal, None), True, first, steps)


def _wasted_turn(state: State, seat: int) -> Iterator[Step]:
    """Recycle the white row three times."""
    for _ in range(state.players[seat].actions_left):
        state, effects = apply(state, seat, Recycle("white"))
        yield Step(seat, Recycle("white"), state, effects)


def _review_seat(replay: Replay, seat: int) -> list[analysis.TurnReview]:
    return [analysis.review_turn(replay, turn) for turn in analysis.turns_of(replay) if turn.seat == seat]


def _lead(state: State, seat: int) -> float:
    final = result(state)
    assert final is not None
    own = final["scores"].pop(seat)
    return own - fmean(final["scores"] or [final["opponent_score"] or 0])


def _fit(said: Sequence[float], found: Sequence[float]) -> str:
    slope, explained = linear_regression(said, found).slope, correlation(said, found) ** 2
    error = stdev(found) / stdev(said) * sqrt((1 - explained) / (len(said) - 2))
    return f"slope {slope:.2f} ± {1.96 * error:.2f}, {explained:.0%} of the variance explained"


def _mean(values: Sequence[tuple[int, float]]) -> str:
    return f"{fmean(value for _, value in values):.2f} ± {half_interval(values):.2f}"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(_CHECKS)))
@click.option("--games", type=click.IntRange(1), help="Games for each figure.  [default: those of the manual]")
@click.option("--players", type=click.IntRange(1, 6), default=2, show_default=True)
@click.option("--seed", default="review", show_default=True)
def main(names: tuple[str, ...], games: int | None, players: int, seed: str) -> None:
    if players == 1 and "waste" in (names or _CHECKS):
        raise click.UsageError("A wasted turn recycles, which solo does not allow. Name the other checks.")
    analysis.warm_up()
    for name in names or _CHECKS:
        check, usual_games = _CHECKS[name]
        for line in check(games or usual_games, seed, players):
            click.echo(f"{name:12} {line}")


if __name__ == "__main__":
    main()
