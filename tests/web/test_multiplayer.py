"""Several people in one game."""

import re

from playwright.sync_api import expect

from tests.support.browser import FREE_PASS, PASS, PHONE, GamePage, button, click, hurried

MARKUP = "<img src=x onerror=alert(1)><b>&amp;\"'"

# What a page has when it is served over plain http from another machine.
INSECURE = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;"


def test_two_browsers_at_a_private_game_with_an_undo_request(server, windows, visit):
    host = GamePage(windows.new())
    host.page.add_init_script(INSECURE)
    host.page.goto(f"{server.url}/#/new")
    host.page.get_by_label("Name in seat 1").fill("left")
    host.page.get_by_label("Seat 2", exact=True).select_option("open")
    host.page.get_by_label("Who can watch").select_option("private")
    button(host.page, "Start the game").click()
    button(host.page, "Copy").click()
    expect(button(host.page, "Copied")).to_be_visible()
    invitation = host.page.get_by_label("Invitation link").input_value()
    plain, _, token = invitation.partition("?invite=")
    assert "#" in plain and token

    guest = GamePage(visit(plain))
    expect(guest.page.locator("main")).to_contain_text("This game is private")
    urls = []
    guest.page.on("request", lambda request: urls.append(request.url))
    guest.page.goto(invitation)
    guest.page.get_by_label("Your name").fill("right")
    button(guest.page, "Join the game").click()
    expect(host.log).to_contain_text("right joined")
    assert token not in guest.page.url + "".join(urls)

    host.page.locator(".market .available").first.click()
    host.wait_for_ply(1)
    for answer, ply in (("Decline", 1), ("Accept", 0)):
        click(button(host.page, "Undo"))
        expect(guest.page.locator(".banner")).to_contain_text("left asks to undo 1 action")
        expect(button(host.page, "Withdraw")).to_be_visible()
        click(button(guest.page, answer))
        expect(host.notice).to_have_text(["right declined the undo."] if answer == "Decline" else [])
        for screen in (host, guest):
            expect(screen.page.locator(".banner")).to_have_count(0)
            screen.wait_for_ply(ply)
    expect(guest.log.locator("del")).to_have_count(1)
    expect(button(guest.page, "Redo")).to_be_disabled()
    click(button(host.page, "Redo"))
    guest.wait_for_ply(1)

    host.page.goto(f"{plain}?seat=0&token=wrong")
    button(host.page, "Take a new 1").click()
    guest.wait_for_ply(2)


def test_a_name_made_of_html_stays_text_and_waiting_games_come_first(server, new_game, visit):
    new_game(MARKUP, {"open": True}, visibility="public")
    new_game("newer", "game", visibility="public")
    screen = GamePage(page := visit(server.url, **PHONE))
    page.get_by_role("link", name="newer vs game").wait_for()
    rows = page.get_by_role("region", name="Public games").get_by_role("link").all_inner_texts()
    assert [MARKUP in row for row in rows].index(True) < ["newer" in row for row in rows].index(True)
    page.get_by_role("link", name=MARKUP).click()
    page.get_by_label("Your name").fill("W" * 64)
    button(page, "Join the game").click()
    expect(screen.action_bar).to_contain_text(f"{MARKUP} to play")
    expect(page.locator("main img, main b")).to_have_count(0)
    assert MARKUP in page.title()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_clock_follows_the_server_when_the_browser_is_an_hour_ahead(new_game, windows):
    game = new_game(turn_seconds=590)
    page = windows.new()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600e3; }")
    page.goto(game.link(0))
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^9:\d\d$"))
    expect(timer).not_to_have_text(timer.inner_text())


def test_a_finished_game_that_reopens_is_followed_again(new_game, visit):
    game = new_game(undo="free")
    game.request("POST", "/resign", json={"seat": 1})
    screen = GamePage(page := visit(game.link()))
    expect(page.get_by_role("heading", name="left wins")).to_be_visible()
    game.request("POST", "/undo", json={"seat": 1})
    with hurried(page):
        screen.wait_for_ply(0)


def test_at_a_shared_screen_undo_acts_for_the_person_shown(new_game, visit):
    game = new_game(rules=FREE_PASS, undo="free")
    game.act(0, PASS, PASS, PASS)
    game.act(1, PASS, PASS, PASS)
    screen = GamePage(page := visit(game.link(1)))
    screen.wait_for_ply(6)
    page.goto(game.link(0))
    expect(screen.action_bar).to_contain_text("left: 3 actions left")
    button(page, "Undo").click()
    screen.wait_for_ply(2)
    assert game.get("/events")["events"][-1]["seat"] == 0
    button(page, "Pass").click()
    expect(screen.action_bar).to_contain_text("right: 3 actions left")
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Undo last move").click()
    screen.wait_for_ply(2)
