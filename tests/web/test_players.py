"""Players: names and keys, challenges, ratings, and what waits for them."""

import re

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


def test_a_game_on_one_device_goes_on_after_the_key_is_replaced(server, visit):
    ann = ApiPlayer(server.url, "hot-seat")
    created = requests.post(f"{server.url}/v1/games", json={"seats": [{}, {}]}, headers=ann.headers).json()
    laptop = GamePage(page := visit(server.url, ann.storage))
    page.evaluate("async (made) => (await import('./static/home/game-creation.js')).enterGame(made)", created)
    click(button(page, "Take a new 1"))
    laptop.wait_for_ply(1)
    game_link = page.url
    page.goto(f"{server.url}/#/player/hot-seat")
    click(button(page, "Replace the key"))
    click(button(laptop.dialog, "Replace"))
    click(button(page, "Later"))
    assert requests.get(f"{server.url}/v1/me", headers=ann.headers).status_code == 401
    page.goto(game_link)
    click(button(page, "Take a new 1"))
    laptop.wait_for_ply(2)


def test_a_name_is_chosen_carried_to_a_phone_given_a_new_key_and_deleted(server, visit):
    name, other = "Zoë #1?", ApiPlayer(server.url, "other")
    laptop = GamePage(page := visit(server.url))
    page.get_by_label("Player name").fill("OTHER")
    click(button(page, "Create"))
    expect(page.locator(".problem")).to_contain_text("Another player has this name")
    page.get_by_label("Player name").fill(name)
    click(button(page, "Create"))
    expect(laptop.dialog).to_contain_text("This key is the only way back in")
    click(button(page, "Later"))
    click(button(laptop.banner, "Your key"))
    link = download(page, "Save the key as a file").decode().split()[-1]
    click(button(page, "Done"))
    expect(laptop.banner).to_have_count(0)
    click(button(page, "Play a bot"))
    click(button(page, "Share"))
    assert laptop.dialog.get_by_role("textbox").count() == 1, "The key must not be offered as a seat's link."
    game_link = page.url

    phone = GamePage(visit(link, other.storage, **PHONE))
    button(phone.page, "Switch").tap()
    region(phone.page, "Waiting for you").get_by_role("link", name="novice").tap()
    button(phone.page, "Take a new 1").tap()
    laptop.wait_for_ply(1)
    assert phone.page.url == game_link

    page.keyboard.press("Escape")
    click(page.locator(".own h2 a"))
    expect(page.locator("h1")).to_have_text(name)
    click(button(page, "Replace the key"))
    click(button(laptop.dialog, "Replace"))
    new_link = laptop.dialog.get_by_label("Link that signs you in").input_value()
    expect(phone.page.locator(".own")).to_have_count(0)
    click(phone.page.get_by_role("link", name="Project L: start"))
    click(button(phone.page, "Sign in with a key"))
    expect(phone.page.get_by_label("Key or link")).to_have_value("")
    click(button(phone.page, "Fill in the key that stopped working"))
    expect(phone.page.get_by_label("Key or link")).to_have_value(link.partition("key=")[2])
    click(button(phone.dialog, "Close"))
    phone.page.goto(game_link)
    click(button(page, "Later"))
    click(button(page, "Sign out"))
    click(button(laptop.dialog, "Sign out"))
    expect(region(page, "Your games")).to_contain_text("Games that you start or join")

    click(button(page, "Sign in with a key"))
    page.get_by_label("Key or link").fill(link)
    click(button(laptop.dialog, "Sign in"))
    expect(laptop.dialog).to_contain_text("This key does not work")
    page.get_by_label("Key or link").fill(new_link)
    click(button(laptop.dialog, "Sign in"))
    click(page.get_by_role("link", name="Your profile"))
    click(button(page, "Delete the player"))
    click(button(laptop.dialog, "Delete for good"))
    expect(region(page, "Become a player")).to_be_visible()
    expect(phone.log).to_contain_text(f"The player {name} was deleted")


def test_an_open_profile_outlasts_a_proxys_404_and_notices_that_its_player_has_been_deleted(server, visit):
    leaver = ApiPlayer(server.url, "short-lived")
    page = visit(f"{server.url}/#/player/short-lived")
    expect(button(page, "Challenge short-lived")).to_be_visible()
    page.route("**/v1/players/*", lambda route: route.fulfill(status=404, body="A proxy's own page"))
    with hurried(page):
        expect(page.get_by_text("Server trouble")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    requests.delete(f"{server.url}/v1/me", headers=leaver.headers).raise_for_status()
    with hurried(page):
        expect(page.locator("h1")).to_have_text("No such player")


def test_two_people_challenge_each_other_and_play_a_rated_game_and_its_rematch(server, visit):
    players = {name: ApiPlayer(server.url, name) for name in ("ann", "bob")}
    ann = GamePage(visit(f"{server.url}/#/player/bob", players["ann"].storage))
    bob = GamePage(visit(server.url, players["bob"].storage, **PHONE))
    waiting = region(bob.page, "Waiting for you")

    def challenge(rated):
        click(button(ann.page, "Challenge bob"))
        ann.dialog.get_by_label("Rated", exact=True).set_checked(rated)
        click(button(ann.page, "Send the challenge"))
        expect(ann.banner).to_contain_text("Waiting for bob")
        expect(bob.page).to_have_title("(1) Invitation · Project L")
        expect(ann.banner).to_contain_text("The offer ends in")
        expect(waiting).to_contain_text(f"Invitation · 10 min + 10 s{' · Rated' * rated}. The offer ends in")

    challenge(rated=False)
    assert fits_the_width(bob.page)
    button(waiting, "Decline").tap()
    expect(ann.banner).to_contain_text("bob has declined, so the game is off")
    expect(waiting).to_have_count(0)
    ann.page.go_back()
    challenge(rated=True)
    button(waiting, "Accept").tap()
    expect(bob.page.locator(".is-active")).to_be_visible()

    url = ann.page.url.replace("#/game", "v1/games")
    names = [seat["player"] for seat in requests.get(url).json()["players"]]
    first, second = ({"ann": ann, "bob": bob}[name] for name in names)
    # Another window of the same browser learns of the turn, whichever of the two holds the feed.
    tab = second.page.context.new_page()
    tab.goto(f"{server.url}/#/leaderboard")
    expect(tab).to_have_title("Leaderboard · Project L")
    expect(first.page).to_have_title("Your turn · Project L")
    requests.post(f"{url}/actions", json={"actions": [TAKE_A_ONE] * 3}, headers=players[names[0]].headers)
    expect(tab).to_have_title("(1) Your turn · Leaderboard · Project L")
    expect(second.page).to_have_title("Your turn · Project L")
    requests.post(f"{url}/actions", json={"actions": [TAKE_A_ONE] * 3}, headers=players[names[1]].headers)
    second.wait_for_ply(6)

    click(button(second.page, "Resign"))
    click(button(second.dialog, "Resign"))
    expect(region(first.page, "Final score")).to_contain_text(re.compile(r"Your rating is now 1\d\d\d\? \(\+\d+\)"))
    expect(button(ann.page, "Delete")).to_have_count(0)
    expect(tab).to_have_title("Leaderboard · Project L")
    ranking = region(tab, "Leaderboard")
    expect(ranking).to_contain_text(re.compile("You are not on this list yet.*you have 1 rated game"))
    expect(ranking.locator(".self")).to_have_count(0)
    ranking.get_by_label("Show provisional players").check()
    expect(ranking.locator(".self")).to_contain_text("1 rated game")
    click(button(first.page, "Play again"))
    with hurried(second.page):
        expect(second.banner).to_contain_text("offers a rematch. The offer ends in")
    click(button(second.page, "Join the rematch"))
    expect(second.action_bar).to_contain_text("Your turn")
    expect(first.action_bar).to_contain_text(f"{names[1]} to play")
    click(button(first.page, "Resign"))
    click(button(first.dialog, "Resign"))
    result = region(second.page, "Final score")
    expect(result).to_contain_text("moved no rating, because a player was out before finishing a turn")
    expect(result).not_to_contain_text("Your rating")


def test_an_offer_that_nobody_takes_up_ends_and_can_be_made_again(new_game, visit):
    game = new_game()
    game.request("POST", "/resign", json={"seat": 1})
    screen = GamePage(page := visit(game.link(0)))
    game.request("POST", "/rematch", json={"seat": 1, "expires_in": 1})
    with hurried(page):
        expect(screen.log).to_contain_text("offered a rematch")
        expect(screen.log).to_contain_text("The rematch offer has ended")
        expect(button(page, "Play again")).to_be_visible()
    expect(screen.banner).to_have_count(0)
    click(button(page, "Play again"))
    expect(screen.banner).to_contain_text("The offer ends in")


def test_a_guest_cannot_pass_for_a_player_and_becomes_one_to_challenge_a_bot(server, new_game, visit):
    cy, robot = ApiPlayer(server.url, "cy"), ApiPlayer(server.url, "robot", bot=True)
    new_game({"player": "cy"}, {"player": "robot"}, creator=cy, visibility="public")
    game = new_game({"player": "cy"}, {"open": True}, creator=cy, visibility="public")
    screen = GamePage(page := visit(server.url))
    rows = region(page, "Public games").get_by_role("link")
    expect(rows.filter(has_text="cy vs robot").locator(".chip")).to_have_text("Watch")
    click(rows.filter(has_text="cy vs Open seat"))
    page.get_by_label("Your name").fill("CY")
    click(button(page, "Join the game"))
    expect(page.locator(".board h2")).to_have_text(["CY (guest)", "cy"])
    expect(page.locator(".board:has(.badge) h2")).to_have_text("cy")
    assert [seat["player"] for seat in game.get()["players"]] == ["cy", None]

    requests.get(f"{server.url}/v1/me/events", headers=robot.headers)
    page.goto(f"{server.url}/#/leaderboard")
    click(button(region(page, "Bots online"), "Challenge robot"))
    screen.dialog.get_by_label("Player name").fill("dee")
    click(button(screen.dialog, "Create"))
    click(button(screen.dialog, "Later"))
    click(button(screen.dialog, "Send the challenge"))
    expect(screen.banner).to_contain_text("Waiting for robot")

    private = new_game("host", {"open": True}, visibility="private")
    page.goto(private.invitation())
    click(button(page, "Join as dee"))
    expect(page.locator(".own .badge")).to_be_visible()
    assert private.get()["players"][1]["player"] == "dee"
