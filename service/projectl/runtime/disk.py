"""Whether the disk under the embedded store can take more."""

import os
import resource
import tempfile
from pathlib import Path

ROOM_BYTES = 512 * 1024


def looks_full(folder: Path) -> bool:
    """Cheap, and blind to quotas."""
    status = os.statvfs(folder)
    return status.f_bavail * status.f_frsize < ROOM_BYTES


def write_failure(folder: Path, file_size: int) -> str | None:
    """Why a file of this size could not grow by `ROOM_BYTES`, if it could not. This finds quotas and limits too."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(ROOM_BYTES))  # A file system may compress zeros away.
            probe.flush()
            os.fsync(probe.fileno())
            limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    except OSError as error:
        return error.strerror or str(error)
    return "File too large" if 0 <= limit < file_size + ROOM_BYTES else None
