"""Where compiled code is kept.

Numba's own cache misses a change in a callee's file or in a global, and lies in the package's folder, which may be
read-only. This one lies in the user's cache folder, under a hash of all the sources that the code comes from and of
the values in `tables`.
"""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
import numpy as np
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from . import tables

SIM_FOLDER = Path(__file__).resolve().parent
_KEEP_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = 32


class CodeFile:
    """One function's machine code for each signature, in place of Numba's index and data files.

    Those have no checksum, so damage to them would be run as code. This file counts as empty unless it is whole.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def load(self, key: Hashable) -> Any:
        code = self._read().get(key)
        return None if code is None else pickle.loads(code)

    def save(self, key: Hashable, code: Any) -> None:
        self._write(self._read() | {key: dumps(code)})

    def flush(self) -> None:
        self._write({})

    def _read(self) -> dict[Hashable, bytes]:
        # A signature may also name a class of another program, which this one cannot import.
        with suppress(OSError, ImportError, AttributeError):
            data = self._path.read_bytes()
            checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
            if checksum == self._checksum(body):
                return dict(pickle.loads(body))
        return {}

    def _write(self, entries: dict[Hashable, bytes]) -> None:
        body, draft = dumps(entries), self._path.with_name(f"{uuid4().hex}.part")
        with suppress(OSError):  # A full disk costs the next start its compile, and nothing more.
            try:
                draft.write_bytes(self._checksum(body) + body)
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)

    def _checksum(self, body: bytes) -> bytes:
        """It covers the name, so that another function's file does not pass."""
        return hashlib.sha256(os.fsencode(self._path.name) + body).digest()


@cache
def folder_for(sources: frozenset[Path]) -> Path | None:
    """A writable folder for code compiled from these source folders and the simulator, if there is one."""
    digest = hashlib.sha256(f"{numba.__version__} {np.__version__} {sys.implementation.cache_tag}".encode())
    digest.update(b"checked" if numba.config.BOUNDSCHECK else b"")
    digest.update(b"".join(sorted(map(hash_of_folder, sources | {SIM_FOLDER}))))
    digest.update(_table_values().encode())
    wanted = Path(
        os.environ.get("PROJECTL_CACHE_DIR") or user_cache_path("projectl"), "kernels", digest.hexdigest()[:20]
    )
    with suppress(OSError):
        return _prepared(wanted)
    with suppress(OSError):
        spare = _private_temporary_folder() / wanted.name
        if os.path.isdir(wanted) and not spare.exists():
            _copy(wanted, spare)
        return _prepared(spare)
    return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from compiling the same function meanwhile. That only saves time, so it may fail."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with ExitStack() as stack:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # Unlike `flock`, this lock is not inherited by a child that is forked during the compile.
            fcntl.lockf(stack.enter_context(path.open("a")), fcntl.LOCK_EX)
        yield


@cache
def hash_of_folder(folder: Path) -> bytes:
    """Call this as the folder's code is imported: its files may be replaced before that code is compiled."""
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(folder.glob("[!.]*.py")))).digest()


def _table_values() -> str:
    values = {name: value for name, value in vars(tables).items() if name.isupper()}
    return repr(
        {
            name: value.tolist() if isinstance(value, np.ndarray) else value
            for name, value in values.items()
            if isinstance(value, int | list | tuple | np.ndarray)
        }
    )


def _prepared(folder: Path) -> Path:
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    # This also renews the folder's date, which marks it as in use.
    with tempfile.NamedTemporaryFile(dir=folder):
        pass
    if is_new:
        for other in folder.parent.iterdir():
            with suppress(OSError):
                if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    shutil.rmtree(other)
    return folder


def _private_temporary_folder() -> Path:
    """The cache holds code, so it must not be in a folder that another user could have made or can write."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir(), "projectl-kernels")
    folder = Path(tempfile.gettempdir(), f"projectl-kernels-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private.")
    return folder


def _copy(source: Path, target: Path) -> None:
    """Start from a read-only cache, such as an image's. If another process copies it first, that copy stays."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch, suppress(OSError):
        copy = Path(scratch, "copy")
        copy.mkdir()
        for file in source.glob("*.nbc"):
            shutil.copyfile(file, copy / file.name)
        copy.rename(target)
