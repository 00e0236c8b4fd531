"""Replays and record files."""

import gzip
import json
import re

import pytest
import requests
from playwright.sync_api import expect

from projectl.records import read_record
from tests.support.browser import PHONE, TAKE_A_ONE, ApiGame, ApiPlayer, GamePage, button, click, download
from tests.support.processes import wait_until

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.json"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""

NOTATION = """Seats: Ann, Bob
[event "Club <b>night</b>"]
Deal: W11 W03 W22 W08 B13 B02 B17 B09

1. Ann: take W11 +W30, 1 on W11 d3, 2 on W11 {A quick first point.}
"""


@pytest.fixture(scope="module")
def played(server):
    game = ApiGame(server.url, [{"bot": "greedy"}, {"bot": "greedy", "name": "other"}], seed=1)
    wait_until(lambda: game.get()["result"])
    return game


def choose_file(page, content):
    page.locator("[type=file]").set_input_files({"name": "games", "mimeType": "", "buffer": content})


def test_a_dropped_record_is_replayed_linked_downloaded_and_played_on(server, played, visit):
    record = played.get("/record")
    last = len(record["actions"])
    screen = GamePage(page := visit(server.url))
    expect(page.locator(".drop")).to_be_visible()
    page.evaluate(DROP, list(json.dumps(record).encode("utf-16")))
    screen.wait_for_ply(0)
    button(page, "Step forward").click()
    screen.wait_for_ply(1)
    page.keyboard.press("ArrowRight")
    screen.wait_for_ply(2)

    page.get_by_role("slider").fill("42")
    screen.wait_for_ply(42)
    points = [str(player["points"]) for player in played.get("/replay/42")["players"]]
    expect(page.locator(".chart li strong")).to_have_text(points)
    expect(page).to_have_url(re.compile(r"ply=42$"))
    page.reload()
    screen.wait_for_ply(42)

    page.get_by_role("slider").fill(str(last - 3))
    page.get_by_label("Speed").select_option("5")
    button(page, "Autoplay").click()
    screen.wait_for_ply(last)
    expect(page.locator(".chart li strong")).to_have_text([str(score) for score in record["result"]["scores"]])
    expect(page.get_by_role("region", name="Final score")).to_be_visible()
    button(page, "Download").click()
    assert json.loads(download(page, "JSON")) == record
    page.keyboard.press("Escape")

    page.get_by_role("slider").fill("12")
    screen.wait_for_ply(12)
    button(page, "Play on from here").click()
    button(screen.dialog, "Start").click()
    button(page, "Take a new 1").click()
    screen.wait_for_ply(13)
    fork = requests.get(f"{server.url}/v1/games/{page.url.rpartition('/')[2]}").json()
    assert [player["bot"] for player in fork["players"]] == [None, "greedy"]


def test_bad_files_say_why_and_a_file_of_many_offers_a_choice(server, played, visit):
    record = played.get("/record")
    shorter = record | {"actions": record["actions"][:5], "result": None}
    many = gzip.compress("\r\n".join(map(json.dumps, [record, shorter])).encode("utf-16"))
    screen = GamePage(page := visit(server.url))
    for content, complaint in (
        (many[:-20], "gzip file is cut off"),
        (json.dumps(record)[:300].encode(), "cut off at line 1"),
    ):
        choose_file(page, content)
        expect(screen.dialog).to_contain_text(complaint)
    choose_file(page, many)
    button(screen.dialog, re.compile(r"^2\. .*unfinished")).click()
    expect(screen.action_bar).to_contain_text("Move 0 of 5")
    expect(button(page, "To the table")).to_have_count(0)
    button(page, "Play on from the end").click()
    button(screen.dialog, "Start").click()
    expect(screen.action_bar).to_contain_text("Your turn")


def test_fast_autoplay_keeps_the_address_current_and_stops_for_share_and_for_leaving(server, played, visit):
    screen = GamePage(page := visit(f"{server.url}/#/replay/{played.id}"))
    page.get_by_label("Speed").select_option("5")
    page.get_by_role("slider").fill("3")
    screen.wait_for_ply(3)
    page.keyboard.press("Space")
    page.wait_for_function("() => /ply=([6-9]|\\d\\d)$/.test(location.hash)")
    expect(button(page, "Pause")).to_be_visible()
    button(page, "Share").click()
    link = screen.dialog.get_by_role("textbox").input_value()
    expect(page.locator("[aria-label=Autoplay]")).to_have_count(1)
    expect(page).to_have_url(link)
    screen.wait_for_ply(link.rpartition("=")[2])

    page.keyboard.press("Escape")
    button(page, "Autoplay").click()
    # A link changes the address before the page hears of it. This holds that moment open while autoplay runs.
    page.evaluate("history.pushState(null, '', '#/')")
    shown = int(page.locator(".game").get_attribute("data-ply"))
    page.wait_for_function("ply => document.querySelector('.game').dataset.ply > ply + 3", arg=shown)
    assert page.url == f"{server.url}/#/"


def test_a_typed_record_is_opened_annotated_and_saved_in_both_formats(server, visit):
    screen = GamePage(page := visit(server.url))
    choose_file(page, NOTATION.replace(" d3", "").encode())
    expect(screen.dialog).to_contain_text("line 5, column 32: A 1 fits on W11 in 3 ways")
    choose_file(page, f"# Two games\r\n{NOTATION.replace('Bob', 'Cy')}{NOTATION}".encode("utf-16"))
    click(button(screen.dialog, "2. Ann vs Bob · unfinished"))
    expect(page.get_by_label("Tags")).to_have_text("eventClub <b>night</b>")
    page.get_by_label("Show ids on the cards").check()
    expect(page.locator(".market .card-id").first).to_have_text("W11")

    click(button(page, re.compile("^Move 3")))
    expect(page.get_by_label("Comment on this move")).to_have_text("A quick first point.")
    page.keyboard.press("ArrowLeft")
    screen.wait_for_ply(2)
    page.keyboard.press("c")
    page.keyboard.type("Why {here}?\n\n<i>")
    page.keyboard.press("Escape")
    page.reload()
    expect(screen.log).to_contain_text("Why {here}?")
    expect(page.locator(".market .card-id")).to_have_count(8)

    click(button(page, "Download"))
    for label in ("JSON", "Text"):
        saved = read_record(download(page, label))
        assert saved.comments == {2: "Why {here}?\n\n<i>", 3: "A quick first point."}
        assert saved.tags == {"event": "Club <b>night</b>"}


def test_a_private_games_pictures_are_downloaded(new_game, visit):
    game = new_game(visibility="private")
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    page = visit(game.link(0).replace("#/game", "#/replay") + "&ply=1")
    click(button(page, "Download"))
    assert download(page, "SVG") == game.request("GET", "/picture?ply=1").content
    assert download(page, "PNG").startswith(b"\x89PNG") and download(page, "GIF").startswith(b"GIF8")


def test_the_replay_fits_a_low_window_below_the_reminder_of_the_key(server, played, visit):
    player = ApiPlayer(server.url, "keyless")
    rated = ApiGame(server.url, [{"player": "keyless"}, {"player": "greedy"}], creator=player, rated=True)
    url = f"{server.url}/v1/games/{rated.id}"
    assert requests.post(f"{url}/actions", json={"actions": [TAKE_A_ONE] * 3}, headers=player.headers).ok
    wait_until(lambda: rated.get()["to_act"] == [0])
    assert requests.post(f"{url}/resign", json={}, headers=player.headers).ok
    unsaved = {name: json.dumps(json.loads(saved) | {"isKeySaved": False}) for name, saved in player.storage.items()}
    page = visit(f"{server.url}/#/replay/{played.id}?ply=40", unsaved, viewport={"width": 1366, "height": 650})
    GamePage(page).wait_for_ply(40)
    expect(page.get_by_text("Save your key.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") == 650


@pytest.mark.parametrize("size", [(360, 640), (750, 340)], ids=["upright", "sideways"])
def test_a_phones_controls_stay_in_view_and_in_place_beside_a_long_comment(server, visit, size):
    text = NOTATION.replace("A quick first point.", "A long thought. " * 100).replace("Ann", "Ann " * 15 + "Lee")
    game = requests.post(f"{server.url}/v1/records", text, headers={"Content-Type": "text/plain"}).json()["game"]
    window = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    screen = GamePage(page := visit(f"{server.url}/#/replay/{game['id']}", **window))
    controls, places = screen.action_bar.locator("button, input, select"), []
    for ply in (0, 3):
        page.get_by_role("slider").fill(str(ply))
        screen.wait_for_ply(ply)
        places.append(controls.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())"))
    assert [round(box["top"]) for box in places[0]] == [round(box["top"]) for box in places[1]]
    assert all(box["bottom"] <= size[1] and box["right"] <= size[0] for box in places[1])
    expect(page.get_by_label("Comment on this move")).to_be_in_viewport()
