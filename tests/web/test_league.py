"""A league's form and page."""

import json

import requests
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    TAKE_A_ONE,
    ApiPlayer,
    GamePage,
    button,
    click,
    download,
    fits_the_width,
    hurried,
    region,
)
from tests.support.processes import wait_until


def test_a_private_league_is_made_followed_by_invitation_and_stopped(server, visit):
    requests.post(f"{server.url}/v1/leagues", json={"name": "<b>open</b>"})
    owner = GamePage(page := visit(server.url))
    expect(region(page, "Leagues")).to_contain_text("<b>open</b>0 entries")
    click(page.get_by_role("link", name="Create a league"))
    page.get_by_label("Name").fill("club")
    page.get_by_label("Who can watch and enter").select_option("private")
    page.get_by_label("Minutes for each player").fill("5")
    click(button(page, "Create the league"))
    expect(region(page, "Rules")).to_contain_text("5 minutes each")
    expect(region(page, "Games")).not_to_contain_text("All records")
    url = page.url.replace("#/league", "v1/leagues")
    command = page.get_by_label("Command").input_value().split()
    assert command[:6] == ["PROJECTL_TOKEN=KEY", "projectl", "play", "BOT", "--league", url.split("/")[-1]]
    assert "--token" not in command

    bot = ApiPlayer(server.url, "climber", bot=True)

    def enter(version):
        body = {"version": version, "invite_token": command[-1]}
        assert requests.post(f"{url}/entries", json=body, headers=bot.headers).ok

    def next_game():
        requests.get(f"{server.url}/v1/me/events", headers=bot.headers)
        games = requests.get(f"{server.url}/v1/me/games?to_act=true", headers=bot.headers).json()["games"]
        return games and f"{server.url}/v1/games/{games[0]['id']}"

    enter("v1")
    game = wait_until(next_game)
    requests.post(f"{game}/actions", json={"actions": [TAKE_A_ONE] * 3}, headers=bot.headers)
    enter("v2")
    requests.post(f"{game}/resign", json={}, headers=bot.headers)
    with hurried(page):
        expect(page.locator(".standings tbody th")).to_have_text(
            ["greedy built in", "climber v1 retired", "climber v2"]
        )
        expect(region(page, "Rating history").get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_role("img", name="Ratings")).to_contain_text("Games played")

    click(button(page, "Share"))
    invitation = owner.dialog.get_by_role("textbox").input_value()
    page.keyboard.press("Escape")
    guest = visit(page.url, **PHONE)
    expect(guest.locator("main")).to_contain_text("This league is private")
    guest.goto(invitation)
    expect(region(guest, "Standings")).to_contain_text("1 game played")
    assert guest.url == page.url and fits_the_width(guest)
    expect(button(guest, "Stop")).to_have_count(0)
    assert len(json.loads(download(guest, "All records"))["seats"]) == 2
    click(region(guest, "Games").get_by_role("link", name="Replay"))
    click(guest.get_by_role("link", name="League"))
    expect(region(guest, "Standings")).to_be_visible()

    player = visit(game.replace("v1/games", "#/game"), bot.storage)
    expect(player.get_by_role("link", name="Watch the replay")).to_be_visible()
    expect(button(player, "Play again").or_(button(player, "Delete"))).to_have_count(0)

    click(button(page, "Stop"))
    click(button(page, "Stop it"))
    with hurried(guest):
        expect(region(guest, "Standings")).to_contain_text("Stopped: 1 game played")
    expect(region(guest, "Enter a bot")).to_have_count(0)


def test_a_private_league_whose_invitation_has_ended_says_so_and_is_not_offline(server, visit):
    owner = ApiPlayer(server.url, "closing")
    body = {"name": "closed", "visibility": "private"}
    made = requests.post(f"{server.url}/v1/leagues", json=body, headers=owner.headers).json()
    page = visit(f"{server.url}/#/league/{made['league']['id']}?invite={made['invite_token']}")
    expect(region(page, "Standings")).to_be_visible()
    requests.delete(f"{server.url}/v1/me", headers=owner.headers).raise_for_status()
    with hurried(page):
        expect(page.locator("main")).to_contain_text("This league is private")
