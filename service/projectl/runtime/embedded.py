"""The embedded store: a private Redis or Valkey on a unix socket, which syncs every write to the data folder."""

import fcntl
import hashlib
import logging
import os
import re
import shlex
import stat
import time
from contextlib import suppress
from itertools import chain
from pathlib import Path
from urllib.parse import quote

import redis

from . import disk
from .errors import StartError
from .journal import Journal
from .store_binary import find_store_binary
from .supervisor import Child, Process, Supervisor, spawn

log = logging.getLogger("projectl.store")

_REMINDER_SECONDS = 60
_LONGEST_SOCKET_PATH = 100  # The kernel takes 103 bytes on macOS and 107 on Linux.
_CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "save": "",
    "appendonly": "yes",
    "aof-load-truncated": "yes",
    # Plain commands load in any Redis or Valkey. Their snapshot formats differ.
    "aof-use-rdb-preamble": "no",
}
_WRITABLE = {"appendfsync": "always", "min-replicas-to-write": "0"}
# It has no replica, so it refuses every write. Keys still expire, and under `always` it would exit at recording that.
_READ_ONLY = {"appendfsync": "everysec", "min-replicas-to-write": "1"}


class EmbeddedStore:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._folder = data_dir / "store"
        self._log = self._folder / "store.log"
        self._log_start = 0
        self._journal = Journal(self._folder)
        self._is_loaded = self._is_read_only = False
        self._remind_at = 0.0
        self._socket = self._folder / "store.sock"
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH or not str(self._socket).isprintable():
            # Not TMPDIR: every process that knows the data folder must find the same path.
            digest = hashlib.sha256(os.fsencode(data_dir)).hexdigest()[:24]
            self._socket = Path(f"/tmp/projectl-{os.geteuid()}/{digest}.sock")
        self.url = "unix://" + quote(str(self._socket))

    def exists(self) -> bool:
        return os.path.isdir(self._folder)

    def is_running(self) -> bool:
        try:
            with self._connect() as client:
                client.dbsize()  # Unlike PING, it works when the disk is full.
                return True
        except (redis.RedisError, OSError):
            return False

    def start(self, supervisor: Supervisor) -> None:
        """Takes the folder, and returns once the store has loaded its data."""
        try:
            for folder in (self._folder, self._socket.parent):
                _make_private(folder)
            lock = self._take_folder()
            child = Child("store", lambda: self._launch(lock), self._tend, self._record_lengths)
            supervisor.start(child)
            if not supervisor.wait_for(child, self.is_running) and "HSETEX" in self._last_words():
                log.warning("Converting the journal, which a later version of Redis wrote")
                self._journal.replace_hsetex()
                child.start()
        except OSError as error:
            raise StartError(f"Cannot use the data folder {self.data_dir}: {error.strerror}.") from None
        if not supervisor.wait_for(child, self.is_running):
            raise StartError(f"The embedded store did not start: {self._explain_failure()}")
        self._is_loaded = True
        if "loaded anyway" in self._output():
            log.warning(
                "The journal ended in the middle of a write, which was dropped. After a crash that loses nothing "
                "acknowledged. If the file was cut short in another way, restore a backup."
            )

    def _connect(self) -> redis.Redis:
        if not _is_private(self._socket.parent):
            raise PermissionError(f"Others can write to {self._socket.parent}.")
        return redis.Redis.from_url(self.url, socket_timeout=5)

    def _take_folder(self) -> int:
        """We hold one lock until we exit. The store inherits another, so two never write, even if one outlives us."""
        in_use = StartError(
            f"The data folder {self.data_dir} is in use by another projectl. Stop that, or give another --data-dir."
        )
        if _lock(self._folder / "owner.lock", seconds=0.5) is None:
            raise in_use
        with suppress(redis.RedisError), self._connect() as orphan:
            orphan.shutdown()
        lock = _lock(self._folder / "store.lock", seconds=10)
        if lock is None:
            raise in_use
        return lock

    def _launch(self, lock: int) -> Process:
        if self._is_loaded and "AOF write error" in self._output():
            log.error("The embedded store stopped, because the disk did not take a write", extra=self._fields())
        self._journal.drop_trailing_zeros()
        if missing := self._journal.missing_bytes():
            log.warning(
                f"The journal is {missing:,} bytes shorter than it was, so the latest changes are lost. "
                "To get them back, restore a backup into an empty data folder.",
                extra=self._fields(),
            )
        self._is_read_only = self._is_disk_full()
        config = {**_CONFIG, **(_READ_ONLY if self._is_read_only else _WRITABLE)}
        socket = self._socket.name if self._socket.parent == self._folder else str(self._socket)
        flags = [word for name, value in {**config, "unixsocket": socket}.items() for word in (f"--{name}", value)]
        self._log.touch(mode=0o600)
        with self._log.open("ab") as output:
            self._log_start = output.tell()
            return spawn(
                [find_store_binary(), *flags],
                cwd=self._folder,
                env={**os.environ, "LC_ALL": "C"},  # It exits on a locale that is not installed.
                stdout=output,
                stderr=output,
                pass_fds=[lock],
                umask=0o077,
                restore_signals=False,  # A limit on file sizes then fails a write, as a full disk does.
            )

    def _tend(self) -> None:
        """Keeps the store read-only for as long as the disk is full."""
        with suppress(redis.RedisError, OSError):
            is_full = (self._is_read_only or disk.looks_full(self._folder)) and self._is_disk_full()
            if is_full != self._is_read_only:
                with self._connect() as client:
                    client.config_set(*chain(*(_READ_ONLY if is_full else _WRITABLE).items()))
                self._is_read_only = is_full
                if not is_full:
                    self._remind_at = 0
                    log.warning("The disk has room again, and the store takes writes", extra=self._fields())
        self._record_lengths()

    def _record_lengths(self) -> None:
        if self._is_loaded:
            self._journal.record_lengths()

    def _is_disk_full(self) -> bool:
        cause = disk.write_failure(self._folder, max(self._journal.lengths().values(), default=0))
        if cause and time.monotonic() >= self._remind_at:
            self._remind_at = time.monotonic() + _REMINDER_SECONDS
            message = "The disk is full. Games can be read, and writes get 503 until there is room"
            log.error(message, extra=self._fields(cause=cause))
        return bool(cause)

    def _fields(self, **more: str) -> dict[str, dict[str, str]]:
        return {"fields": {"folder": str(self._folder), **more}}

    def _explain_failure(self) -> str:
        words, advice = self._last_words(), ""
        if "unknown command" in words.lower():
            advice = "A later Redis wrote this folder. Put that first on PATH and run `projectl backup`, then restore."
        elif "check-aof" in words and (damage := self._journal.find_damage()):
            words, advice = f"{damage.file.name} is damaged after byte {damage.sound_bytes:,}.", "Restore a backup."
            if damage.is_in_last_file:
                cut = f"dd if=/dev/null of={shlex.quote(str(damage.file))} bs=1 seek={damage.sound_bytes}"
                advice = f"Restore a backup, or copy the folder and drop all that follows with `{cut}`."
        elif self._is_read_only:
            advice = "The disk is full. Make room on it."
        return " ".join(filter(None, [words, advice, f"(See {self._log}.)"]))

    def _output(self) -> str:
        """What the store has logged since it was last launched."""
        with self._log.open("rb") as file:
            file.seek(self._log_start)
            return file.read().decode(errors="replace")

    def _last_words(self) -> str:
        lines = self._output().strip().splitlines()
        return re.sub(r"^\d+:\w .*? [#*] ", "", lines[-1]) if lines else "it gave no reason."


def _is_private(folder: Path) -> bool:
    """Whether only we, or the owner whose store root is reading, can have put a socket there."""
    status = folder.lstat()
    is_ours = status.st_uid == os.geteuid() or (os.geteuid() == 0 and folder.parent != Path("/tmp"))
    return is_ours and stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o022


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
        raise StartError(f"{folder} is a link or another user's. Run as its owner, or give another --data-dir.")
    folder.chmod(0o700)


def _lock(path: Path, seconds: float) -> int | None:
    """A descriptor that holds the lock for as long as any process has it open."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return descriptor
        time.sleep(0.05)
    os.close(descriptor)
    return None
