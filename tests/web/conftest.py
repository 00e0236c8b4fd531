import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from projectl import analysis
from tests.support.browser import DOMINO, FREE_PASS, PASS, PATIENCE_MS, ApiGame, launch_chromium, take
from tests.support.processes import wait_until
from tests.web.windows import Windows

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def shared_windows(server):
    """Not for the whole session: while Playwright runs, no other test in its process can start an event loop."""
    with sync_playwright() as playwright:
        yield Windows(launch_chromium(playwright), server.url)


@pytest.fixture
def windows(request, shared_windows):
    """A script error fails the test, as does a breach of the CSP, which is what a call to another host would be."""
    failures = request.session.testsfailed
    yield shared_windows
    # A test that fails may leave its windows in any state.
    faults = shared_windows.take_back(reuse=request.session.testsfailed == failures)
    assert not faults


@pytest.fixture
def visit(windows):
    return windows.visit


@pytest.fixture
def new_game(server):
    return lambda *seats, **choices: ApiGame(server.url, seats or ("left", "right"), **choices)


@pytest.fixture(scope="package")
def reviewed_game(server):
    """A private game in which Ann takes two puzzles, and then both seats waste their turns. It has been reviewed."""
    if not analysis.is_installed():
        pytest.skip("needs the extra sim")
    deal = {
        "white": ["W01", DOMINO.id, "W02", "W11", "W03", "W08", "W30", "W04", "W05"],
        "black": [f"B{number:02}" for number in range(1, 13)],
    }
    game = ApiGame(server.url, ["Ann", "<b>Bob</b>"], deal=deal, rules=FREE_PASS, visibility="private")
    game.act(0, take("W01"), take(DOMINO.id), PASS)
    for seat in (1, 0, 1, 0):
        game.act(seat, PASS, PASS, PASS)
    game.request("POST", "/resign", json={"seat": 0})
    game.request("POST", "/analysis", json={})
    wait_until(lambda: game.get("/analysis?wait=20")["status"] == "finished", seconds=600)
    game.review = game.get("/analysis")
    # The process that searches takes long to start.
    url, headers = (
        f"{server.url}/v1/games/{game.id}/explore",
        {"Authorization": f"Bearer {game.created['owner_token']}"},
    )
    wait_until(lambda: requests.post(url, json={"ply": 0}, headers=headers).ok, seconds=600, pause=1)
    return game
