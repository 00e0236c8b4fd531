"""Where compiled code is kept.

Numba's own cache misses a change in a callee's file or in a global, and lies in the package's folder, which may be
read-only. This one lies in the user's cache folder, under a hash of all the sources that the code comes from and of
the values in `tables`.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from platformdirs import user_cache_path

from . import tables

SIM_FOLDER = Path(__file__).resolve().parent
_KEEP_SECONDS = 30 * 24 * 3600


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
    """Keep other processes from compiling the same function meanwhile. Windows goes without."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        # Unlike `flock`, this lock is not inherited by a child that is forked during the compile.
        fcntl.lockf(file, fcntl.LOCK_EX)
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
        for file in source.glob("*.nb?"):
            shutil.copyfile(file, copy / file.name)
        copy.rename(target)
