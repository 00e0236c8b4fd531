"""How the commands read files of records, and report what is wrong with them."""

import sys
from collections.abc import Callable, Iterator
from typing import IO

import click

from ..engine.lowlevel import printable
from ..records import InvalidRecord, Replay
from ..records.files import entries

RECORD_FILE = click.Path(allow_dash=True, readable=False)
game_option = click.option(
    "--game", type=click.IntRange(min=1), metavar="N", help="Use only the Nth record of the file, counted from 1."
)

_MOST_FAULTS = 100


class RecordReader:
    """Reads on past a bad record, which gets one line on standard error."""

    def __init__(self, on_open: Callable[[IO[bytes]], None] = lambda stream: None) -> None:
        self.faults = 0
        self._on_open = on_open

    def read(self, file: str, game: int | None = None) -> Iterator[tuple[int, Replay]]:
        """Each valid record of a file with its number, or only that of the `game`. `-` is standard input."""
        try:
            with click.open_file(file, "rb") as stream:
                self._on_open(stream)
                yield from self._read_stream(file, stream, game)
        except OSError as error:
            self.complain(file, f"Cannot read it: {error.strerror or error}.")
        except InvalidRecord as error:
            self.complain(file, error.detail)

    def complain(self, file: str, fault: str) -> None:
        _report("Error", file, fault)
        self.faults += 1
        if self.faults == _MOST_FAULTS:
            _report("Error", file, f"Stopped after {self.faults} faults.")
            self.exit_if_faults()

    def warn(self, file: str, number: int, replay: Replay) -> None:
        for warning in replay.warnings():
            _report("Warning", file, f"Record {number}: {warning}")

    def exit_if_faults(self) -> None:
        if self.faults:
            sys.exit(1)

    def _read_stream(self, file: str, stream: IO[bytes], game: int | None) -> Iterator[tuple[int, Replay]]:
        for entry in entries(stream):
            if game in (None, entry.number) or entry.is_foreign:
                try:
                    replay = entry.read()
                except InvalidRecord as error:
                    self.complain(file, error.detail)
                else:
                    yield entry.number, replay
                if game or entry.is_foreign:
                    return
        if game:
            self.complain(file, f"It has no record {game}. Give --game from 1 to {entry.number}.")


def _report(kind: str, file: str, text: str) -> None:
    # Not click.echo: a progress bar replaces sys.stderr, to print above itself.
    print(printable(f"{kind}: {'standard input' if file == '-' else file}: {text}"), file=sys.stderr, flush=True)
