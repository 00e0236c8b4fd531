"""`projectl replay`: verify and draw recorded games, without a server."""

import json
import sys
from collections.abc import Iterator
from typing import IO

import click

from ..engine import draw_position, public_view
from ..engine.lowlevel import printable, starts_a_turn
from ..records import InvalidRecord, Replay, read_record
from ..records.files import split_documents
from ..records.json_text import BadJson, parse_json
from ..records.narration import narrate

_MOST_FAULTS = 100


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--ply", type=click.IntRange(min=0), metavar="N", help="Show only the position after N actions.")
@click.option("--boards", is_flag=True, help="Draw the position after every turn, not only the last.")
@click.option("--json", "as_json", is_flag=True, help="Print each record's position as one line of JSON.")
def replay(file: str, ply: int | None, boards: bool, as_json: bool) -> None:
    """Verify the records in FILE, and print their moves and last position.

    FILE holds one record, or many, one to a line. It may be gzipped, and - reads standard input.
    The exit status is 1 if any record is not valid.
    """
    if boards and (as_json or ply is not None):
        raise click.UsageError("--boards draws a whole game. Leave out --json and --ply.")
    name = "standard input" if file == "-" else file
    good = faults = 0
    for found in _replays(file):
        if isinstance(found, str):
            _complain(f"{name}: {found}")
            faults += 1
            if faults == _MOST_FAULTS:
                _complain(f"{name}: Stopped after {faults} faults.")
                break
        elif ply is not None and ply > len(found.steps):
            _complain(f"{name}: Record {good + faults + 1} has no ply {ply}. Give --ply from 0 to {len(found.steps)}.")
            faults += 1
        else:
            good += 1
            _say(_as_json(found, ply) if as_json else "\n".join(_as_text(found, good + faults, ply, boards)))
    if faults:
        sys.exit(1)


def _replays(file: str) -> Iterator[Replay | str]:
    """Each record of the file, or what is wrong in its place."""
    try:
        with click.open_file(file, "rb") as stream:
            yield from _read_all(stream)
    except OSError as error:
        yield f"Cannot read it: {error.strerror or error}."
    except BadJson as error:
        yield error.detail


def _read_all(stream: IO[bytes]) -> Iterator[Replay | str]:
    number = 0
    for number, (line, text) in enumerate(split_documents(stream), 1):
        try:
            yield read_record(parse_json(text, line))
        except (BadJson, InvalidRecord) as error:
            if number == 1 and not text.lstrip().startswith(b"{"):
                yield error.detail
                return  # Another kind of file, whose every line would be a fault.
            yield f"Record {number}, from line {line}: {error.detail}"
    if not number:
        yield "It is empty, and holds no record."


def _position(game: Replay, ply: int | None) -> dict[str, object]:
    ply = len(game.steps) if ply is None else ply
    view = public_view(game.at(ply))
    players = [
        {**player, "name": name, "bot": bot, "open": name is None}
        for player, (name, bot) in zip(view["players"], game.seats, strict=True)
    ]
    return {"ply": ply, **view, "players": players}


def _as_json(game: Replay, ply: int | None) -> str:
    return json.dumps(_position(game, ply), separators=(",", ":"))


def _as_text(game: Replay, number: int, ply: int | None, boards: bool) -> Iterator[str]:
    plies = len(game.steps)
    yield f"Record {number} is valid: {plies} {'ply' if plies == 1 else 'plies'}, " + (
        "finished.\n" if game.state.is_over else "still running.\n"
    )
    if ply is None:
        yield from _moves(game, boards)
    yield f"After ply {plies if ply is None else ply}: {draw_position(_position(game, ply))}\n"


def _moves(game: Replay, boards: bool) -> Iterator[str]:
    heading = None
    for ply, step in enumerate(game.steps, 1):
        before = game.at(ply - 1).turn
        now = "Finishing Touches" if before.phase == "finishing_touches" else f"Round {before.round}"
        if now != heading:
            yield (heading := now)
        yield f"{ply:>5}  {printable(game.seats[step.seat].name or 'open')} ({step.seat}) {narrate(step)}"
        if ply == len(game.steps):
            yield ""
        elif boards and starts_a_turn(step.effects):
            yield f"\nAfter ply {ply}: {draw_position(_position(game, ply))}\n"


def _say(text: str) -> None:
    """Print, with an escape for each character that the terminal's encoding lacks. click handles a closed pipe."""
    encoding = sys.stdout.encoding
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None


def _complain(text: str) -> None:
    click.echo(f"Error: {printable(text)}", err=True)
