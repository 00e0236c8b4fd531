"""`projectl study`: one player's many games in one report."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool

import click

from ..compute.processes import usable_cores
from ..engine.lowlevel import printable
from ..records.notation.scanner import folded
from ..study.report import Tally
from ..study.reviewing import Seated, reviewed
from ..study.tables import text_lines
from .analyse import level_option
from .output_files import open_output
from .progress import FileProgress
from .record_files import RECORD_FILE, RecordReader

_MOST_NAMES_OFFERED = 12


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=RECORD_FILE)
@click.option("--player", required=True, metavar="NAME", help="A seat's name or bot, in any letter case.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
@click.option("--html", metavar="OUT", help="Also write a page with plots and pictures.")
@click.option("--url", envvar="PROJECTL_URL", show_envvar=True, help="The server that the games are from, for links.")
@level_option
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes that review.  [default: one for each core]")
def study(
    files: tuple[str, ...], player: str, as_json: bool, html: str | None, url: str | None, level: int, jobs: int | None
) -> None:
    """Review one player's games, and report on their results, losses, luck and worst turns.

    A FILE holds JSON or the text notation, and may be gzipped. Each review is kept, so a second study is quick.
    A record that is not valid is reported and left out, and the exit status is then 1.
    """
    if url and not re.match("https?://", url):
        raise click.UsageError("--url must look like http://127.0.0.1:8000.")
    if html and (html == "-" or os.path.realpath(html) in map(os.path.realpath, files)):
        raise click.UsageError("Give --html a file of its own.")
    tally, progress, others = (
        Tally(player, url and url.rstrip("/")),
        FileProgress("Reviewing", files),
        dict[str, None](),
    )
    reader = RecordReader(progress.begin)
    try:
        with progress.bar() as show:
            for game, findings in reviewed(_seats(reader, files, player, others), level, jobs or usable_cores()):
                tally.add(game, findings)
                show(tally.games)
    except BrokenProcessPool:
        raise click.ClickException("A reviewing process was killed. Run this again, and it goes on.") from None
    if not tally.games:
        if not others:
            reader.exit_if_faults()
        raise click.ClickException(printable(f"No game has a seat {player!r}. Some names are: {', '.join(others)}."))
    report = tally.study()
    with open_output("-") as output:
        text = json.dumps(report, indent=2) if as_json else "\n".join(text_lines(report))
        output.write(f"{text}\n".encode(sys.stdout.encoding, "backslashreplace"))
    if html:
        from ..study.page import study_page

        with open_output(html) as output:
            output.write(study_page(report, tally.worst).encode())
    reader.exit_if_faults()


def _seats(reader: RecordReader, files: Sequence[str], player: str, others: dict[str, None]) -> Iterator[Seated]:
    """A seat's name comes first, so that `greedy` is not also its twin `greedy#2`. It notes some `others`."""
    for file in dict.fromkeys(files):
        for number, replay in reader.read(file):
            names, bots = ([folded(each or "") for each in column] for column in zip(*replay.seats, strict=True))
            labels = names if folded(player) in names else bots
            yield from (
                Seated(file, number, replay, seat)
                for seat, each in enumerate(labels)
                if each and each == folded(player)
            )
            if len(others) < _MOST_NAMES_OFFERED:
                others.update(dict.fromkeys(seat.name for seat in replay.seats if seat.name))
