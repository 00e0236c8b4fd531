"""`projectl analyse`: review recorded games, without a server."""

import json
import sys

import click

from .. import analysis
from .output_files import open_output
from .record_files import RECORD_FILE, RecordReader, game_option
from .review_text import review_lines

level_option = click.option(
    "--level",
    type=click.IntRange(min(analysis.LEVELS), max(analysis.LEVELS)),
    default=analysis.DEFAULT_LEVEL,
    show_default=True,
    help="Each searches five times as much.",
)


@click.command()
@click.argument("file", type=RECORD_FILE)
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print each review as one line of JSON.")
@level_option
@click.option("--seed", default="0", show_default=True, help="Chooses the deals that the search samples.")
def analyse(file: str, game: int | None, as_json: bool, level: int, seed: str) -> None:
    """Review the games in FILE: what each turn lost, the better turn, and the win chances.

    FILE holds one record or many, as JSON or in the text notation. It may be gzipped, and - reads standard input.
    The exit status is 1 if any record is not valid.
    """
    reader = RecordReader()
    for number, replay in reader.read(file, game):
        reader.warn(file, number, replay)
        review = analysis.review(replay, level=level, seed=seed)
        lines = review_lines(replay, review, f"Record {number}")
        text = json.dumps(review, separators=(",", ":")) if as_json else "\n".join(lines)
        with open_output("-") as output:
            output.write(f"{text}\n".encode(sys.stdout.encoding, "backslashreplace"))
    reader.exit_if_faults()
