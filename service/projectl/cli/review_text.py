"""A game's review as a table of text."""

from collections.abc import Iterator

from .. import analysis
from ..analysis.turn_text import better_text, played_text, round_of
from ..engine.lowlevel import printable
from ..records import Replay


def review_lines(replay: Replay, review: analysis.Review, title: str = "Review") -> Iterator[str]:
    names = [f"{printable(name or 'open')} ({seat})" for seat, (name, _) in enumerate(replay.seats)]
    width, chances_width = max(map(len, names)), max(11, 5 * len(names) - 1)
    yield f"{title}: {', '.join(names)}{'' if replay.state.is_over else ', still running'}\n"
    heading = f"Round  {'Seat':{width}}  {'Win chances':>{chances_width}}   Loss  Lost   Luck  {'':10}  "
    yield f"{heading}Turn"
    for turn in review["turns"]:
        chances = " ".join(f"{chance:4.0%}" for chance in turn["win_chances"])
        yield (
            f"{round_of(replay, turn):>5}  {names[turn['seat']]:{width}}  {chances:>{chances_width}}  "
            f"{turn['loss']:5.2f}  {_shown(turn['win_loss'], '.0%'):>4}  {_shown(turn['luck'], '+z.1f'):>5}  "
            f"{turn['mark'] or '':10}  {played_text(replay, turn)}"
        )
        if turn["mark"]:
            yield f"{'better:  ':>{len(heading)}}{better_text(replay, turn)}"
            if turn["reason"]:
                yield f"{'':{len(heading)}}{turn['reason']}"
    yield f"\n{'Seat':{width}}  Mean loss   Luck  Inaccuracies  Mistakes  Blunders  Worst round"
    for name, seat in zip(names, review["seats"], strict=True):
        worst = "-" if seat["worst_turn"] is None else round_of(replay, review["turns"][seat["worst_turn"]])
        yield (
            f"{name:{width}}  {seat['mean_loss']:9.2f}  {_shown(seat['luck'], '+z.1f'):>5}  {seat['inaccuracies']:12}  "
            f"{seat['mistakes']:8}  {seat['blunders']:8}  {worst:>11}"
        )
    yield ""


def _shown(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)
