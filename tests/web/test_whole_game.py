"""A whole game against a bot, by clicks, in each browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import requests

from projectl.engine import CARDS
from tests.support.browser import click
from tests.support.processes import need, wait_until
from tests.web.webkit import WebKit

ROOT = Path(__file__).parents[2]


class Chromium:
    def __init__(self, page):
        self.page = page

    def do(self, command, target, *values):
        if command == "evaluate":
            return self.page.evaluate(target)
        element = self.page.locator(target).first
        return {"wait": element.wait_for, "type": element.fill, "click": lambda: click(element)}[command](*values)


class Firefox:
    def __init__(self, process):
        self.process = process

    def do(self, *command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, f"Firefox failed at {command}"
        reply = json.loads(line)
        assert not reply["errors"]
        return reply["value"]


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def window(request, server, start):
    """A browser that shows the form for a new game."""
    url = f"{server.url}/#/new"
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("visit")(url))
        return
    if request.param == "webkit":
        yield start(WebKit).open(url)
        return
    program = os.environ.get("PROJECTL_FIREFOX") or shutil.which("firefox") or need("firefox-esr")
    if not (ROOT / "node_modules" / "puppeteer-core").exists():
        need("puppeteer-core, from npm ci,")
    command = [need("node"), Path(__file__).with_name("firefox.js"), program]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        firefox = Firefox(process)
        firefox.do("goto", url)
        yield firefox


def click_an_action(window, legal, player):
    """Places the largest piece that fits; without a puzzle takes one; else takes a piece.

    Its second puzzle is a black one, which empties the deck and so keeps the game short.
    """
    if legal["actions"][0]["type"] == "finish":
        window.do("click", ".action-bar .primary")
        if window.do("evaluate", "document.querySelector('dialog').open"):
            window.do("click", "dialog .buttons :not(.primary)")
    elif legal["placements"]:
        best = max(legal["placements"], key=lambda placement: len(placement["cells"]))
        row, column = best["cells"][0]
        window.do("click", f"[aria-label^='Piece {best['piece']},']")
        window.do("click", f"[data-puzzle='{best['puzzle']}'] [data-cell='{row},{column}']")
    elif not player["puzzles"]:
        takes = [action["puzzle"] for action in legal["actions"] if action["type"] == "take"]
        takes = [card for card in takes if player["completed"] and CARDS[card].color == "black"] or takes
        window.do("click", f"[data-card='{min(takes, key=lambda card: CARDS[card].recess.bit_count())}']")
    else:
        window.do("click", "[aria-label='Take a new 1']")


def test_a_whole_game_by_clicks_against_a_bot(server, window):
    window.do("wait", "summary")
    window.do("click", "summary")
    window.do("type", "[placeholder='Automatic']", "5")
    window.do("type", "[placeholder='A random deal']", "3")
    window.do("click", "form .primary")
    window.do("wait", ".game")
    url = f"{server.url}/v1/games/{window.do('evaluate', 'location.hash').rpartition('/')[2]}"

    def next_turn_or_the_end(after):
        game = requests.get(url).json()
        return game if game["ply"] > after and game["to_act"] in ([0], []) else None

    game = requests.get(url).json()
    while not game["result"]:
        window.do("wait", f".game[data-ply='{game['ply']}'][aria-busy='false']")
        click_an_action(window, requests.get(f"{url}/legal-actions?seat=0").json(), game["players"][0])
        game = wait_until(lambda ply=game["ply"]: next_turn_or_the_end(ply))

    parts, score = game["result"]["parts"][0], game["result"]["scores"][0]
    assert game["result"]["reason"] == "deck_empty" and game["rules"]["black_cards"] == 5 and parts["puzzles"] > 0
    window.do("wait", ".result")
    rows = window.do("evaluate", "[...document.querySelectorAll('.result tr')].map((row) => row.innerText)")
    cells = next(row for row in rows if "Player 1" in row).replace("\N{MINUS SIGN}", "-").split()[-4:]
    assert list(map(int, cells)) == [parts["completed"], -parts["unfinished"], -parts["touches"], score]
    window.do("wait", ".log .turn .completed")
    window.do("click", ".result .primary")
    window.do("wait", ".is-active .action-bar.ready")
