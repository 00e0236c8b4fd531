"""The README and the manual: their examples run, their links lead somewhere, and their tables match the code."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from projectl import engine
from projectl.api.errors import CODES
from projectl.bots.catalog import BOT_INFO
from projectl.services.catalog import stated_limits
from projectl.settings import DEFAULT_RATE
from tests.support.processes import environment, need

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "sdk" / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, language):
    return [code for kind, code in BLOCK.findall(page.read_text()) if kind == language]


def prose(page):
    return BLOCK.sub("", page.read_text())


@pytest.mark.parametrize(
    ("page", "language"),
    [
        pytest.param(page, language, id=f"{name_of(page)} {language}")
        for page in PAGES
        for language in ("python", "sh")
        if blocks(page, language)
    ],
)
def test_the_examples_of_a_page_run_in_order(server, tmp_path, page, language):
    script = "\n".join(blocks(page, language)).replace("http://127.0.0.1:8000", server.url)
    script = script.replace("python3 run ", "projectl ")  # The same command, without the install.
    if "curl " in script:
        need("curl")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    command = [sys.executable, "-c", script] if language == "python" else ["bash", "-euc", script]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(command, cwd=tmp_path, env=environment({"PATH": path}), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr[-3000:]


def test_the_readme_shows_the_quickstart_script():
    assert blocks(ROOT / "README.md", "python") == [(ROOT / "examples" / "quickstart.py").read_text()]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)$", prose(linked), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], heading


def test_the_errors_page_lists_every_code():
    rows = re.findall(r"^\| (\d{3}) \| `(\w+)` \| (.*) \|$", prose(ROOT / "docs" / "errors.md"), re.MULTILINE)
    assert {name: (int(status), meaning) for status, name, meaning in rows} == CODES


def test_the_players_page_has_the_bots_ratings():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", prose(ROOT / "docs" / "players.md"), re.MULTILINE)
    assert {name: int(rating) for name, rating in rows} == {name: info.rating for name, info in BOT_INFO.items()}


def test_the_errors_page_has_the_catalogs_limits():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", prose(ROOT / "docs" / "errors.md"), re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in rows} == stated_limits(DEFAULT_RATE)


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(\S+?)\)", prose(ROOT / "README.md"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in (ROOT / "docs").glob("*.md"))


def test_the_engine_page_has_every_public_name():
    attributes = {name for kind in (engine.State, engine.Player, engine.Puzzle) for name in vars(kind)}
    effects = {get_args(kind.__annotations__["type"])[0] for kind in get_args(engine.Effect)}
    names = {*engine.__all__, *attributes, *engine.View.__annotations__, *effects}
    shown = re.findall(r"`(\w+)[^`]*`", prose(ROOT / "docs" / "engine.md"))
    assert {name for name in names if not name.startswith("_")} - set(shown) == set()


def test_the_engine_page_has_each_functions_parameters():
    shown = dict(re.findall(r"`(\w+)\(([^`]*)\)`", prose(ROOT / "docs" / "engine.md")))
    for name in engine.__all__:
        if inspect.isfunction(function := getattr(engine, name)):
            assert re.findall(r"(?:^|, )(\w+)", shown[name]) == list(inspect.signature(function).parameters), name
