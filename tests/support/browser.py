"""Real Chromium, and a game's page as a player uses it."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

import requests
from playwright.sync_api import expect

from projectl.engine import CARDS
from tests.support.processes import need
from tests.support.proxy import BackgroundServer

# It ends a wait for what never comes, and must be out of reach on a busy machine.
PATIENCE_MS = 120_000
LAPTOP = {"viewport": {"width": 1280, "height": 680}}
PHONE = {"viewport": {"width": 360, "height": 740}, "phone": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 750, "height": 340}}
LOW_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
SHORT_PHONE = {**PHONE, "viewport": {"width": 390, "height": 720}}

# W22 has two cells, and a 2 as its reward. W01 is a T of five, from [1, 1] to [1, 3] and down to [3, 2].
DOMINO = CARDS["W22"]
DOMINO_CELLS = [[row, column] for row in range(5) for column in range(5) if DOMINO.grid[row][column] == "."]
DEAL = {"white": ["W01", DOMINO.id, "W02", "W11", *[None] * 5], "black": [None] * 12}
FREE_PASS = {"may_pass": True}
PASS = {"type": "pass"}
TAKE_A_ONE = {"type": "upgrade", "take": "1"}

# The headless shell is Chromium without a window around the page, and does a test with a third less work.
_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Otherwise each window also starts processes for an address bar that nobody sees.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
# Fewer processes and threads to wake for each frame and request.
_LEAN = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2", "--js-flags=--single-threaded"]
_FLAGS = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED}", *_LEAN]


def launch_chromium(playwright):
    """PROJECTL_CHROMIUM if it is set, else one on PATH, else the one that `playwright install` brings."""
    found = filter(None, map(shutil.which, [*_NAMES, _MAC_CHROME, playwright.chromium.executable_path]))
    path = os.environ.get("PROJECTL_CHROMIUM") or next(found, None) or need("chromium")
    return playwright.chromium.launch(executable_path=Path(path), args=_FLAGS)


def take(puzzle):
    return {"type": "take", "puzzle": puzzle}


def with_two_puzzles(new_game, **rules):
    """Seat 0 is to act, with W01 and the domino."""
    game = new_game(deal=DEAL, rules=FREE_PASS | rules)
    game.act(0, take("W01"), take(DOMINO.id), PASS)
    game.act(1, PASS, PASS, PASS)
    return game


def click(locator):
    """A click of its own. Without the move, one on the same spot as the last would be half of a double click."""
    locator.page.mouse.move(0, 0)
    locator.click()


@contextmanager
def hurried(page):
    """The page's pauses between polls, retries and steps end almost at once."""
    page.evaluate("hurry(true)")
    yield
    page.evaluate("hurry(false)")


@contextmanager
def unaware(page):
    """Presses are made as by someone who has seen the page as it is now, and none of the changes that follow."""
    page.evaluate("lookAway(true)")
    yield
    page.evaluate("lookAway(false)")


def center(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Finger:
    """Real touch events. They carry their own times, so no tap has to wait, and a double tap is one on any machine."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)
        self.time, self.point = 0, None

    def send(self, kind, *points):
        self.time += 0.02
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.time})

    def press(self, locator):
        self.point = center(locator)
        self.time = max(self.time + 0.6, time.time())
        self.send("touchStart", self.point)

    def tap(self, locator):
        self.press(locator)
        self.send("touchEnd")

    def tap_again(self):
        """The second half of a double tap."""
        self.time += 0.12
        self.send("touchStart", self.point)
        self.send("touchEnd")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def with_thumbs(sentence):
    """Matches a sentence of the server's as the page shows it, with a small card after each id."""
    return re.compile(re.sub(r"\b[WB]\d\d\b", r"\g<0>.*", re.escape(sentence)))


def download(page, label):
    """The content of the file that this button saves."""
    with page.expect_download(timeout=PATIENCE_MS) as saved:
        click(button(page, label))
    return saved.value.path().read_bytes()


class Site(BackgroundServer):
    """Somebody else's site. Its origin is no server's, since those are at 127.0.0.1. `files` has its texts by path."""

    def __init__(self, files=(), headers=()):
        super().__init__(_SiteFile)
        self.files, self.headers = dict(files), dict(headers)
        self.host = f"localhost:{self.server_port}"
        self.url = f"http://{self.host}"


class _SiteFile(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        kind = {".js": "javascript", ".css": "css"}.get(Path(path).suffix, "html")
        self.send_response(200 if path in self.server.files else 404)
        for header in {"Content-Type": f"text/{kind}; charset=utf-8", **self.server.headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(self.server.files.get(path, "").encode())

    def log_message(self, *_):
        pass


class ApiPlayer:
    """A player made through the API. `visit(url, player.storage)` opens a browser that is signed in as it."""

    def __init__(self, url, name, **fields):
        created = requests.post(f"{url}/v1/players", json={"name": name, **fields}).json()
        self.token, self.link = created["token"], f"{url}/#/sign-in?key={created['token']}"
        self.headers = {"Authorization": f"Bearer {self.token}"}
        saved = {"id": created["player"]["id"], "name": name, "token": self.token, "isKeySaved": True}
        self.storage = {"projectl.player": json.dumps(saved)}


class ApiGame:
    """A game made through the API, for setting up a position and checking what the page did."""

    def __init__(self, url, seats=("left", "right"), creator=None, **choices):
        seats = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
        answer = requests.post(f"{url}/v1/games", json={"seats": seats, **choices}, headers=creator and creator.headers)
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

    def invitation(self):
        return f"{self.link()}?invite={self.created['invite_token']}"

    def link(self, seat=None):
        held = "" if seat is None else f"?seat={seat}&token={self.created['seat_tokens'][seat]}"
        return f"{self.url}/#/game/{self.id}{held}"


class GamePage:
    """`page` may also be the locator of an embedded table, or the frame that holds one."""

    def __init__(self, page):
        self.page = page
        self.action_bar = page.locator(".action-bar")
        self.dialog = page.locator("dialog")
        self.notice = page.locator(".notice span")
        self.banner = page.locator(".banner")
        self.log = page.locator(".log")

    def wait_for_ply(self, ply):
        expect(self.page.locator(f".game[data-ply='{ply}'][aria-busy='false']")).to_be_visible()

    def market_card(self, puzzle):
        return self.page.locator(f".market [data-card='{puzzle}']")

    def piece(self, shape):
        return self.action_bar.locator(f"button[aria-label^='Piece {shape},']")

    def cell(self, puzzle, cell):
        return self.page.locator(f"[data-puzzle='{puzzle}'] [data-cell='{cell[0]},{cell[1]}']")

    def place(self, shape, puzzle, cell):
        click(self.piece(shape))
        click(self.cell(puzzle, cell))
