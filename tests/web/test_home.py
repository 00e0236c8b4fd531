"""The start screen's lists, and the form for a new game."""

import json
import re

import requests
from playwright.sync_api import expect

from tests.support.browser import FREE_PASS, PASS, ApiPlayer, GamePage, button, click, hurried, region, take

API_WORDING = re.compile(r"\bnull\b|undefined|[a-z]_[a-z]|\b[WB]\d\d\b|Bearer|\btoken\b")
ALL_TEXT = """() => [document.body.innerText, ...[...document.querySelectorAll("[title], [aria-label]")].map(
    (element) => `${element.getAttribute("title") ?? ""} ${element.ariaLabel ?? ""}`)].join(" ")"""


def test_your_games_are_live_and_name_the_winner(server, new_game, visit):
    games = [new_game(name, "Bob", rules=FREE_PASS) for name in ("Ann", "Cy", "Di")] + [new_game("Ed", {"open": True})]
    page = visit(server.url)
    for game in games:
        page.goto(game.link(0))
        expect(page.locator(".own h2")).to_have_text(game.get()["players"][0]["name"])
    won, deleted, playing, _ = games
    playing.act(0, PASS, PASS, PASS)
    page.goto(f"{server.url}/#/")
    rows = page.get_by_role("region", name="Your games").get_by_role("listitem")
    expect(rows.locator(".chip")).to_have_text(["Waiting", "Playing", "Your turn", "Your turn"])
    playing.act(1, PASS, PASS, PASS)
    deleted.request("DELETE")
    won.act(0, take(won.get()["rows"]["black"][0]))
    score = won.request("POST", "/resign", json={"seat": 1}).json()["game"]["result"]["scores"][0]
    with hurried(page):
        expect(rows.locator(".chip")).to_have_text(["Waiting", "Your turn", "Deleted", "Finished"])
    expect(rows.last).to_contain_text(f"Ann wins · Bob resigned · \N{MINUS SIGN}{-score} : 0")


def test_running_games_come_before_a_page_of_newer_finished_ones(server, new_game, visit):
    player = ApiPlayer(server.url, "busy bee")
    storage = dict(player.storage)
    for number in range(13):
        own, guests = (
            new_game(f"own {number}", {"player": "busy bee"}, creator=player),
            new_game(f"guest {number}", "x"),
        )
        storage[f"projectl.game.{guests.id}"] = json.dumps({"id": guests.id, "title": "saved", "seen": number})
        for game in (own, guests) if number else ():
            game.request("POST", "/resign", json={"seat": 0})
    page = visit(server.url, storage)
    rows = region(page, "Your games").locator("li strong")
    with hurried(page):
        expect(rows.nth(1)).to_contain_text("guest 0 vs")
    expect(rows.first).to_contain_text("own 0 vs")
    click(page.get_by_role("link", name="Your profile"))
    expect(page.locator(".profile li strong").first).to_contain_text("own 0 vs")


def test_both_lists_show_more_on_request(server, new_game, visit):
    games = [new_game(f"pager {number}", "x", visibility="public") for number in range(11)]
    entries = {f"projectl.game.{game.id}": f'{{"id": "{game.id}", "title": "saved", "seen": 1}}' for game in games}
    page = visit(server.url, entries)
    for name, first, more in (("Public games", 6, "More active games"), ("Your games", 10, "More of your games")):
        rows = page.get_by_role("region", name=name).get_by_role("link", name="pager")
        expect(rows).to_have_count(first)
        button(page, more).click()
        expect(rows).to_have_count(11)


def test_the_form_keeps_typed_rules_points_to_wrong_ones_and_uses_no_api_wording(server, visit):
    screen = GamePage(page := visit(f"{server.url}/#/new"))
    expect(page.get_by_label("Seat 2", exact=True)).to_have_value("novice")
    summary, blacks, start = page.locator("summary"), page.get_by_label("Black puzzles"), button(page, "Start the game")
    click(summary)
    blacks.fill("99")
    click(summary)
    expect(blacks).to_be_hidden()
    click(start)
    expect(blacks).to_be_focused()

    blacks.fill("3")
    click(start)
    expect(screen.notice).to_have_text("Black puzzles: Must be from 5 to 20 in this game.")
    assert not API_WORDING.findall(page.evaluate(ALL_TEXT))
    blacks.fill("7")
    page.get_by_label("Preset").select_option("quick")
    click(start)
    page.locator(".market .available").first.click()
    screen.wait_for_ply(1)
    rules = requests.get(page.url.replace("#/game", "v1/games")).json()["rules"]
    assert (rules["black_cards"], rules["final_round"]) == (7, False)
    button(page, "Round 1").click()
    expect(screen.dialog).to_contain_text("If the others agree")
    assert not API_WORDING.findall(page.evaluate(ALL_TEXT))
