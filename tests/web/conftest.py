import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import ApiGame, launch_chromium
from tests.web.windows import Windows

expect.set_options(timeout=30_000)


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
