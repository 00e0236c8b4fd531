"""Files of many games: opening one, and saving a player's."""

import json
import re

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import PHONE, ApiPlayer, GamePage, button, click, download, fits_the_width

GAME = """Seats: Zoë {number}, Bob
Deal: W11 W03 W22 W08 B13 B02 B17 B09

1. Zoë {number}: {turn}

"""


def games(count, faulty=None):
    turns = ["juggle" if number == faulty else "take W11 +W30" for number in range(1, count + 1)]
    return "".join(GAME.format(number=number, turn=turn) for number, turn in enumerate(turns, 1))


def choose_file(page, content):
    page.locator("[type=file]").set_input_files({"name": "games", "mimeType": "", "buffer": content})


def test_an_error_names_the_line_in_the_file(server, new_game, visit):
    screen = GamePage(page := visit(server.url))
    choose_file(page, games(3, faulty=3).encode("cp1252"))
    expect(screen.dialog).to_contain_text("This file holds 3 games")
    click(button(screen.dialog, "3. Zoë 3 vs Bob · unfinished"))
    expect(screen.dialog).to_contain_text("at line 14, column")

    record = new_game().get("/record")
    illegal = record | {"actions": [{"seat": 1, "action": {"type": "pass"}}]}
    choose_file(page, "\n".join(map(json.dumps, [record, illegal])).encode())
    click(button(screen.dialog, re.compile(r"^2\. ")))
    expect(screen.dialog).to_contain_text("breaks the rules. The record begins at line 2.")


def test_an_error_stays_until_it_is_closed_and_the_example_replays(server, visit):
    screen = GamePage(page := visit(server.url))
    choose_file(page, games(1, faulty=1).encode())
    expect(screen.dialog.get_by_role("alert")).to_contain_text("games: The record is not valid at line 4")
    expect(screen.notice).to_have_count(0)
    click(screen.dialog.get_by_text("An example of a typed record"))
    expect(screen.dialog.get_by_text("Seats: Ann, Bob")).to_be_visible()
    click(button(screen.dialog, "OK"))
    click(page.get_by_text("An example of a typed record"))
    click(button(page, "Replay the example"))
    expect(screen.action_bar).to_contain_text("Move 0 of 9")


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_file_too_large_for_one_request_is_read_in_parts(server, windows, encoding, line_end):
    catalog = requests.get(f"{server.url}/v1/catalog").json()
    catalog["limits"]["record_bytes"] = 500
    screen = GamePage(page := windows.new())
    page.route("**/v1/catalog", lambda route: route.fulfill(json=catalog))
    page.goto(server.url)
    choose_file(page, games(12, faulty=12).replace("\n", line_end).encode(encoding))
    expect(screen.dialog).to_contain_text("This file holds many games")
    choices = screen.dialog.locator(".choice")
    while (shown := choices.count()) < 12:
        click(button(screen.dialog, "Show more"))
        expect(choices).not_to_have_count(shown)
    expect(choices).to_have_text([f"{number}. Zoë {number} vs Bob · unfinished" for number in range(1, 13)])
    expect(button(screen.dialog, "Show more")).to_have_count(0)
    click(choices.last)
    expect(screen.dialog).to_contain_text("at line 59, column")


def test_a_profile_offers_all_its_games_and_the_private_ones_only_to_its_player(server, new_game, visit):
    player, ids = ApiPlayer(server.url, "collector"), {}
    for visibility in ("public", "private"):
        game = new_game({"player": "collector"}, "guest", creator=player, visibility=visibility)
        game.request("POST", "/resign", json={"seat": 1})
        ids[visibility] = game.id

    def games_in(content):
        return {json.loads(line)["tags"]["game"] for line in content.splitlines()}

    own = visit(f"{server.url}/#/player/collector", player.storage, **PHONE)
    assert games_in(download(own, "All records")) == set(ids.values())
    assert fits_the_width(own)
    other = visit(f"{server.url}/#/player/collector")
    with other.expect_download() as saved:
        click(other.get_by_role("link", name="All records"))
    assert games_in(saved.value.path().read_bytes()) == {ids["public"]}
