"""The Play button, the open seeks, and the banks at the table."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    TAKE_A_ONE,
    ApiPlayer,
    GamePage,
    button,
    click,
    fits_the_width,
    hurried,
    region,
)
from tests.support.processes import wait_until

CLOCK = {"initial_seconds": 600, "increment_seconds": 10}


def seeks_of(server, name):
    return [seek for seek in requests.get(f"{server.url}/v1/seeks").json()["seeks"] if seek["player"] == name]


def choose(page, clock, rated):
    """A window remembers these from one test to the next."""
    click(button(page, clock))
    page.get_by_role("group", name="Play someone").get_by_label("Rated").set_checked(rated)


def bank(page, name):
    return page.get_by_role("timer", name=f"Time left for {name}")


def test_two_people_press_play_and_see_both_banks(server, visit):
    gil = GamePage(visit(server.url, ApiPlayer(server.url, "gil").storage))
    hal = GamePage(visit(server.url, **PHONE))
    choose(gil.page, "10+10", rated=True)
    choose(hal.page, "10+10", rated=True)
    click(button(gil.page, "Play"))
    with hurried(hal.page):
        expect(region(hal.page, "Open seeks")).to_contain_text("gil1500?10 min + 10 s · Rated · 2 players")
    click(gil.page.get_by_role("link", name="Leaderboard"))
    expect(gil.page.locator(".call")).to_contain_text("Looking for an opponent")
    button(hal.page, "Play").tap()
    hal.dialog.get_by_label("Player name").fill("hal")
    hal.page.keyboard.press("Enter")
    for screen in (gil, hal):
        screen.wait_for_ply(0)
    assert gil.page.url == hal.page.url

    url = gil.page.url.replace("#/game", "v1/games")
    game = requests.get(url).json()
    assert game["clock"] == CLOCK and game["rated"]
    names = [seat["player"] for seat in game["players"]]
    first, second = ({"gil": gil, "hal": hal}[name] for name in names)
    expect(first.page.locator(".turn-limit:visible")).to_contain_text("for your first turn")
    expect(second.page.locator(".turn-limit:visible")).to_contain_text(f"for {names[0]}'s first turn")
    click(second.page.get_by_role("link", name="Project L: start"))
    click(second.page.get_by_role("link", name="Leaderboard"))

    def play_a_turn(screen):
        token = screen.page.evaluate("JSON.parse(localStorage['projectl.player']).token")
        requests.post(
            f"{url}/actions", json={"actions": [TAKE_A_ONE] * 3}, headers={"Authorization": f"Bearer {token}"}
        )

    play_a_turn(first)
    click(second.page.get_by_role("link", name="Go to the game"))
    play_a_turn(second)
    for screen in (gil, hal):
        running, standing = (bank(screen.page, name) for name in names)
        expect(running).to_have_class("bank lit")
        expect(standing).to_have_text("10:10")
        for timer in (running, standing):
            expect(timer).to_be_in_viewport(ratio=1)
    expect(running).not_to_have_text(running.inner_text())
    assert fits_the_width(hal.page)
    click(button(gil.page, "Replay"))
    expect(button(gil.page, "To the table")).to_be_visible()
    expect(button(gil.page, "Play on from here")).to_have_count(0)


def test_a_seek_outlasts_a_reload_and_a_lost_connection_but_not_its_page(server, visit):
    page = visit(server.url, ApiPlayer(server.url, "ivy").storage)
    choose(page, "20+15", rated=True)
    click(button(page, "Play"))
    (old,) = wait_until(lambda: seeks_of(server, "ivy"))
    page.route("**/v1/seeks/*", lambda route: route.abort())
    page.reload()
    expect(page.locator(".searching")).to_contain_text("Offline")
    page.route("**/v1/seeks/*", lambda route: route.fulfill(status=500))
    with hurried(page):
        expect(page.locator(".searching")).to_contain_text("Server trouble")
    page.unroute_all(behavior="ignoreErrors")
    with hurried(page):
        expect(page.locator(".searching")).to_contain_text("20 min + 15 s")
    wait_until(lambda: [seek["id"] != old["id"] for seek in seeks_of(server, "ivy")] == [True])

    # Another window joins the same search, and takes it along when it closes.
    tab = page.context.new_page()
    tab.goto(server.url)
    choose(tab, "20+15", rated=True)
    with tab.expect_request("**/v1/seeks/*wait=*"):
        click(button(tab, "Play"))
    assert len(seeks_of(server, "ivy")) == 1
    tab.close(run_before_unload=True)
    expect(page.locator(".notice")).to_contain_text("Your search for a game has ended")
    assert not seeks_of(server, "ivy")


def test_a_seek_is_cancelled_or_accepted_and_a_late_cancel_opens_the_game(server, visit):
    jo = GamePage(page := visit(server.url, ApiPlayer(server.url, "jo").storage))
    kim = GamePage(visit(server.url, ApiPlayer(server.url, "kim").storage, **PHONE))
    choose(page, "5+5", rated=False)
    click(button(page, "Play"))
    wait_until(lambda: seeks_of(server, "jo"))
    click(button(page, "Cancel"))
    expect(button(page, "Play")).to_be_visible()
    assert not seeks_of(server, "jo")

    page.route("**/v1/seeks/*wait=*", lambda route: None)  # So only the cancel can learn of the match.
    click(button(page, "Play"))
    with hurried(kim.page):
        button(kim.page, "Accept the seek of jo").tap()
    kim.wait_for_ply(0)
    click(button(page, "Cancel"))
    jo.wait_for_ply(0)
    assert page.url == kim.page.url
    click(button(page, "Resign"))
    click(button(jo.dialog, "Resign"))
    expect(button(page, "Play again")).to_be_visible()
    expect(button(page, "Delete")).to_have_count(0)


def cancel(page):
    click(button(page, "Cancel"))


def sign_out(page):
    """As another window does it."""
    page.evaluate("localStorage.clear(), dispatchEvent(new StorageEvent('storage', {key: 'projectl.player'}))")


@pytest.mark.parametrize("give_up", [cancel, sign_out])
@pytest.mark.parametrize("failure", ["offline", "request lost", "response lost"])
def test_a_search_that_is_given_up_without_a_connection_makes_no_seek_later(server, visit, give_up, failure):
    name = f"{give_up.__name__} {failure}"
    page = visit(server.url, ApiPlayer(server.url, name).storage)
    choose(page, "20+15", rated=True)
    is_down, late_posts = failure == "offline", []

    def fail(route):
        nonlocal is_down
        is_post = route.request.method == "POST"
        if is_post and not is_down and failure == "response lost":
            route.fetch()
        is_down |= is_post
        return route.abort() if is_down else route.continue_()

    page.route("**/v1/seeks*", fail)
    click(button(page, "Play"))
    expect(page.locator(".searching")).to_contain_text("Offline")
    give_up(page)
    page.on("request", lambda request: request.method == "POST" and late_posts.append(request.url))
    page.unroute_all(behavior="ignoreErrors")
    with hurried(page):
        expect(button(page, "Play")).to_be_visible()
    assert not late_posts and not seeks_of(server, name)


def test_the_form_sets_a_bank_and_the_earlier_deadline_is_the_one_that_is_lit(server, visit):
    screen = GamePage(page := visit(f"{server.url}/#/new"))
    page.get_by_label("Seat 2", exact=True).select_option("here")
    page.get_by_label("Minutes for each player").fill("30")
    page.get_by_label("Seconds added after each turn").fill("5")
    page.get_by_label("Seconds a turn").fill("600")
    click(button(page, "Start the game"))
    for ply in range(1, 7):
        click(button(page, "Take a new 1"))
        screen.wait_for_ply(ply)
    expect(page.locator(".status .turn-limit")).to_have_text(re.compile(r"\d+:\d\dleft for your turn"))
    expect(page.locator(".board .bank")).to_have_class(["bank", "bank"])
    click(button(page, "Round 2"))
    expect(screen.dialog).to_contain_text("30 minutes each, plus 5 seconds a turn, and at most 10 minutes a turn")
    page.keyboard.press("Escape")
    click(button(page, "Replay"))
    click(button(page, "Play on from here"))
    click(button(screen.dialog, "Start"))
    screen.wait_for_ply(6)
    expect(page.locator(".own")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_count(0)
