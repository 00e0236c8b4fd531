"""Backup files: written whole or not at all, and read however they were saved."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import IO

import click

from ..records.text import text_lines
from .output_files import open_output

_LONGEST_HEADER = 10_000


class BackupLines:
    """Each time from the start, as UTF-8, whatever the compression, encoding and line ends."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __iter__(self) -> Iterator[bytes]:
        # Format 2 has all of a player's games on one line, so only the first line, which may be of any file, is capped.
        yield from list(islice(self._lines(_LONGEST_HEADER), 1))
        yield from islice(self._lines(sys.maxsize), 1, None)

    def _lines(self, longest: int) -> Iterator[bytes]:
        self._file.seek(0)
        return (line.encode() for line in text_lines(self._file, longest, strict=True) if not line.isspace())


def write_backup(name: str, lines: Iterable[bytes], count: Callable[[Iterator[bytes]], int]) -> int:
    """`count` reads the lines as they are written. `-` is standard output, and a `.gz` name is compressed."""
    with open_output(name, private=True) as output:
        return count(_copied(lines, output.write))


def _copied(lines: Iterable[bytes], write: Callable[[bytes], object]) -> Iterator[bytes]:
    for line in lines:
        write(line)
        yield line


@contextmanager
def open_backup(name: str) -> Iterator[BackupLines]:
    """A restore reads the file more than once. A pipe is copied for that."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as source:
            if source.seekable():
                yield BackupLines(source)
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield BackupLines(copy)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise click.ClickException(f"{name!r} is a cut-off or damaged gzip file. Nothing was restored.") from None
    except UnicodeError:
        raise click.ClickException(f"{name!r} is not a backup, or is damaged or cut off: it is not text.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {name!r}: {error.strerror}.") from None
