"""A progress bar for the commands that work through files of records."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO


class FileProgress:
    """How far the reading has come, by bytes, since the number of records is known only at the end."""

    def __init__(self, title: str, files: Sequence[str]) -> None:
        self._title = title
        self._total = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
        self._stream: IO[bytes] | None = None
        self._before = self._done = 0

    def begin(self, stream: IO[bytes]) -> None:
        self._stream, self._before = stream, self._done

    @contextmanager
    def bar(self) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with the number of games so far. It draws only on a terminal."""
        if not sys.stderr.isatty():
            yield lambda games: None
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeRemainingColumn

        def show(games: int) -> None:
            if self._total and self._stream and not self._stream.closed:
                self._done = self._before + self._stream.tell()
            progress.update(task, completed=self._done, games=games)

        columns = (self._title, BarColumn(), "{task.fields[games]:,} games", TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            task = progress.add_task("", total=self._total, games=0)
            yield show
