import json
import subprocess
import sys

import pytest

from tests.support.games import random_game

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = sys.modules['numpy'] = None\n"
ADVICE = 'needs Numba and NumPy. Run: pip install "projectl[sim]"'


def python(script, *arguments, stdin=""):
    return subprocess.run([sys.executable, "-c", script, *arguments], input=stdin, capture_output=True, text=True)


def test_importing_and_listing_turns_loads_neither_numpy_nor_numba():
    script = """
import sys
from projectl import analysis, bots, records
analysis.is_installed()
turns = analysis.turns_of(records.read_record(sys.stdin.read()))
print(len(turns) > 0, "champion" in bots.BUILT_IN, {"numpy", "numba"} & set(sys.modules))
"""
    assert python(script, stdin=json.dumps(random_game(1).record())).stdout == "True True set()\n"


@pytest.mark.parametrize(
    "call", ["analysis.warm_up()", "analysis.review({})", "analysis.analyse(view, 0)", "bots.BUILT_IN['champion']()"]
)
def test_each_function_says_what_to_install(call):
    script = f"""
from projectl import analysis, bots, engine
view = engine.public_view(engine.new_game())
try:
    {call}
except analysis.NotInstalled as error:
    print(analysis.is_installed(), error.code, error)
"""
    printed = python(WITHOUT_NUMBA + script).stdout
    assert printed.startswith("False not_installed")
    assert ADVICE in printed


def test_the_command_says_what_to_install():
    script = WITHOUT_NUMBA + "from projectl.cli import main; main()"
    result = python(script, "analyse", "-", stdin=json.dumps(random_game(1).record()))
    assert (result.returncode, result.stderr) == (1, f"Error: The analysis {ADVICE}\n")


def test_the_arena_refuses_champion_before_it_plays(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_NUMBA)  # The arena's child processes must lack it too.
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = python("from projectl.cli import main; main()", "arena", "champion", "random", "--games", "2")
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert ADVICE in result.stderr
