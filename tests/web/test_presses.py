"""One press is one action. Each second press comes after the first has had its effect, which is the hard case."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DEAL,
    DOMINO,
    DOMINO_CELLS,
    FREE_PASS,
    PASS,
    SHORT_PHONE,
    Finger,
    GamePage,
    button,
    center,
    take,
    with_two_puzzles,
)


def click_again(page):
    """The second half of a double click, as the operating system counts it."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def assert_still_at(ply, screen, game):
    screen.wait_for_ply(ply)
    assert game.get()["ply"] == ply and not game.get()["undo_request"]


def test_the_tap_that_places_the_last_piece_leaves_the_reward_to_the_player(new_game, visit):
    game = new_game(seed=7, rules={"pieces_per_shape": 2})
    game.act(0, take(DOMINO.id))
    screen = GamePage(page := visit(game.link(0), **SHORT_PHONE))
    finger = Finger(page)
    finger.tap(screen.piece("2"))
    for cell in DOMINO_CELLS:
        finger.tap(screen.cell(DOMINO.id, cell))
        if not screen.dialog.is_visible():
            finger.tap_again()
        expect(screen.dialog).to_contain_text("Choose your reward")
        finger.tap_again()
        expect(screen.dialog).to_be_visible()
        assert_still_at(1, screen, game)
        finger.tap(button(screen.dialog, "Close"))
        expect(screen.dialog).to_be_hidden()
    finger.tap(button(page, "Place"))
    finger.tap(button(screen.dialog, "Take 3L"))
    screen.wait_for_ply(2)
    assert game.last_action()["rewards"] == {DOMINO.id: "3L"}


def test_a_double_tap_acts_once(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0), **SHORT_PHONE))
    finger = Finger(page)
    finger.tap(button(page, "Take a new 1"))
    screen.wait_for_ply(7)
    finger.tap_again()
    assert_still_at(7, screen, game)

    for target in (button(page, "Master"), screen.piece("1"), *[screen.cell("W01", [3, 2])] * 2):
        finger.tap(target)
    finger.tap_again()
    expect(page.locator(".staged")).to_have_count(1)
    finger.tap(button(page, "Confirm Master"))
    screen.wait_for_ply(8)
    finger.tap_again()
    assert_still_at(8, screen, game)


def test_a_double_click_and_a_held_enter_act_once(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    screen = GamePage(page := visit(game.link(0)))
    button(page, "Take a new 1").click()
    screen.wait_for_ply(1)
    click_again(page)
    assert_still_at(1, screen, game)

    screen.market_card("W01").focus()
    page.keyboard.down("Enter")
    screen.wait_for_ply(2)
    # Too late for a double press, so that only its being a repeat can stop it.
    repeat = {"type": "keyDown", "key": "Enter", "text": "\r", "autoRepeat": True, "timestamp": time.time() + 1}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", repeat)
    page.keyboard.up("Enter")
    assert_still_at(2, screen, game)

    button(page, "Master").click()
    screen.place("1", "W01", [3, 2])
    click_again(page)
    expect(page.locator(".staged")).to_have_count(1)


def test_finishing_asks_only_if_a_touch_gains_and_never_finishes_for_the_next_person(new_game, visit):
    game = new_game("a", "b", "c", deal=DEAL, rules=FREE_PASS | {"max_rounds": 1})
    game.act(0, PASS, PASS, PASS)
    game.act(1, take("W01"), PASS, PASS)
    game.act(2, take("W11"), {"type": "upgrade", "give": "2", "take": "3L"}, PASS)
    screen = GamePage(page := visit(game.link(0), **SHORT_PHONE))
    for seat in (1, 2):
        screen.wait_for_ply(9)
        page.goto(game.link(seat))
        expect(button(page, "Play this seat")).to_have_count(seat)
    finger, finish = Finger(page), button(page, "Finish without touches")
    finger.tap(finish)
    expect(screen.action_bar).to_contain_text("b: Finishing Touches")
    assert center(finish) == pytest.approx(finger.point, abs=2)
    finger.tap_again()
    assert_still_at(10, screen, game)
    finger.tap(finish)  # b has too few pieces for W01.
    screen.wait_for_ply(11)

    finger.tap(finish)
    expect(screen.dialog).to_contain_text("with 1 more piece. After their cost, you would be 1 point better off")
    finger.tap(button(screen.dialog, "Keep placing"))
    assert_still_at(11, screen, game)
