"""The cache of compiled code, tried on a small program of a user's."""

import os
import shutil
import subprocess
import sys

import pytest

from projectl.sim import cache, njit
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
    path = os.pathsep.join(map(str, [tmp_path / "helper", REPO / "service"]))
    variables = {"PROJECTL_CACHE_DIR": tmp_path / "cache", "PYTHONPATH": path, "TMPDIR": tmp_path}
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


def tripled(number):
    return 3 * number


def halved(number):
    return number / 2


def flipped_in_the_code(data, other):
    at = data.find(b"\x7fELF") + 80  # On Linux, the instructions follow this header of 64 bytes.
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Calls a function as a new process would. Gives its answer, and whether it had to be compiled."""

    def call(function, number):
        compiled = njit(function)
        return compiled(number), bool(compiled.stats.cache_misses)

    monkeypatch.setenv("PROJECTL_CACHE_DIR", str(tmp_path))
    cache.folder_for.cache_clear()
    yield call
    cache.folder_for.cache_clear()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: data[: len(data) // 2],
        lambda data, other: b"",
        lambda data, other: bytes(len(data)),
        lambda data, other: b"garbage",
        lambda data, other: other,
        flipped_in_the_code,
    ],
)
def test_a_damaged_file_is_compiled_again_and_mended(start, tmp_path, damage):
    assert [start(tripled, 7), start(halved, 7)] == [(21, True), (3.5, True)]
    other, own = sorted(tmp_path.rglob("*.nbc"))
    own.write_bytes(damage(own.read_bytes(), other.read_bytes()))
    assert [start(tripled, 7), start(tripled, 7), start(halved, 7)] == [(21, True), (21, False), (3.5, False)]


def test_each_signature_keeps_its_own_code(start):
    answers = [start(tripled, number) for number in (7, 0.5, 7, 0.5)]
    assert answers == [(21, True), (1.5, True), (21, False), (1.5, False)]


def test_files_that_can_be_neither_read_nor_replaced_cost_only_a_compile(start, tmp_path):
    start(tripled, 7)
    files = sorted(tmp_path.glob("kernels/*/*"))
    for file in files:
        file.unlink()
        file.mkdir()
    assert start(tripled, 7) == (21, True)
    assert sorted(tmp_path.glob("kernels/*/*")) == files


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
