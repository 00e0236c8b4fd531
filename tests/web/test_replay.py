"""Replays, record files, tournaments and the API reference."""

import gzip
import json
import re

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import ApiGame, GamePage, button
from tests.support.processes import wait_until

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.json"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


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
    with page.expect_download() as download:
        button(page, "Download").click()
    assert json.loads(download.value.path().read_text()) == record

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
    for content, complaint in ((many[:-20], "gzip file is cut off"), (json.dumps(record)[:300].encode(), "cut off:")):
        choose_file(page, content)
        expect(page.locator(".notice")).to_contain_text(complaint)
    choose_file(page, many)
    button(screen.dialog, re.compile(r"^2\. .*unfinished")).click()
    expect(screen.action_bar).to_contain_text("Move 0 of 5")


def test_a_tournament_shows_progress_intervals_and_its_games(server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="Start a tournament").click()
    page.get_by_label("Entrant 2", exact=True).select_option("greedy")
    page.get_by_label("Games", exact=True).fill("4")
    button(page, "Start the tournament").click()
    expect(page.locator("main")).to_contain_text("Finished: 4 of 4 games played")
    link = page.url
    best = requests.get(link.replace("#/tournament", "v1/tournaments")).json()["standings"][0]
    expect(page.locator(".standings tbody tr").first).to_contain_text(f"to +{best['rating_high']:.0f}")
    assert page.locator(".interval .span").first.bounding_box()["width"] > 20
    games = page.get_by_role("region", name="Games").get_by_role("listitem")
    expect(games).to_have_count(4)
    games.first.click()
    expect(page.get_by_role("slider")).to_be_visible()

    page.get_by_role("link", name="Project L: start").click()
    expect(page.get_by_role("region", name="Tournaments").get_by_role("listitem")).to_have_count(1)
    page.get_by_label("A tournament's link or id").fill(link)
    button(page, "Open").click()
    expect(page.locator(".standings")).to_be_visible()


def test_the_reference_lists_every_operation_and_tries_one_without_another_host(server, visit):
    paths = requests.get(f"{server.url}/openapi.json").json()["paths"]
    operations = [method for path in paths.values() for method in path if method != "parameters"]
    page = visit(f"{server.url}/docs")
    expect(page.locator(".opblock")).to_have_count(len(operations))
    page.get_by_text("Create a game", exact=True).click()
    with page.expect_response("**/v1/games") as answer:
        button(page, "Execute").click()
    assert answer.value.status == 201
    expect(page.locator(".live-responses-table")).to_contain_text("owner_token")
