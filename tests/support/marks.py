import pytest


def seeds(count):
    """For `parametrize`. `--quick` runs the first two."""
    return [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 2)) for seed in range(count)]
