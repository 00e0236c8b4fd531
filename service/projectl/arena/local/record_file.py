"""The `--records` file of a match, from which the match can also be resumed.

A game is appended the moment it ends, and in a gzip file as a member of its own, so the file is whole whenever the
match is killed. A match that ends in good order then sorts the file, and compresses it as one stream.
"""

import gzip
import os
import shutil
import time
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from itertools import pairwise
from pathlib import Path

from ...records import MAX_RECORD_BYTES, Replay, read_record
from ...records.json_text import parse_json
from .game import NUMBER_TAG, SEED_TAG, Match, Played, restore_game
from .pool import in_order

_GZIP = b"\x1f\x8b"
_GZIP_LEVEL = 6
_RECORD_START = b'{"format":"projectl-record"'
_SECONDS_BETWEEN_SYNCS = 1


class CannotResume(ValueError):
    """The file holds something other than games of this match. It is left as it is."""


class RecordFile:
    """One record a line. It is opened at the first, so a match that cannot start leaves an older file whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_pipe = path.exists() and not path.is_file()
        self.restored: set[int] = set()
        self._is_gzip = path.suffix.lower() == ".gz"
        self._numbers = array("q")
        self._file: FileIO | None = None
        self._synced = 0.0
        self._is_partly_read = False

    def stored_seed(self) -> str | None:
        """The seed of the match in the file, if it has begun. Raises `CannotResume`."""
        for replay in self._replays():
            if SEED_TAG not in replay.tags:
                raise CannotResume(f"{str(self.path)!r} does not name its match's seed. Give it with --seed.")
            return replay.tags[SEED_TAG]
        return None

    def restore(self, match: Match) -> Iterator[Played]:
        """The games in the file, which `add` then keeps. Raises `CannotResume`."""
        self._is_partly_read = True
        for index, replay in enumerate(self._replays()):
            try:
                number = int(replay.tags.get(NUMBER_TAG, index + 1)) - 1
                if number in self.restored:
                    raise ValueError(f"game {number + 1} is there twice")
                played = restore_game(match, number, replay)
            except ValueError as error:
                raise self._refusal(index, f"{error}. Repeat the command that began the match.") from None
            self.restored.add(number)
            self._numbers.append(number)
            yield played
        self._is_partly_read = False

    def add(self, played: Played) -> None:
        assert played.record is not None
        if self._file is None:
            if self.restored:
                self._rewrite()  # Drops a last line that was cut off.
            self._file = FileIO(self.path, "ab" if self.restored else "wb")
        data = f"{played.record}\n".encode()
        data = gzip.compress(data, _GZIP_LEVEL) if self._is_gzip else data
        size = 0 if self.is_pipe else self._file.tell()
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            with suppress(OSError):  # A full disk leaves no half record.
                self._file.truncate(size)
            raise OSError(error.errno, error.strerror, str(self.path)) from None
        self._numbers.append(played.number)
        if not self.is_pipe and time.monotonic() > self._synced + _SECONDS_BETWEEN_SYNCS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def close(self) -> None:
        if self._file:
            self._file.close()

    def finish(self, games: int | None = None) -> None:
        """Close and tidy. New games beyond `games` are dropped, since the match had its verdict before them."""
        self.close()
        # A verdict or Ctrl-C may come before `restore` has read all games, and a rewrite would lose the rest.
        if self.is_pipe or not self._numbers or self._is_partly_read:
            return
        is_sorted = all(one < other for one, other in pairwise(self._numbers))
        if self._is_gzip or not is_sorted or (games is not None and self._numbers[-1] >= games):
            self._rewrite(games)

    def _rewrite(self, games: int | None = None) -> None:
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.part")
        numbered = zip(self._numbers, self._lines(), strict=False)
        kept = (pair for pair in numbered if games is None or pair[0] < games or pair[0] in self.restored)
        try:
            with open(draft, "wb") as file:
                if self._is_gzip:
                    with gzip.GzipFile(target.name, "wb", _GZIP_LEVEL, file) as packed:
                        packed.writelines(in_order(kept))
                else:
                    file.writelines(in_order(kept))
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        self._numbers = array("q", sorted(self._numbers))

    def _replays(self) -> Iterator[Replay]:
        index = 0
        try:
            for line in self._lines():
                yield read_record(parse_json(line))
                index += 1
        except (ValueError, OSError, zlib.error) as error:
            raise self._refusal(index, str(error)) from None

    def _lines(self) -> Iterator[bytes]:
        """Each line that is not blank, without a last one that a loss of power cut off."""
        if not self.path.is_file():
            return
        with open(self.path, "rb") as file, suppress(EOFError):
            stream = gzip.GzipFile(fileobj=file) if file.peek(len(_GZIP)).startswith(_GZIP) else file
            while line := stream.readline(MAX_RECORD_BYTES):
                if line.strip() and (line.endswith(b"\n") or not _is_cut_off(line)):
                    yield line.rstrip() + b"\n"

    def _refusal(self, index: int, reason: str) -> CannotResume:
        return CannotResume(f"Cannot resume from record {index + 1} of {str(self.path)!r}: {reason}")


def _is_cut_off(line: bytes) -> bool:
    try:
        parse_json(line)
    except ValueError:
        return len(line) < MAX_RECORD_BYTES and _RECORD_START.startswith(line[: len(_RECORD_START)].rstrip(b"\0"))
    return False
