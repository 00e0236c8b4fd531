"""Setting the wall clock of running Python processes."""

import os
import struct

_SITECUSTOMIZE = """
import mmap, os, struct, time

with open(os.path.join(os.path.dirname(__file__), "offset"), "rb") as file:
    offset = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
real = time.time
time.time = lambda: real() + struct.unpack("d", offset)[0]
"""


class SkewedClock:
    """That of the processes which get `env`."""

    def __init__(self, folder):
        folder.mkdir(parents=True)
        (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
        self._file = folder / "offset"
        self._file.write_bytes(bytes(8))
        self.env = {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}

    def set(self, seconds_ahead):
        with self._file.open("r+b") as file:
            file.write(struct.pack("d", seconds_ahead))
