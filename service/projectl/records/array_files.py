"""Writing arrays that need not fit in memory as one of NumPy's `.npz` files."""

import pickle
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

WriteBlocks = Callable[[Iterable[Mapping[str, NDArray[Any]]]], None]

_QUICKEST = 1


@contextmanager
def npz_writer(
    file: IO[bytes], arrays: Mapping[str, tuple[type, tuple[int, ...]]], folder: str
) -> Iterator[WriteBlocks]:
    """`arrays` has each array's type, and the least shape of its rows. Zeros fill up a row that is not the widest.

    The file holds one array after the other, each behind its shape. So the rows wait in `folder` until all have come.
    """

    def write(blocks: Iterable[Mapping[str, NDArray[Any]]]) -> None:
        for block in blocks:
            for name, spool in spools.items():
                spool.add(block[name])

    with ExitStack() as stack:
        spools = {
            name: _Spool(stack.enter_context(tempfile.TemporaryFile(dir=folder)), *row) for name, row in arrays.items()
        }
        yield write
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICKEST) as archive:
            for name, spool in spools.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    spool.save(member)


class _Spool:
    """One array's blocks of rows, compressed in a temporary file."""

    def __init__(self, file: IO[bytes], kind: type, row_shape: tuple[int, ...]) -> None:
        self._file, self._kind, self._row_shape = file, kind, row_shape
        self._blocks = self._rows = 0

    def add(self, block: NDArray[Any]) -> None:
        pickle.dump((block.shape, zlib.compress(block.astype(self._kind).tobytes(), _QUICKEST)), self._file)
        self._blocks, self._rows = self._blocks + 1, self._rows + len(block)
        self._row_shape = max(self._row_shape, block.shape[1:])

    def save(self, target: IO[bytes]) -> None:
        header = {"descr": np.dtype(self._kind).str, "fortran_order": False, "shape": (self._rows, *self._row_shape)}
        npy.write_array_header_1_0(target, header)
        self._file.seek(0)
        for _ in range(self._blocks):
            shape, packed = pickle.load(self._file)
            block = np.zeros((shape[0], *self._row_shape), self._kind)
            block[tuple(map(slice, shape))] = np.frombuffer(zlib.decompress(packed), self._kind).reshape(shape)
            target.write(block.tobytes())
