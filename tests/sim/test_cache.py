"""The cache of compiled code, tried on a small program of a user's."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import REPO, environment

PROGRAM = """
from helper import factor
from projectl import sim

@sim.njit
def scaled(number):
    return factor() * number

print(scaled(7), sum(scaled.stats.cache_misses.values()))
"""
HELPER = """
from projectl import sim

@sim.kernel
def factor():
    return {}
"""


@pytest.fixture
def launch(tmp_path):
    """Starts the program. Its helper lies in another folder."""
    for folder, text in (("program", PROGRAM), ("helper", HELPER.format(2))):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / f"{folder}.py").write_text(text)
    variables = {"PROJECTL_CACHE_DIR": tmp_path / "cache", "PYTHONPATH": tmp_path / "helper", "TMPDIR": tmp_path}
    return lambda **changes: subprocess.Popen(
        [sys.executable, "-B", tmp_path / "program/program.py"],
        env=environment(variables | changes),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_processes_compile_once_between_them_and_again_when_a_callee_changes(launch, tmp_path):
    outputs = [process.communicate() for process in [launch(), launch()]]
    (loaded, quiet), (compiled, notice) = sorted(outputs)
    assert (loaded, quiet, compiled) == ("14 0\n", "", "14 1\n")
    assert notice.count("Compiling") == 1 and str(tmp_path / "cache") in notice
    (tmp_path / "helper/helper.py").write_text(HELPER.format(3))
    assert launch().communicate()[0] == "21 1\n"


def test_without_a_cache_folder_it_uses_a_private_temporary_one(launch, tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    spare = tmp_path / f"projectl-kernels-{os.getuid()}"
    assert launch().communicate()[0] == "14 1\n" and list(spare.glob("*/*.nbc"))
    spare.chmod(0o777)
    output, notice = launch().communicate()
    assert output == "14 1\n" and "set PROJECTL_CACHE_DIR" in notice


def test_an_edit_to_the_engine_compiles_again_only_if_it_changes_a_table(launch, tmp_path):
    package = shutil.copytree(REPO / "service/projectl", tmp_path / "helper/projectl")
    assert launch().communicate()[0] == "14 1\n"
    for name in ("engine/state.py", "engine/render.py", "engine/modes/solo.py"):
        (package / name).write_text((package / name).read_text() + "\nUNUSED = 1\n")
    assert launch().communicate() == ("14 0\n", "")
    with (package / "engine/cards.py").open("a") as cards:
        cards.write('\nCARDS["W01"] = CARDS["W01"]._replace(points=9)\n')
    assert launch().communicate()[0] == "14 1\n"
