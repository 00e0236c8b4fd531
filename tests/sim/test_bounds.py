"""Compiled code checks no index, so the tests that reach the most of it run once more with Numba's bounds checks."""

import subprocess
import sys

import pytest

from tests.support.processes import REPO, environment

# The generic processor also covers the portable vector code. Little optimisation makes the compile short, but
# with none Numba cannot cache a function that raises.
CHECKED = {"NUMBA_BOUNDSCHECK": 1, "NUMBA_CPU_NAME": "generic", "NUMBA_OPT": 1}
TESTS = [
    "tests/sim/test_lockstep.py::test_the_simulator_agrees_with_the_engine_in_every_mode",
    "tests/sim/test_functions.py::test_a_damaged_position_that_passes_the_check_stays_within_its_array",
    "tests/env/test_environments.py::test_the_vector_environment_plays_the_engine_s_games_one_after_another",
]
SCORES_WITHOUT_SEATS = """
from projectl import engine, sim
sim.scoring.scores(sim.from_state(engine.new_game())[: sim.layout.SEATS].copy())
"""


def run_checked(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=REPO, env=environment(CHECKED), capture_output=True, text=True)


@pytest.mark.timeout(1200)
def test_no_kernel_reads_or_writes_outside_an_array():
    pytest.importorskip("projectl.env")
    result = run_checked("-m", "pytest", "-q", "-p", "no:cacheprovider", "--timeout", "0", *TESTS)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-1000:]
    assert run_checked("-c", SCORES_WITHOUT_SEATS).stderr.endswith("IndexError: index is out of bounds\n")
