"""The numbers that `training` learns, and their file."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from typing import IO, NamedTuple
from zipfile import ZipFile

import numpy as np

from .installation import BadWeights
from .kernels.chances import KINDS, STAGES
from .kernels.features import FEATURE_VERSION, ROW_COUNT
from .kernels.network import SECOND_WIDTH, WIDTH, Numbers


class Weights(NamedTuple):
    """The layers of the network, where the last row of `second` and of `third` is the bias."""

    first: Numbers
    second: Numbers
    third: Numbers
    spreads: Numbers
    """The points of lead that multiply the odds of winning by e, at each `stage_of` a game."""


_LAYOUT = [
    ((ROW_COUNT, WIDTH), np.int16),
    ((WIDTH + 1, SECOND_WIDTH), np.int32),
    ((SECOND_WIDTH + 1,), np.int32),
    ((KINDS, STAGES), np.float64),
]
_MOST_UNPACKED_BYTES = 64 << 20


def weights_from(source: Weights | str | os.PathLike[str] | None) -> Weights:
    """A file is read again only when it has changed. None gives `champion`'s own."""
    if source is None:
        return shipped_weights()
    if isinstance(source, Weights):
        return _checked(source, "These weights")
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"weights must be a file's name or come from load_weights, not {source!r:.40}.")
    path = os.path.expanduser(source)
    try:
        status = os.stat(path)
        return _read_file(path, status.st_ino, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise BadWeights(f"Cannot read the weights {path!r}: {error.strerror or error}.") from None


@cache
def shipped_weights() -> Weights:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return _read(file, "weights.npz")


def write_weights(file: IO[bytes], weights: Weights) -> None:
    np.savez_compressed(file, feature_version=FEATURE_VERSION, allow_pickle=False, **weights._asdict())


@lru_cache(8)
def _read_file(path: str, *stamp: int) -> Weights:
    with open(path, "rb") as file:
        return _read(file, path)


def _read(file: IO[bytes], name: str) -> Weights:
    try:
        with ZipFile(file) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise ValueError("It is too large")
            arrays = {
                member.removesuffix(".npy"): np.lib.format.read_array(archive.open(member), allow_pickle=False)
                for member in archive.namelist()
            }
        weights = Weights(*(np.ascontiguousarray(arrays[each]) for each in Weights._fields))
        version = int(arrays.get("feature_version", 1))
    except Exception as error:  # A damaged archive can raise nearly anything.
        cause = f"It has no array {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise BadWeights(f"{name!r} is damaged, or is no file from `projectl train`. {cause}.") from None
    if version != FEATURE_VERSION:
        raise BadWeights(
            f"{name!r} is for version {version} of the network's features, and this release has version "
            f"{FEATURE_VERSION}. Train new ones."
        )
    return _checked(weights, f"The weights in {name!r}")


def _checked(weights: Weights, subject: str) -> Weights:
    """The kernels check no index."""
    for name, array, (shape, kind) in zip(Weights._fields, weights, _LAYOUT, strict=True):
        if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == kind and array.flags.carray):
            raise BadWeights(f"{subject} do not fit the network: `{name}` must be {np.dtype(kind)} of shape {shape}.")
    if not (np.isfinite(weights.spreads).all() and weights.spreads.min() > 0):
        raise BadWeights(f"{subject} do not fit the network: `spreads` must be above 0.")
    return weights
