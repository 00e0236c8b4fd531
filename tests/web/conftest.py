import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAPTOP, ApiGame, launch_chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: while Playwright runs, no other test in its process can start an event loop."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a new browser. A script error fails the test, as does a breach of the CSP, which is what
    a call to another host would be.
    """
    contexts, faults = [], []

    def open_page(url, script="", **options):
        context = browser.new_context(**{**LAPTOP, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_navigation_timeout(90_000)  # A new browser's first page is slow on a busy machine.
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def new_game(server):
    return lambda *seats, **choices: ApiGame(server.url, seats or ("left", "right"), **choices)
