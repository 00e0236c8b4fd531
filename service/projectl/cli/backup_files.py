"""Backup files: written whole or not at all, and read however they were saved."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import IO

import click

from ..records.text import text_lines
from .output_files import open_output

_LONGEST_LINE = 64_000_000


def write_backup(name: str, lines: Iterable[bytes], count: Callable[[Iterator[bytes]], int]) -> int:
    """`count` reads the lines as they are written. `-` is standard output, and a `.gz` name is compressed."""
    with open_output(name, private=True) as output:
        return count(_copied(lines, output.write))


def _copied(lines: Iterable[bytes], write: Callable[[bytes], object]) -> Iterator[bytes]:
    for line in lines:
        write(line)
        yield line


@contextmanager
def open_backup(name: str) -> Iterator[IO[bytes]]:
    """A file that can be read twice: once to check it, and once to load it. A pipe is copied for that."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as source:
            if source.seekable():
                yield source
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield copy
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise click.ClickException(f"{name!r} is a cut-off or damaged gzip file. Nothing was restored.") from None
    except UnicodeError:
        raise click.ClickException(f"{name!r} is not a backup, or is damaged or cut off: it is not text.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {name!r}: {error.strerror}.") from None


def read_lines(file: IO[bytes]) -> Iterator[bytes]:
    """From the start, as UTF-8, whatever the compression, encoding and line ends."""
    file.seek(0)
    return (line.encode() for line in text_lines(file, _LONGEST_LINE, strict=True) if not line.isspace())
