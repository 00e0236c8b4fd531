"""`projectl analyse`: review recorded games, without a server."""

import json
import sys
from collections.abc import Iterator

import click

from .. import analysis
from ..engine import action_from_json, apply
from ..engine.lowlevel import FINISHING_TOUCHES, printable
from ..records import Replay
from ..records.notation.printer import step_text
from ..records.notation.terms import action_text
from .output_files import open_output
from .record_files import RECORD_FILE, RecordReader, game_option

_LEVEL = click.IntRange(min(analysis.LEVELS), max(analysis.LEVELS))


@click.command()
@click.argument("file", type=RECORD_FILE)
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print each review as one line of JSON.")
@click.option(
    "--level", type=_LEVEL, default=analysis.DEFAULT_LEVEL, show_default=True, help="Each searches five times as much."
)
@click.option("--seed", default="0", show_default=True, help="Chooses the deals that the search samples.")
def analyse(file: str, game: int | None, as_json: bool, level: int, seed: str) -> None:
    """Review the games in FILE: what each turn lost, the better turn, and the win chances.

    FILE holds one record or many, as JSON or in the text notation. It may be gzipped, and - reads standard input.
    The exit status is 1 if any record is not valid.
    """
    reader = RecordReader()
    for number, replay in reader.read(file, game):
        reader.warn(file, number, replay)
        try:
            review = analysis.review(replay, level=level, seed=seed)
        except analysis.NotInstalled as error:
            raise click.ClickException(str(error)) from None
        text = json.dumps(review, separators=(",", ":")) if as_json else "\n".join(_as_text(replay, number, review))
        with open_output("-") as output:
            output.write(f"{text}\n".encode(sys.stdout.encoding, "backslashreplace"))
    reader.exit_if_faults()


def _as_text(replay: Replay, number: int, review: analysis.Review) -> Iterator[str]:
    names = [f"{printable(name or 'open')} ({seat})" for seat, (name, _) in enumerate(replay.seats)]
    width, chances_width = max(map(len, names)), max(11, 5 * len(names) - 1)
    yield f"Record {number}: {', '.join(names)}{'' if replay.state.is_over else ', still running'}\n"
    heading = f"Round  {'Seat':{width}}  {'Win chances':>{chances_width}}   Loss  {'':10}  "
    yield f"{heading}Turn"
    for turn in review["turns"]:
        chances = " ".join(f"{chance:4.0%}" for chance in turn["win_chances"])
        yield (
            f"{_round(replay, turn):>5}  {names[turn['seat']]:{width}}  {chances:>{chances_width}}  "
            f"{turn['loss']:5.2f}  {turn['mark'] or '':10}  {', '.join(_played(replay, turn))}"
        )
        if turn["mark"]:
            yield f"{'better:  ':>{len(heading)}}{', '.join(_better(replay, turn))}"
    yield f"\n{'Seat':{width}}  Mean loss  Inaccuracies  Mistakes  Blunders  Worst round"
    for name, seat in zip(names, review["seats"], strict=True):
        worst = "-" if seat["worst_turn"] is None else _round(replay, review["turns"][seat["worst_turn"]])
        yield (
            f"{name:{width}}  {seat['mean_loss']:9.2f}  {seat['inaccuracies']:12}  {seat['mistakes']:8}  "
            f"{seat['blunders']:8}  {worst:>11}"
        )
    yield ""


def _round(replay: Replay, turn: analysis.TurnReview) -> str:
    before = replay.at(turn["from_ply"])
    return "end" if before.phase == FINISHING_TOUCHES else str(before.turn.round)


def _played(replay: Replay, turn: analysis.TurnReview) -> Iterator[str]:
    for ply in range(turn["from_ply"], turn["to_ply"]):
        if replay.steps[ply].seat == turn["seat"]:
            yield step_text(replay.at(ply), replay.steps[ply])


def _better(replay: Replay, turn: analysis.TurnReview) -> Iterator[str]:
    state = replay.at(turn["from_ply"])
    for action in map(action_from_json, turn["best"]):
        yield action_text(state, turn["seat"], action, None)
        state, _ = apply(state, turn["seat"], action)
