"""The embedded store: a private Redis or Valkey on a unix socket, which syncs every write to the data folder."""

import fcntl
import hashlib
import os
import re
import stat
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click
import redis

from .store_binary import find_store_binary
from .supervisor import Child, Process, Supervisor, spawn

_LONGEST_SOCKET_PATH = 100  # The kernel takes 103 bytes on macOS and 107 on Linux.
_CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Plain commands load in any Redis or Valkey. Their snapshot formats differ.
    "aof-use-rdb-preamble": "no",
}


class EmbeddedStore:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._folder = data_dir / "store"
        self._log = self._folder / "store.log"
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
                return bool(client.ping())
        except (redis.RedisError, OSError):
            return False

    def start(self, supervisor: Supervisor) -> None:
        """Takes the folder, and returns once the store has loaded its data."""
        try:
            for folder in (self._folder, self._socket.parent):
                _make_private(folder)
            lock = self._take_folder()
            child = Child("store", lambda: self._launch(lock))
            supervisor.start(child)
        except OSError as error:
            raise click.ClickException(f"Cannot use the data folder {self.data_dir}: {error.strerror}.") from None
        if not supervisor.wait_for(child, self.is_running):
            raise click.ClickException(f"The embedded store did not start: {self._last_words()} (See {self._log}.)")

    def _connect(self) -> redis.Redis:
        if not _is_private(self._socket.parent):
            raise PermissionError(f"Others can write to {self._socket.parent}.")
        return redis.Redis.from_url(self.url, socket_timeout=5)

    def _take_folder(self) -> int:
        """We hold one lock until we exit. The store inherits another, so two never write, even if one outlives us."""
        in_use = click.ClickException(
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
        for journal in self._folder.glob("appendonlydir/*.incr.aof"):
            _drop_trailing_zeros(journal)
        socket = self._socket.name if self._socket.parent == self._folder else str(self._socket)
        flags = [word for name, value in {**_CONFIG, "unixsocket": socket}.items() for word in (f"--{name}", value)]
        self._log.touch(mode=0o600)
        with self._log.open("ab") as log:
            return spawn(
                [find_store_binary(), *flags],
                cwd=self._folder,
                env={**os.environ, "LC_ALL": "C"},  # It exits on a locale that is not installed.
                stdout=log,
                stderr=log,
                pass_fds=[lock],
                umask=0o077,
            )

    def _last_words(self) -> str:
        lines = self._log.read_text(errors="replace").strip().splitlines()
        return re.sub(r"^\d+:\w .*? [#*] ", "", lines[-1]) if lines else "it gave no reason."


def _is_private(folder: Path) -> bool:
    """Whether only we, or the owner whose store root is reading, can have put a socket there."""
    status = folder.lstat()
    is_ours = status.st_uid == os.geteuid() or (os.geteuid() == 0 and folder.parent != Path("/tmp"))
    return is_ours and stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o022


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
        raise click.ClickException(
            f"{folder} is a link or another user's. Run as its owner, or give another --data-dir."
        )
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


def _drop_trailing_zeros(journal: Path) -> None:
    """Power loss can leave zeros where the last, unacknowledged write was to go. Redis mends only a short tail."""
    with journal.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - 65536))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
        if end < size:
            file.truncate(end)
