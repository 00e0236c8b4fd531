"""The numbers that `training` learns."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from .kernels.features import ROW_COUNT
from .kernels.network import SECOND_WIDTH, WIDTH, Numbers

FILE_NAME = "weights.npz"


class Weights(NamedTuple):
    """The layers of the network, where the last row of `second` and of `third` is the bias."""

    first: Numbers
    second: Numbers
    third: Numbers
    spreads: Numbers
    """The points of lead that multiply the odds of winning by e, at each `chances.spread_index`."""


_LAYERS = [((ROW_COUNT, WIDTH), "int16"), ((WIDTH + 1, SECOND_WIDTH), "int32"), ((SECOND_WIDTH + 1,), "int32")]


def read_weights(file: Path | IO[bytes]) -> Weights:
    with np.load(file) as arrays:
        weights = Weights(*(np.ascontiguousarray(arrays[name]) for name in Weights._fields))
    # The kernels check no index.
    if [(layer.shape, str(layer.dtype)) for layer in weights[:3]] != _LAYERS:
        raise ValueError("These weights are for other features or another network. Train new ones.")
    return weights


def write_weights(file: Path, weights: Weights) -> None:
    with file.open("wb") as output:
        np.savez_compressed(
            output, first=weights.first, second=weights.second, third=weights.third, spreads=weights.spreads
        )


@cache
def shipped_weights() -> Weights:
    with files(__package__).joinpath(FILE_NAME).open("rb") as file:
        return read_weights(file)
