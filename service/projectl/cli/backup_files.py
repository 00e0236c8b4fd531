"""Backup files: written whole or not at all, and read however they were saved."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from json import detect_encoding
from pathlib import Path
from typing import IO

import click

_LONGEST_LINE = 64_000_000


def write_backup(name: str, lines: Iterable[bytes], count: Callable[[Iterator[bytes]], int]) -> int:
    """`count` reads the lines as they are written. `-` is standard output, and a `.gz` name is compressed."""
    packed = name.lower().endswith(".gz")
    try:
        with (
            _destination(name) as file,
            gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) if packed else nullcontext(file) as output,
        ):
            counted = count(_copied(lines, output.write))
            output.flush()
    except OSError as error:
        raise click.ClickException(f"Cannot write {name!r}: {error.strerror}.") from None
    return counted


def _copied(lines: Iterable[bytes], write: Callable[[bytes], object]) -> Iterator[bytes]:
    for line in lines:
        write(line)
        yield line


@contextmanager
def _destination(name: str) -> Iterator[IO[bytes]]:
    if name == "-":
        yield sys.stdout.buffer
    elif os.path.exists(name) and not os.path.isfile(name):  # A pipe or a device must not be replaced.
        with open(name, "wb") as device:
            yield device
    else:
        with _replacing(Path(os.path.realpath(name))) as file:
            yield file


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the place of `path` once it is complete and on disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".projectl-", suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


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
        raise click.ClickException(f"{name!r} is not a backup, or is cut off: it is not text.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {name!r}: {error.strerror}.") from None


def read_lines(file: IO[bytes]) -> Iterator[bytes]:
    """From the start, as UTF-8, whatever the compression, encoding and line ends."""
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    plain = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    encoding = detect_encoding(plain.read(4))
    plain.seek(0)
    text = io.TextIOWrapper(plain, encoding)
    try:
        while line := text.readline(_LONGEST_LINE):
            if not line.isspace():
                yield line.encode()
    finally:
        if not plain.closed:
            text.detach()  # Or it would close the file.
