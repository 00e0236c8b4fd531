"""The embedded store's append-only files, and what Redis itself does not check or mend in them."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple


class Damage(NamedTuple):
    file: Path
    sound_bytes: int
    """Up to the end of the last whole transaction before the damage."""

    is_in_last_file: bool


class Journal:
    def __init__(self, store_folder: Path) -> None:
        self._folder = store_folder / "appendonlydir"
        self._lengths_file = store_folder / "journal-lengths.json"
        self._recorded: dict[str, int] = {}

    def lengths(self) -> dict[str, int]:
        """The size of each file that the manifest lists, in the order of loading."""
        return {file.name: file.stat().st_size for file in self._files() if file.exists()}

    def record_lengths(self) -> None:
        """Redis takes any shorter journal for one whose last write was torn, so only this record shows a loss."""
        with suppress(OSError):
            if (lengths := self.lengths()) and lengths != self._recorded:
                with (self._folder / list(lengths)[-1]).open("rb") as last:
                    os.fsync(last.fileno())  # The record must never be ahead of the disk.
                draft = self._lengths_file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(json.dumps(lengths))
                draft.replace(self._lengths_file)
                self._recorded = lengths

    def missing_bytes(self) -> int:
        """How much shorter it is than when it was last recorded. Files that a rewrite has replaced do not count."""
        try:
            recorded: dict[str, int] = json.loads(self._lengths_file.read_bytes())
        except (OSError, ValueError):
            return 0
        if not (lengths := self.lengths()):
            return sum(recorded.values())
        return sum(max(0, recorded.get(name, 0) - length) for name, length in lengths.items())

    def drop_trailing_zeros(self) -> None:
        """Power loss can leave zeros where the last, unacknowledged write was to go. Redis mends only a short tail."""
        for path in self._folder.glob("*.incr.aof"):
            with path.open("r+b") as file:
                size = end = file.seek(0, os.SEEK_END)
                while end:
                    start = file.seek(max(0, end - 65536))
                    end = start + len(file.read(end - start).rstrip(b"\0"))
                    if end > start:
                        break
                if end < size:
                    file.truncate(end)

    def replace_hsetex(self) -> None:
        """Redis 8 records HINCRBYFLOAT as `HSETEX key KEEPTTL FIELDS 1 field value`, which is HSET to Redis 7."""
        self._lengths_file.unlink(missing_ok=True)
        for path in self._files():
            draft = path.with_name(path.name + ".new")
            try:
                draft.touch(mode=0o600)
                with path.open("rb") as source, draft.open("wb") as target:
                    for words in _commands(source):
                        if words[0].upper() == b"HSETEX" and words[2:4] == [b"KEEPTTL", b"FIELDS"]:
                            words[:5] = b"HSET", words[1]
                        target.write(b"*%d\r\n" % len(words))
                        target.writelines(b"$%d\r\n%b\r\n" % (len(word), word) for word in words)
                    shutil.copyfileobj(source, target)  # Redis judges a tail that is no whole command.
                    target.flush()
                    os.fsync(target.fileno())
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def find_damage(self) -> Damage | None:
        files = self._files()
        for path in files:
            with path.open("rb") as file:
                sound, in_transaction = 0, False
                for name, *_ in _commands(file):
                    in_transaction = name.upper() == b"MULTI" or (in_transaction and name.upper() != b"EXEC")
                    sound = sound if in_transaction else file.tell()
                if file.read(1):
                    return Damage(path, sound, path == files[-1])
        return None

    def _files(self) -> list[Path]:
        try:
            lines = (self._folder / "appendonly.aof.manifest").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []
        entries = [dict(zip(words[::2], words[1::2], strict=False)) for words in map(str.split, lines)]
        return [self._folder / entry["file"] for entry in entries if "file" in entry and entry.get("type") != "h"]


def _commands(file: BinaryIO) -> Iterator[list[bytes]]:
    """Stops at the end, or with the file at the first byte that starts no whole command."""
    size = os.fstat(file.fileno()).st_size

    def number(mark: bytes) -> int:
        line = file.readline(32)
        if not (line.startswith(mark) and line[1:-2].isdigit() and int(line[1:-2]) <= size):
            raise ValueError
        return int(line[1:-2])

    def word() -> bytes:
        data = file.read(number(b"$"))
        if file.read(2) != b"\r\n":
            raise ValueError
        return data

    while True:
        start = file.tell()
        try:
            words = [word() for _ in range(number(b"*"))]
        except ValueError:
            words = []
        if not words:
            file.seek(start)
            return
        yield words
