"""Real Chromium, and a game's page as a player uses it."""

import os
import shutil
from pathlib import Path

import requests
from playwright.sync_api import expect

from tests.support.processes import need

LAPTOP = {"viewport": {"width": 1280, "height": 680}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Otherwise each window also starts processes for an address bar that nobody sees.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
_FLAGS = ["--disable-gpu", f"--disable-features={_UNUSED}"]


def launch_chromium(playwright):
    """PROJECTL_CHROMIUM if it is set, else one on PATH, else the one that `playwright install` brings."""
    found = filter(None, map(shutil.which, [*_NAMES, _MAC_CHROME, playwright.chromium.executable_path]))
    path = os.environ.get("PROJECTL_CHROMIUM") or next(found, None) or need("chromium")
    return playwright.chromium.launch(executable_path=Path(path), args=_FLAGS)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


class ApiGame:
    """A game made through the API, for setting up a position and checking what the page did."""

    def __init__(self, url, seats=("left", "right"), **choices):
        seats = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
        answer = requests.post(f"{url}/v1/games", json={"seats": seats, **choices})
        assert answer.status_code == 201, answer.text
        self.url, self.created = url, answer.json()
        self.id = self.created["game"]["id"]

    def request(self, method, path="", **options):
        headers = {"Authorization": f"Bearer {self.created['owner_token']}"}
        answer = requests.request(method, f"{self.url}/v1/games/{self.id}{path}", headers=headers, **options)
        assert answer.ok, answer.text
        return answer

    def get(self, path=""):
        return self.request("GET", path).json()

    def act(self, seat, *actions):
        self.request("POST", "/actions", json={"seat": seat, "actions": actions})

    def last_action(self):
        return self.get("/record")["actions"][-1]["action"]

    def link(self, seat=None):
        held = "" if seat is None else f"?seat={seat}&token={self.created['seat_tokens'][seat]}"
        return f"{self.url}/#/game/{self.id}{held}"


class GamePage:
    def __init__(self, page):
        self.page = page
        self.action_bar = page.locator(".action-bar")
        self.dialog = page.locator("dialog")
        self.log = page.locator(".log")

    def wait_for_ply(self, ply):
        expect(self.page.locator(f".game[data-ply='{ply}'][aria-busy='false']")).to_be_visible()

    def market_card(self, puzzle):
        return self.page.locator(f".market button[aria-label*='puzzle {puzzle}']")

    def piece(self, shape):
        return self.action_bar.locator(f"button[aria-label^='Piece {shape},']")

    def cell(self, puzzle, cell):
        return self.page.locator(f"[data-puzzle='{puzzle}'] [data-cell='{cell[0]},{cell[1]}']")

    def place(self, shape, puzzle, cell):
        self.piece(shape).click()
        self.cell(puzzle, cell).click()
