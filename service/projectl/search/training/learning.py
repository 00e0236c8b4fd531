"""The network in floating point, and fitting it to examples with Adam."""

import numpy as np

from ...sim import njit
from ..kernels.features import ROW_COUNT
from ..kernels.network import ACTIVATION_ONE, SECOND_WIDTH, WEIGHT_ONE, WIDTH, Numbers
from ..weights import Weights
from .self_play import ALL_ROWS, OWN_ROWS, RIVALS, Examples

BATCH = 1024
_SHAPES = ((ROW_COUNT, WIDTH), (WIDTH + 1, SECOND_WIDTH), (SECOND_WIDTH + 1,))
_ENDS = np.cumsum([np.prod(shape) for shape in _SHAPES])
_ONES, _SCALES = (ACTIVATION_ONE, WEIGHT_ONE, WEIGHT_ONE), (0.03, 0.085, 0.3)
_WEIGHT_DECAY = 0.02
_AVERAGED_STEPS = 100


class Learner:
    """`state` has a row each for the parameters, their running average, which plays, and Adam's two moments."""

    def __init__(self, random: np.random.Generator, start: Weights | None) -> None:
        self.state = np.zeros((4, _ENDS[-1]), np.float32)
        for index, layer in enumerate(_layers(self.state[0])):
            layer[...] = start[index] / _ONES[index] if start else random.normal(0, _SCALES[index], layer.shape)
        # A fact that no example has had would keep its random row.
        self._is_known: Numbers = np.zeros(ROW_COUNT, bool)
        if start:
            self._is_known |= start.first.any(axis=1)
        self.state[1] = self.state[0]
        self._gradient = np.zeros(_ENDS[-1], np.float32)

    def step(self, examples: Examples, batch: Numbers, rate: float) -> float:
        """Learn from the examples with these indices, and give their mean squared error."""
        first, second, third = _layers(self.state[0])
        to_first, to_second, to_third = _layers(self._gradient)
        sums = np.zeros((len(batch), WIDTH), np.float32)
        _pass_rows(examples, batch, first, sums, True)
        lower = np.maximum(sums, 0)
        upper = np.maximum(lower @ second[:-1] + second[-1], 0)
        errors = upper @ third[:-1] + third[-1] - examples.targets[batch]
        slopes = np.clip(errors, -4, 4) / np.float32(len(batch))
        to_third[:-1], to_third[-1] = slopes @ upper, slopes.sum()
        upper_slopes = np.outer(slopes, third[:-1]) * (upper > 0)
        to_second[:-1], to_second[-1] = lower.T @ upper_slopes, upper_slopes.sum(axis=0)
        _pass_rows(examples, batch, to_first, upper_slopes @ second[:-1].T * (lower > 0), False)
        _adam(self.state[0], self.state[1], self.state[2], self.state[3], self._gradient, np.float32(rate))
        return float(errors @ errors) / len(batch)

    def weights(self, spreads: Numbers) -> Weights:
        first, second, third = _layers(self.state[1])
        self._is_known |= _layers(self.state[3])[0].any(axis=1)
        return Weights(
            np.rint(first * (self._is_known[:, None] * np.float32(ACTIVATION_ONE))).astype(np.int16),
            np.rint(second * WEIGHT_ONE).astype(np.int32),
            np.rint(third * WEIGHT_ONE).astype(np.int32),
            spreads,
        )


def _layers(flat: Numbers) -> list[Numbers]:
    return [part.reshape(shape) for part, shape in zip(np.split(flat, _ENDS[:-1]), _SHAPES, strict=True)]


@njit
def _pass_rows(examples: Examples, batch: Numbers, first: Numbers, sums: Numbers, is_forward: bool) -> None:
    """Add each example's rows of `first` to its `sums`, or the other way round. The rivals' rows are averaged."""
    rows, counts = examples.rows, examples.counts
    for each in range(len(batch)):
        example = batch[each]
        for place in range(counts[example, ALL_ROWS]):
            share = np.float32(1 if place < counts[example, OWN_ROWS] else 1 / counts[example, RIVALS])
            row = np.uint64(rows[example, place])
            if is_forward:
                for unit in range(WIDTH):
                    sums[each, unit] += share * first[row, unit]
            else:
                for unit in range(WIDTH):
                    first[row, unit] += share * sums[each, unit]


@njit
def _adam(
    values: Numbers, averages: Numbers, means: Numbers, squares: Numbers, gradient: Numbers, rate: np.float32
) -> None:
    """One step, which also clears the gradient."""
    tiny = np.float32(1e-20)
    for each in range(len(values)):
        slope, gradient[each] = gradient[each], 0
        mean = means[each] + np.float32(0.1) * (slope - means[each])
        # Numbers near 0 would become subnormal, which is very slow.
        means[each] = mean if abs(mean) > tiny else np.float32(0)
        square = squares[each] + np.float32(0.005) * (slope * slope - squares[each])
        squares[each] = max(square, tiny) if square > 0 else square
        change = mean / (np.sqrt(square) + np.float32(3e-5)) + np.float32(_WEIGHT_DECAY) * values[each]
        values[each] -= rate * change
        averages[each] += np.float32(1 / _AVERAGED_STEPS) * (values[each] - averages[each])
