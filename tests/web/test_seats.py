"""Leaving, watching, playing again and deleting."""

import requests
from playwright.sync_api import expect

from tests.support.browser import GamePage, button, click, hurried


def start_game(visit, server, *seats, visibility):
    """Through the form, so that the browser owns the game."""
    host = GamePage(page := visit(f"{server.url}/#/new"))
    button(page, str(len(seats) + 1)).click()
    for number, kind in enumerate(seats, 2):
        page.get_by_label(f"Seat {number}", exact=True).select_option(kind)
    page.get_by_label("Who can watch").select_option(visibility)
    button(page, "Start the game").click()
    host.wait_for_ply(0)
    return host


def join(screen, name):
    screen.page.get_by_label("Your name").fill(name)
    click(button(screen.page, "Join the game"))
    expect(button(screen.page, "Join the game")).to_have_count(0)


def test_a_guest_leaves_and_the_owner_frees_a_seat(server, visit):
    host = start_game(visit, server, "open", "open", visibility="private")
    guest = GamePage(visit(host.page.get_by_label("Invitation link").input_value()))
    join(guest, "Bob")
    button(guest.page, "Leave").click()
    button(guest.dialog, "Leave").click()
    expect(host.log).to_contain_text("Bob left the table")
    expect(host.banner).to_contain_text("Waiting for 2 players")

    join(guest, "Cy")
    expect(button(guest.page, "Leave")).to_be_visible()
    guest.page.reload()
    expect(button(guest.page, "Leave")).to_be_visible()
    host.page.locator(".board", has_text="Cy").get_by_role("button", name="Free this seat").click()
    button(host.dialog, "Free the seat").click()
    expect(guest.notice).to_contain_text("Your seat has been freed")
    expect(button(guest.page, "Join the game")).to_be_visible()


def test_a_seat_link_shares_a_link_that_watches_a_private_game_and_cannot_join(new_game, visit):
    game = new_game("left", {"open": True}, visibility="private")
    player = GamePage(visit(game.link(0)))
    button(player.page, "Share").click()
    watcher = GamePage(visit(player.dialog.get_by_label("Link to watch").input_value()))
    expect(watcher.banner).to_contain_text("Joining needs an invitation")
    expect(button(watcher.page, "Join the game")).to_have_count(0)
    assert watcher.page.url == game.link()

    game.request("DELETE")
    for screen in (player, watcher):
        expect(screen.banner).to_contain_text("This game has been deleted")
        expect(screen.page.locator(".action-bar, .market button, .top .tool:not([title='How to play'])")).to_have_count(
            0
        )


def test_a_rematch_brings_both_to_one_table(server, new_game, visit):
    game = new_game(visibility="private")
    game.request("POST", "/resign", json={"seat": 1})
    left, right = (GamePage(visit(game.link(seat))) for seat in (0, 1))
    button(left.page, "Play again").click()
    expect(left.banner).to_contain_text("Every seat is kept for someone who has been asked")
    with hurried(right.page):
        expect(right.banner).to_contain_text("left offers a rematch")
    button(right.page, "Join the rematch").click()
    expect(right.action_bar).to_contain_text("Your turn")
    expect(left.action_bar).to_contain_text("right to play")
    assert left.page.url == right.page.url == f"{server.url}/#/game/{game.get()['rematch']}"

    left.page.goto(game.link())
    left.page.get_by_role("link", name="Go to the rematch").click()
    expect(left.action_bar).to_contain_text("right to play")


def test_deleting_a_finished_game_tells_those_who_look_at_it(server, visit):
    host = start_game(visit, server, "here", visibility="unlisted")
    link = host.page.url
    button(host.page, "Resign").click()
    button(host.dialog, "Resign").click()
    others = [GamePage(visit(url)) for url in (link, link.replace("#/game", "#/replay"))]
    for screen in others:
        expect(screen.action_bar).to_be_visible()
    click(button(host.page, "Delete"))
    button(host.dialog, "Delete").click()
    expect(host.page.get_by_role("region", name="Your games").get_by_role("link")).to_have_count(0)
    expect(button(host.page, "Play a bot")).to_be_visible()
    assert requests.get(link.replace("#/game", "v1/games")).status_code == 404
    for screen in others:
        with hurried(screen.page):
            expect(screen.banner).to_contain_text("This game has been deleted")
        expect(screen.action_bar).to_have_count(0)


def test_forget_offers_to_delete_leave_or_resign_first(server, new_game, visit):
    host = start_game(visit, server, "open", visibility="public")
    page, own = host.page, host.page.url.replace("#/game", "v1/games")
    waiting, running, kept = new_game("w", {"open": True}), new_game("r", "x"), new_game("k", "x")
    for game in (waiting, running, kept):
        page.goto(game.link(0))
        expect(page.locator(".own h2")).to_have_text(game.get()["players"][0]["name"])
    page.goto(f"{server.url}/#/")
    rows = page.get_by_role("region", name="Your games").get_by_role("listitem")
    for left, way in enumerate(["Only forget", "Resign and forget", "Leave and forget", "Delete for everyone"]):
        expect(rows).to_have_count(4 - left)
        click(button(rows.first, "Forget"))
        button(host.dialog, way).click()
    expect(rows).to_have_count(0)
    assert kept.get()["status"] == "active" and running.get()["players"][0]["out"] == "resign"
    assert waiting.get()["players"][0]["open"] and requests.get(own).status_code == 404
