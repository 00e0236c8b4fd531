"""A tournament's form and page."""

import requests
from playwright.sync_api import expect

from tests.support.browser import button, click, hurried
from tests.support.processes import wait_until


def test_a_tournament_shows_progress_intervals_and_its_games(server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="Start a tournament").click()
    page.get_by_label("Entrant 2", exact=True).select_option("greedy")
    page.get_by_label("Games", exact=True).fill("4")
    button(page, "Start the tournament").click()
    with hurried(page):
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


def test_the_form_warns_of_idle_entrants_and_a_stopped_tournament_adds_up(server, visit):
    page = visit(f"{server.url}/#/new-tournament")
    page.get_by_label("Entrant 2", exact=True).select_option("greedy")
    button(page, "Add a bot").click()
    games = page.get_by_label("Games", exact=True)
    games.fill("2")
    expect(page.locator(".banner")).to_have_text("1 entrant would never play. It takes 4 games for everyone to play.")
    games.fill("9000")
    expect(page.locator(".banner")).to_have_count(0)
    page.get_by_text("House rules").click()
    page.get_by_label("Round limit").fill("7")
    button(page, "Start the tournament").click()
    expect(page.get_by_role("region", name="Rules")).to_contain_text("Round limit7")
    url = page.url.replace("#/tournament", "v1/tournaments")
    wait_until(lambda: requests.get(url).json()["played"] > 12)
    button(page, "Stop").click()
    button(page, "Stop it").click()
    expect(page.locator("main")).to_contain_text("Cancelled: ")
    expect(button(page, "Stop")).to_have_count(0)

    played = requests.get(url).json()["played"]
    with hurried(page):
        expect(page.locator("main")).to_contain_text(f"Cancelled: {played} of 9000 games played")
    rows = page.get_by_role("region", name="Games").get_by_role("link", name="Replay")
    expect(rows).to_have_count(12)
    click(button(page, "More games"))
    expect(rows).to_have_count(min(played, 24))
    assert len(requests.get(f"{url}/records").text.splitlines()) == played


def test_the_standings_show_forfeits_and_their_causes(server, visit):
    body = {"bots": [{"name": "asleep"}, "greedy"], "games": 2, "turn_seconds": 1}
    created = requests.post(f"{server.url}/v1/tournaments", json=body).json()
    tournament, token = created["tournament"]["id"], created["entrant_tokens"][0]
    requests.get(f"{server.url}/v1/tournaments/{tournament}/pending", headers={"Authorization": f"Bearer {token}"})
    page = visit(f"{server.url}/#/tournament/{tournament}")
    with hurried(page):
        expect(page.get_by_role("row", name="asleep")).to_contain_text("2 forfeits: 2 out of time")
        expect(page.get_by_role("link", name="greedy wins · asleep ran out of time")).to_have_count(2)
