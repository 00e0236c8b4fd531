"""A press does what the person saw, and does it once. Each stray press comes after the change that it meets."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DEAL,
    DOMINO,
    DOMINO_CELLS,
    FREE_PASS,
    PASS,
    PHONE,
    SHORT_PHONE,
    TAKE_A_ONE,
    Finger,
    GamePage,
    button,
    center,
    click,
    hurried,
    take,
    unaware,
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
        with unaware(page):
            finger.tap(screen.cell(DOMINO.id, cell))
            if not screen.dialog.is_visible():
                finger.tap_again()
            expect(screen.dialog).to_contain_text("Choose your reward")
            finger.tap_again()
            finger.tap(button(screen.dialog, "Take 3L"))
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
    with unaware(page):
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


def test_a_tap_for_skip_ahead_plays_nothing_when_the_bots_turn_ends(new_game, visit):
    game = new_game("left", {"bot": "greedy"}, rules=FREE_PASS, undo="free")
    game.act(0, PASS, PASS)
    screen = GamePage(page := visit(game.link(0), **SHORT_PHONE))
    page.emulate_media(reduced_motion="no-preference")
    finger, held = Finger(page), []
    page.route(last_step := re.compile("/replay.*[/=]6$"), lambda route: held.append(route))
    with hurried(page), page.expect_request(last_step):
        finger.tap(button(page, "Pass"))
    expect(button(page, "Skip ahead")).to_be_visible()
    with unaware(page):
        held[0].continue_()
        expect(screen.action_bar).to_contain_text("Your turn")
        # A tap on the market also skips.
        for target in (button(page, "Take a new 1"), button(page, "Undo"), page.locator(".available").first):
            finger.tap(target)
            assert_still_at(6, screen, game)
    finger.tap(button(page, "Take a new 1"))
    screen.wait_for_ply(7)


def test_only_what_has_changed_under_a_press_ignores_it(new_game, visit):
    game = new_game(deal=DEAL)
    screen = GamePage(page := visit(game.link(0)))
    screen.market_card("W01").focus()
    with unaware(page):
        game.act(0, take("W01"))  # As on another device.
        screen.wait_for_ply(1)
        page.keyboard.press("Enter")
        click(screen.market_card(game.get()["rows"]["white"][0]))
        assert_still_at(1, screen, game)
    click(button(page, "Upgrade"))
    with unaware(page):
        click(button(screen.dialog, "Close"))
        click(screen.market_card("W11"))  # The dialog or its backdrop lay over it.
        assert_still_at(1, screen, game)
    with unaware(page):
        game.act(0, TAKE_A_ONE)
        screen.wait_for_ply(2)
        click(screen.market_card("W11"))
        screen.wait_for_ply(3)


def test_a_staged_master_outlasts_other_presses_and_enter_confirms_it(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0)))
    staged = page.locator(".staged")
    click(button(page, "Master"))
    screen.place("1", "W01", [3, 2])
    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    for target in (screen.market_card("W11"), page.locator(".pile").first, button(page, "Recycle the white row")):
        click(target)
        assert_still_at(6, screen, game)
    for key in ("u", "m", "Escape"):
        page.keyboard.press(key)
    expect(screen.dialog).to_be_hidden()
    expect(staged).to_have_count(1)
    for key in ("2", "Enter"):
        page.keyboard.press(key)
    expect(staged).to_have_count(2)
    assert_still_at(6, screen, game)
    for key in ("Shift", "Enter"):
        page.keyboard.press(key)
    screen.wait_for_ply(7)
    assert len(game.last_action()["placements"]) == 2


def test_a_tap_anywhere_on_the_preview_places_it_even_while_the_last_piece_is_on_its_way(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0), **SHORT_PHONE))
    finger, held = Finger(page), []
    page.route("**/actions*", lambda route: held.append(route), times=1)
    with page.expect_request("**/actions*"):
        for target in (screen.piece("2"), screen.cell("W01", [3, 2]), screen.cell("W01", [2, 2])):
            finger.tap(target)
    for target in (screen.piece("1"), screen.cell("W01", [1, 1])):
        finger.tap(target)
    expect(page.locator(".preview")).to_have_count(1)
    # Just over the edge, on the next cell.
    finger.point["x"] += screen.cell("W01", [1, 1]).bounding_box()["width"] * 0.6
    finger.tap_again()
    held[0].continue_()
    screen.wait_for_ply(8)
    assert [each["action"]["cells"] for each in game.get("/record")["actions"][6:]] == [[[2, 2], [3, 2]], [[1, 1]]]


def test_touches_that_complete_nothing_are_questioned(new_game, visit):
    game = with_two_puzzles(new_game, max_rounds=1)
    screen = GamePage(page := visit(game.link(0)))
    for answer in ("Take it back", "Pay anyway"):
        assert_still_at(6, screen, game)
        screen.place("1", "W01", [3, 2])
        click(button(page, "Pay 1 point and finish"))
        expect(screen.dialog).to_contain_text("This piece completes no puzzle")
        click(button(screen.dialog, answer))
    screen.wait_for_ply(7)
    assert game.get()["players"][0]["touches"] == 1


def test_a_click_out_of_turn_takes_no_card_when_the_turn_has_come_unseen(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    game.act(0, PASS, PASS)
    screen = GamePage(page := visit(game.link(1)))
    screen.wait_for_ply(2)

    def end_the_other_turn_first(route):
        game.act(0, PASS)
        route.continue_()

    page.route("**/actions*", end_the_other_turn_first, times=1)
    with page.expect_response("**/actions*"):
        click(screen.market_card("W01"))
    assert_still_at(3, screen, game)


def test_a_click_in_the_lobby_takes_no_card_when_the_game_has_started_unseen(new_game, visit):
    game = new_game("early", {"open": True}, deal=DEAL)
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(0)

    def start_first(route):
        game.request("POST", "/join", json={"name": "late", "invite_token": game.created["invite_token"]})
        route.continue_()

    page.route("**/actions*", start_first, times=1)
    with page.expect_response("**/actions*"):
        click(screen.market_card("W01"))
    expect(screen.action_bar).to_contain_text("Your turn")
    assert_still_at(0, screen, game)


@pytest.mark.parametrize("digit", ["3", "4"], ids=["fits nowhere", "is lacking"])
def test_the_enter_after_a_digit_takes_no_card_that_had_the_focus(new_game, visit, digit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    game.act(0, {"type": "upgrade", "give": "2", "take": "3I"})
    screen = GamePage(page := visit(game.link(0)))
    click(screen.market_card(DOMINO.id))
    screen.wait_for_ply(2)
    expect(page.locator(".market :focus")).to_have_count(1)
    page.keyboard.press(digit)
    page.keyboard.press("Enter")
    assert_still_at(2, screen, game)


def test_an_enter_for_a_piece_that_is_gone_or_after_a_take_back_does_what_it_should(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(6)
    for key in ("m", "1", "Enter", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".staged")).to_have_count(1)
    assert_still_at(6, screen, game)
    for key in ("2", "Enter"):
        page.keyboard.press(key)
    click(button(page, "Take back"))
    for key in ("Shift", "Enter"):
        page.keyboard.press(key)
    screen.wait_for_ply(7)
    assert [each["piece"] for each in game.last_action()["placements"]] == ["1"]


@pytest.mark.parametrize("device", [{}, SHORT_PHONE], ids=["laptop", "phone"])
def test_no_button_moves_when_an_undo_allows_a_redo(new_game, visit, device):
    game = new_game(undo="free")
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    screen = GamePage(page := visit(game.link(0), **device))
    screen.wait_for_ply(2)
    places = [center(button(page, name)) for name in ("Undo", "Upgrade")]
    click(button(page, "Undo"))
    screen.wait_for_ply(1)
    expect(button(page, "Redo")).to_be_enabled()
    assert [center(button(page, name)) for name in ("Undo", "Upgrade")] == places


def test_a_drag_on_a_phone_scrolls_nothing_and_lands_where_it_was_aimed(new_game, visit):
    game = with_two_puzzles(new_game)
    game.act(0, take(game.get()["rows"]["black"][0]))
    screen = GamePage(page := visit(game.link(0), **PHONE))
    screen.wait_for_ply(7)
    # Playwright would scroll to a locator that it presses.
    start, end = (
        {axis: each.bounding_box()[axis] + 10 for axis in "xy"}
        for each in (screen.piece("1"), screen.cell("W01", [3, 2]))
    )
    finger = Finger(page)
    with unaware(page):
        finger.send("touchStart", start)
        finger.send("touchMove", {"x": 180, "y": 300})
        finger.send("touchMove", end)
        expect(screen.action_bar).to_contain_text("Let go to place it")
        assert page.evaluate("scrollY") == 0
        finger.send("touchEnd")
    screen.wait_for_ply(8)
    assert (game.last_action()["puzzle"], game.last_action()["cells"]) == ("W01", [[3, 2]])


def test_a_shape_keeps_its_digit_when_another_runs_out(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(6)
    for ply, digit in enumerate("12", 7):
        page.keyboard.press(digit)
        expect(screen.action_bar).to_contain_text("Enter places it")
        page.keyboard.press("Enter")
        screen.wait_for_ply(ply)
        assert game.last_action()["piece"] == digit


def test_a_placement_that_waits_for_the_last_one_says_so_and_outlasts_the_mouses_leaving(new_game, visit):
    game, held = with_two_puzzles(new_game), []
    screen = GamePage(page := visit(game.link(0)))
    page.route("**/actions*", lambda route: held.append(route), times=1)
    screen.place("1", "W01", [3, 2])
    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    expect(screen.action_bar).to_contain_text("It is placed once your last move has arrived")
    page.mouse.move(1, 1, steps=5)
    held[0].continue_()
    screen.wait_for_ply(8)


def test_a_rivals_undo_is_announced_and_a_seat_that_goes_out_closes_its_dialog(new_game, visit):
    game = new_game(*"abc", rules=FREE_PASS, undo="free")
    game.act(0, PASS, PASS, PASS)
    screen = GamePage(page := visit(game.link(1)))
    screen.wait_for_ply(3)
    game.request("POST", "/undo", json={"seat": 0})
    expect(screen.notice).to_have_text("a has gone back to move 2.")
    game.act(0, PASS)
    click(button(page, "Upgrade"))
    expect(screen.dialog).to_be_visible()
    game.request("POST", "/resign", json={"seat": 1})
    expect(screen.dialog).to_be_hidden()


def test_a_change_of_seat_does_not_drop_staged_touches(new_game, visit):
    game = with_two_puzzles(new_game, max_rounds=1)
    screen = GamePage(page := visit(game.link(1)))
    screen.wait_for_ply(6)
    page.goto(game.link(0))
    expect(screen.action_bar).to_contain_text("left: Finishing Touches")
    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    click(button(page, "Play this seat"))
    expect(screen.notice).to_contain_text("take back your touches")
    expect(page.locator(".staged")).to_have_count(1)


def test_a_drag_outlasts_the_arrival_of_the_last_move(new_game, visit):
    game, held = with_two_puzzles(new_game), []
    screen = GamePage(page := visit(game.link(0)))
    page.route("**/actions*", lambda route: held.append(route), times=1)
    screen.place("1", "W01", [3, 2])
    screen.piece("2").hover()
    page.mouse.down()
    page.mouse.move(600, 300)
    expect(page.locator(".drag-layer")).to_be_visible()
    held[0].continue_()
    screen.wait_for_ply(7)
    screen.cell(DOMINO.id, DOMINO_CELLS[0]).hover()
    page.mouse.up()
    screen.wait_for_ply(8)
    assert game.last_action()["puzzle"] == DOMINO.id


def test_the_enter_after_a_digit_for_a_lacking_piece_does_not_place_the_one_in_hand(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(6)
    for key in ("1", "4", "Enter"):
        page.keyboard.press(key)
    assert_still_at(6, screen, game)
