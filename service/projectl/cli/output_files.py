"""Output files that are written whole or not at all."""

import gzip
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, cast

import click


@contextmanager
def open_output(name: str, private: bool = False) -> Iterator[IO[bytes]]:
    """`-` is standard output, and a `.gz` name is compressed. Only its owner can read a `private` file."""
    packed = name.lower().endswith(".gz")
    try:
        with (
            _destination(name, private) as file,
            gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) if packed else nullcontext(file) as output,
        ):
            yield cast(IO[bytes], output)
            output.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError) and not private:
            raise  # click ends quietly, as `| head` expects. A backup that is cut off must say so.
        raise click.ClickException(f"Cannot write {name!r}: {error.strerror or error}.") from None


def suffix_of(name: str) -> str:
    """The suffix that names a file's format: in lower case, and before any `.gz`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]


@contextmanager
def _destination(name: str, private: bool) -> Iterator[IO[bytes]]:
    if name == "-":
        yield sys.stdout.buffer
    elif os.path.exists(name) and not os.path.isfile(name):  # A pipe or a device must not be replaced.
        with open(name, "wb") as device:
            yield device
    else:
        with _replacing(Path(os.path.realpath(name)), private) as file:
            yield file


@contextmanager
def _replacing(path: Path, private: bool) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete and on disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".projectl-", suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if not private:
            os.chmod(draft, _usual_mode(path))
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def _usual_mode(path: Path) -> int:
    """The permissions that the file would have if it were simply opened for writing."""
    if path.exists():
        return path.stat().st_mode & 0o777
    os.umask(mask := os.umask(0o077))
    return 0o666 & ~mask
