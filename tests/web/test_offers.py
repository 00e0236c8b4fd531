"""Waiting for a game, being called to it, and offers that end."""

import json

import requests
from playwright.sync_api import expect

from tests.support.browser import PHONE, ApiPlayer, GamePage, button, click, hurried, region, unaware

DRAW = {"type": "take_blind", "color": "white"}


def send(game, player, route, **body):
    requests.post(f"{game.url}/v1/games/{game.id}/{route}", json=body, headers=player.headers).raise_for_status()


def sign_out(page, name):
    page.evaluate("name => void (location.hash = `#/player/${encodeURIComponent(name)}`)", name)
    click(button(page, "Sign out"))
    click(button(GamePage(page).dialog, "Sign out"))
    expect(region(page, "Your games")).to_contain_text("Games that you start or join")


def test_a_challenger_sees_who_is_away_and_is_called_back_from_any_screen(server, new_game, visit):
    host, rival = ApiPlayer(server.url, "caller"), ApiPlayer(server.url, "called")
    game = new_game({"player": "called"}, {"player": "caller"}, creator=host, turn_seconds=600)
    screen = GamePage(page := visit(game.link(), host.storage, **PHONE))
    expect(screen.banner).to_contain_text("called is offline")
    new_game({"player": "called"}, "x", creator=rival)
    requests.get(f"{server.url}/v1/me/events?wait=60", headers=rival.headers)  # It has events, so this does not wait.
    with hurried(page):
        expect(screen.banner).to_contain_text("called is playing another game")

    page.goto(f"{server.url}/#/")
    page.locator("footer").scroll_into_view_if_needed()
    send(game, rival, "join")
    call = page.locator(".call")
    expect(call).to_contain_text("Your game has started")
    expect(call).to_be_in_viewport(ratio=1)
    expect(page).to_have_title("(1) Started · Project L")
    send(game, rival, "actions", actions=[DRAW] * 3)
    expect(call).to_contain_text("Your time is running")

    # The request comes before the turn, and goes without a word from the feed.
    send(game, rival, "undo")
    chips = region(page, "Waiting for you").locator(".chip")
    expect(chips).to_have_text(["Undo request"])
    send(game, rival, "undo/decline")
    with hurried(page):
        expect(chips).to_have_text(["Your turn"])
    click(call.get_by_role("link"))
    screen.wait_for_ply(3)
    expect(call).to_have_count(0)


def test_a_custom_game_for_one_invited_player_is_a_challenge_that_expires(server, visit):
    host, _ = ApiPlayer(server.url, "customer"), ApiPlayer(server.url, "asked")
    screen = GamePage(page := visit(f"{server.url}/#/new", host.storage))
    page.get_by_label("Seat 2", exact=True).select_option("player")
    page.get_by_label("Name in seat 2").fill("asked")
    click(button(page, "Start the game"))
    expect(screen.banner).to_contain_text("The offer ends in")
    assert requests.get(page.url.replace("#/game", "v1/games")).json()["challenge"]


def test_a_guest_is_called_back_with_a_sound(server, new_game, visit):
    game = new_game({"open": True}, "patient", turn_seconds=600, visibility="public")
    screen = GamePage(page := visit(game.link(1)))
    expect(screen.banner).to_contain_text("Waiting for 1 player")
    click(page.get_by_role("link", name="Project L: start"))
    expect(button(page, "Play a bot")).to_be_visible()
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true, configurable: true});
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (...given) {
            window.hasSounded = true;
            start.apply(this, given);
        };
    }""")
    requests.post(f"{server.url}/v1/games/{game.id}/join", json={"name": "late"}).raise_for_status()
    with hurried(page):
        expect(page.locator(".call")).to_contain_text("Your game has started: late vs patient")
    assert page.evaluate("window.hasSounded")


def test_another_device_invites_and_the_last_to_leave_takes_the_table_along(server, new_game, visit):
    host = ApiPlayer(server.url, "two devices")
    game = new_game({"player": "two devices"}, {"open": True}, {"open": True}, creator=host, visibility="private")
    screen = GamePage(page := visit(game.link(), host.storage))
    guest = GamePage(visit(page.get_by_label("Invitation link").input_value(), **PHONE))
    click(button(guest.page, "Join the game"))
    click(button(guest.page, "Share"))
    assert "invite=" in guest.dialog.get_by_label("Your seat on another device").input_value()
    click(button(guest.dialog, "Close"))
    click(button(guest.page, "Leave"))
    click(button(guest.dialog, "Leave"))
    expect(screen.log).to_contain_text("left the table")
    click(button(page, "Leave"))
    expect(screen.dialog).to_contain_text("called off for everyone")
    click(button(screen.dialog, "Leave"))
    expect(button(page, "Play a bot")).to_be_visible()
    expect(guest.banner).to_contain_text("This game has been deleted")


def test_an_owner_who_gives_up_the_seat_keeps_the_table_among_your_games_until_signing_out(server, new_game, visit):
    host = ApiPlayer(server.url, "steps aside")
    game = new_game({"player": "steps aside"}, "stays", {"open": True}, creator=host, visibility="private")
    screen = GamePage(page := visit(game.link(), host.storage))
    click(button(page, "Leave"))
    click(button(screen.dialog, "Leave"))
    expect(screen.banner).to_contain_text("Waiting for 2 players")
    click(page.get_by_role("link", name="Project L: start"))
    click(region(page, "Your games").get_by_role("link").filter(has_text="stays"))
    expect(page.get_by_label("Invitation link")).to_be_visible()
    sign_out(page, "steps aside")
    assert game.id not in page.evaluate("Object.keys(localStorage).join()")


def test_signing_out_drops_the_owner_token_of_a_table_at_which_the_player_never_sat(server, new_game, visit):
    host = ApiPlayer(server.url, "organizer")
    game = new_game({"open": True}, {"open": True}, creator=host, visibility="private")
    page = visit(server.url, host.storage)
    page.evaluate("async (made) => (await import('./static/home/game-creation.js')).enterGame(made)", game.created)
    expect(page.get_by_label("Invitation link")).to_be_visible()
    click(page.get_by_role("link", name="Project L: start"))
    expect(region(page, "Your games").locator(".chip")).to_have_text(["Waiting"])
    sign_out(page, "organizer")
    assert game.created["owner_token"] not in page.evaluate("Object.values(localStorage).join()")


def test_a_rematch_that_is_declined_or_left_is_offered_no_longer(server, new_game, visit):
    players = [ApiPlayer(server.url, name) for name in ("eager", "weary")]
    game = new_game({"player": "eager"}, {"player": "weary"}, creator=players[0])
    send(game, players[1], "join")
    send(game, players[1], "resign")
    eager, weary = (GamePage(visit(game.link(), player.storage)) for player in players)
    click(button(eager.page, "Play again"))
    expect(eager.banner).to_contain_text("Waiting for weary")
    with hurried(weary.page):
        expect(weary.banner).to_contain_text("offers a rematch")
    click(button(weary.banner, "Decline"))
    expect(eager.banner).to_contain_text("weary has declined")
    click(button(weary.page, "Play again"))
    expect(weary.banner).to_contain_text("Waiting for eager")
    eager.page.goto(game.link())
    expect(button(eager.page, "Join the rematch")).to_be_visible()
    click(button(weary.page, "Leave"))
    click(button(weary.dialog, "Leave"))
    expect(eager.notice).to_have_text("weary has left, so the game is off.")
    expect(button(eager.page, "Play again")).to_be_visible()
    expect(eager.banner).to_have_count(0)


def test_a_guest_declines_the_rematch_of_a_private_game_and_the_log_says_so(new_game, visit):
    game = new_game(visibility="private")
    game.request("POST", "/resign", json={"seat": 1})
    left, right = (GamePage(visit(game.link(seat))) for seat in (0, 1))
    click(button(left.page, "Play again"))
    with hurried(right.page):
        expect(right.banner).to_contain_text("offers a rematch")
    click(button(right.banner, "Decline"))
    expect(right.log.get_by_role("listitem").first).to_have_text("The rematch offer has ended")
    expect(right.banner).to_have_count(0)
    expect(left.banner).to_contain_text("The offer has been declined")
    left.page.reload()
    expect(left.page.locator("main")).to_contain_text("This rematch is off")
    click(left.page.get_by_role("link", name="Back to the last game"))
    expect(button(left.page, "Play again")).to_be_visible()
    left.page.goto(f"{game.url}/#/")
    expect(region(left.page, "Your games").locator(".chip")).to_have_text(["Finished"])


def test_the_last_guest_to_leave_a_public_table_closes_it_and_is_told(new_game, visit):
    game = new_game("last", {"open": True}, visibility="public")
    screen = GamePage(page := visit(game.link(0)))
    click(button(page, "Leave"))
    click(button(screen.dialog, "Leave"))
    expect(screen.notice).to_have_text("You have left, and the game is off.")
    assert requests.get(f"{game.url}/v1/games/{game.id}").status_code == 404


def test_a_guests_list_drops_a_rematch_offer_that_has_ended(server, new_game, visit):
    game = new_game(visibility="private")
    game.request("POST", "/resign", json={"seat": 1})
    offer = game.request("POST", "/rematch", json={"seat": 1}).json()
    page = visit(game.link(0))
    expect(button(page, "Join the rematch")).to_be_visible()
    page.goto(f"{server.url}/#/")
    chip = region(page, "Your games").locator(".chip")
    expect(chip).to_have_text("Rematch offered")
    headers = {"Authorization": f"Bearer {offer['token']}"}
    requests.post(f"{server.url}/v1/games/{offer['game']['id']}/leave", json={}, headers=headers).raise_for_status()
    with hurried(page):
        expect(chip).to_have_text("Finished")


def test_a_guest_who_has_not_opened_the_game_since_a_reload_is_called_back(server, new_game, visit):
    game = new_game({"open": True}, "returning", turn_seconds=600)
    entry = {"id": game.id, "title": "a table", "seen": 1, "seats": {"1": game.created["seat_tokens"][1]}}
    page = visit(server.url, {f"projectl.game.{game.id}": json.dumps(entry)})
    expect(page.get_by_role("link").filter(has_text="returning")).to_be_visible()
    game.request("POST", "/join", json={"name": "late", "invite_token": game.created["invite_token"]})
    with hurried(page):
        expect(page.locator(".call")).to_contain_text("Your game has started: late vs returning")


def test_accepting_a_rematch_that_has_just_been_withdrawn_makes_no_new_offer(server, new_game, visit):
    game = new_game(turn_seconds=590)
    game.request("POST", "/resign", json={"seat": 1})
    offer = game.request("POST", "/rematch", json={"seat": 0}).json()["game"]
    screen = GamePage(page := visit(game.link(1)))
    expect(button(screen.banner, "Accept")).to_be_visible()

    def withdraw_first(route):
        owner = {"Authorization": f"Bearer {game.created['owner_token']}"}
        requests.delete(f"{server.url}/v1/games/{offer['id']}", headers=owner).raise_for_status()
        route.continue_()

    page.route("**/rematch", withdraw_first, times=1)
    with unaware(page):  # The offer's countdown must not make the button seem new.
        click(button(screen.banner, "Accept"))
    expect(screen.notice).to_contain_text("That offer has ended")
    expect(button(page, "Play again")).to_be_visible()
    assert game.get()["rematch"] == offer["id"]


def test_a_private_rematch_that_was_accepted_on_another_device_stops_asking(new_game, visit):
    game = new_game(visibility="private")
    game.request("POST", "/resign", json={"seat": 1})
    for seat in (0, 1):
        game.request("POST", "/rematch", json={"seat": seat})
    screen = GamePage(visit(game.link(1)))
    click(button(screen.banner, "Decline"))
    expect(screen.notice).to_contain_text("answered on another device")
    expect(screen.banner).to_have_count(0)


def test_a_guest_is_called_to_a_game_that_started_while_no_page_was_open(server, new_game, windows):
    game, page = new_game({"open": True}, "away", turn_seconds=600), windows.new()
    page.goto(game.link(1))
    expect(GamePage(page).banner).to_contain_text("Waiting for 1 player")
    page.goto("about:blank")
    game.request("POST", "/join", json={"name": "late", "invite_token": game.created["invite_token"]})
    page.goto(f"{server.url}/#/leaderboard")
    expect(page.locator(".call")).to_contain_text("Your game has started: late vs away")
