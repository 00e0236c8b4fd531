"""`projectl replay`: verify and draw recorded games, without a server."""

import json
import sys
from collections.abc import Iterator
from itertools import islice

import click

from ..engine import draw_position
from ..engine.lowlevel import printable, starts_a_turn
from ..records import Replay
from ..records.narration import narrate
from .output_files import open_output, suffix_of
from .record_files import RECORD_FILE, RecordReader, game_option

_PICTURES = (".svg", ".png", ".gif")


@click.command()
@click.argument("file", type=RECORD_FILE)
@game_option
@click.option("--ply", type=click.IntRange(min=0), metavar="N", help="Show only the position after N actions.")
@click.option("--boards", is_flag=True, help="Draw the position after every turn, not only the last.")
@click.option("--json", "as_json", is_flag=True, help="Print each record's position as one line of JSON.")
@click.option("--picture", metavar="OUT", help="Write the position to a .svg or .png file, or the game to a .gif.")
def replay(file: str, game: int | None, ply: int | None, boards: bool, as_json: bool, picture: str | None) -> None:
    """Verify the records in FILE, and print their moves and last position.

    FILE holds one record or many, as JSON or in the text notation. It may be gzipped, and - reads standard input.
    The exit status is 1 if any record is not valid.
    """
    if boards and (as_json or ply is not None):
        raise click.UsageError("--boards draws a whole game. Leave out --json and --ply.")
    if picture is not None and (boards or as_json):
        raise click.UsageError("--picture writes a file and prints nothing. Leave out --boards and --json.")
    if picture is not None and suffix_of(picture) not in _PICTURES:
        raise click.UsageError("--picture needs a name that ends in .svg, .png or .gif.")
    reader = RecordReader()
    records = reader.read(file, game)
    if picture:
        records = iter(first := list(islice(records, 2)))
        if len(first) > 1:
            raise click.UsageError("The file has several records, and a picture shows one. Choose it with --game N.")
        reader.exit_if_faults()
    for number, found in records:
        reader.warn(file, number, found)
        if ply is not None and ply > len(found.steps):
            reader.complain(file, f"Record {number} has no ply {ply}. Give --ply from 0 to {len(found.steps)}.")
        elif picture:
            _write_picture(picture, found, ply)
        elif as_json:
            _say(json.dumps(found.view(ply), separators=(",", ":")))
        else:
            _say("\n".join(_as_text(found, number, ply, boards)))
    reader.exit_if_faults()


def _write_picture(name: str, game: Replay, ply: int | None) -> None:
    from .. import pictures

    view, caption = game.view(ply), pictures.caption(game, ply)
    with open_output(name) as output:
        if suffix_of(name) == ".gif":
            output.writelines(pictures.gif_chunks(game, ply))
        else:
            output.write(
                pictures.png(view, caption) if suffix_of(name) == ".png" else pictures.svg(view, caption).encode()
            )


def _as_text(game: Replay, number: int, ply: int | None, boards: bool) -> Iterator[str]:
    plies = len(game.steps)
    yield f"Record {number} is valid: {plies} {'ply' if plies == 1 else 'plies'}, " + (
        "finished.\n" if game.state.is_over else "still running.\n"
    )
    if game.tags:
        yield "".join(printable(f"{name}: {value}") + "\n" for name, value in game.tags.items())
    if ply is None:
        yield from _moves(game, boards)
    yield f"After ply {plies if ply is None else ply}: {draw_position(game.view(ply))}\n"


def _moves(game: Replay, boards: bool) -> Iterator[str]:
    heading = None
    for ply, step in enumerate(game.steps, 1):
        before = game.at(ply - 1).turn
        now = "Finishing Touches" if before.phase == "finishing_touches" else f"Round {before.round}"
        if now != heading:
            yield (heading := now)
        yield f"{ply:>5}  {printable(game.seats[step.seat].name or 'open')} ({step.seat}) {narrate(step)}"
        for line in game.comments.get(ply, "").splitlines():
            yield f"{'':>9}{printable(line.expandtabs())}"
        if ply == len(game.steps):
            yield ""
        elif boards and starts_a_turn(step.effects):
            yield f"\nAfter ply {ply}: {draw_position(game.view(ply))}\n"


def _say(text: str) -> None:
    """Print, with an escape for each character that the terminal's encoding lacks. click handles a closed pipe."""
    encoding = sys.stdout.encoding
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None
