"""Playing in the browser, checked against what the server then holds."""

import json
import re

import pytest
import requests
from playwright.sync_api import expect

from projectl.engine import CARDS, SHAPES
from projectl.engine.lowlevel import ONE, default_reward, kinds, reward_offer
from tests.support.browser import (
    DEAL,
    DOMINO,
    DOMINO_CELLS,
    FREE_PASS,
    PASS,
    PHONE,
    TAKE_A_ONE,
    Finger,
    GamePage,
    button,
    center,
    click,
    hurried,
    take,
    with_two_puzzles,
)


def test_the_first_move_against_a_bot_takes_two_clicks_and_a_reload_keeps_the_seat(server, visit):
    screen = GamePage(page := visit(server.url))
    button(page, "Play a bot").click()
    page.locator(".market .available:not(.pile)").first.click()
    screen.wait_for_ply(1)
    page.reload()
    expect(screen.action_bar).to_contain_text("Your turn: 2 actions left")
    expect(page.locator("[data-puzzle]")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.get_by_role("link", name="Project L: start").click()
    expect(page.get_by_role("region", name="Your games")).to_contain_text("Player 1 vs novice")


def test_recycle_upgrade_blind_take_and_a_refusal(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    screen = GamePage(page := visit(game.link(0)))
    row = game.get()["rows"]["white"]
    button(page, "Recycle the white row").click()
    screen.dialog.locator("[data-card='W02']").click()
    button(screen.dialog, "Recycle").click()
    screen.wait_for_ply(1)
    assert game.get()["recycled"]["white"] == ["W02", "W01", DOMINO.id, row[3]]

    button(page, "Upgrade").click()
    button(screen.dialog, "Trade 2 for 3L").click()
    screen.wait_for_ply(2)
    assert game.get()["players"][0]["supply"] == {"1": 1, "3L": 1}

    blind = button(page, re.compile("Take unseen from the black deck"))
    blind.click()
    screen.wait_for_ply(3)
    assert game.last_action() == {"type": "take_blind", "color": "black"}
    expect(blind).to_be_focused()

    click(blind)
    expect(screen.notice).to_have_text("It is not your turn.")


def test_the_keyboard_aims_rotates_and_flips(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    game.act(0, take("W01"), {"type": "upgrade", "give": "2", "take": "3L"})
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(2)
    page.keyboard.press("4")
    expect(page.locator("[data-puzzle='W01']")).to_be_focused()
    expect(screen.action_bar).to_contain_text("It would cover row 2 column 3, row 2 column 4, row 3 column 3.")
    page.keyboard.press("r")
    expect(screen.action_bar).to_contain_text("It would cover row 2 column 2, row 2 column 3, row 3 column 3.")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".preview")).to_have_count(0)
    for key in ("ArrowDown", "f", "Enter"):
        page.keyboard.press(key)
    screen.wait_for_ply(3)
    assert game.last_action()["cells"] == [[1, 2], [1, 3], [2, 2]]


def test_a_finger_previews_before_it_places(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0), **PHONE))
    screen.piece("2").tap()
    screen.cell("W01", [1, 2]).tap()
    expect(page.locator(".preview")).to_have_count(1)
    screen.cell("W01", [3, 2]).tap()
    expect(screen.action_bar).to_contain_text("row 3 column 3, row 4 column 3")
    assert game.get()["ply"] == 6
    screen.cell("W01", [3, 2]).tap()
    screen.wait_for_ply(7)
    assert game.last_action()["cells"] == [[2, 2], [3, 2]]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_master_with_a_dragged_piece_and_a_chosen_reward(new_game, visit):
    game = with_two_puzzles(new_game, pieces_per_shape=2)
    screen = GamePage(page := visit(game.link(0)))
    button(page, "Master").click()
    expect(screen.piece("2")).to_have_attribute("aria-keyshortcuts", "2")
    screen.piece("1").hover()
    page.mouse.down()
    page.mouse.move(600, 300)
    expect(page.locator(".drag-layer .piece")).to_be_visible()
    assert center(page.locator(".drag-layer .piece")) == pytest.approx({"x": 600, "y": 300}, abs=3)
    screen.cell("W01", [3, 2]).hover()
    page.mouse.up()
    expect(page.locator(".drag-layer")).to_have_count(0)
    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    expect(page.locator(".staged")).to_have_count(2)
    button(page, "Confirm Master").click()
    button(screen.dialog, "Take 3L").click()
    screen.wait_for_ply(7)
    action = game.last_action()
    assert [each["cells"] for each in action["placements"]] == [[[3, 2]], DOMINO_CELLS]
    assert action["rewards"] == {DOMINO.id: "3L"}
    expect(page.locator(".completion").get_by_role("img")).to_have_accessible_name("piece 3L")


def test_finishing_touches_show_their_cost(new_game, visit):
    game = with_two_puzzles(new_game, max_rounds=1, finishing_touches="reserve")
    screen = GamePage(page := visit(game.link(0)))
    screen.place("1", DOMINO.id, DOMINO_CELLS[0])
    screen.place("1", DOMINO.id, DOMINO_CELLS[1])
    screen.place("3I", "W01", [1, 2])
    expect(screen.action_bar).to_contain_text(f"Cost: 3 points. Completes puzzles worth {DOMINO.points}")
    click(screen.cell("W01", [1, 1]))
    button(page, "Pay 2 points and finish").click()
    expect(screen.dialog).to_contain_text("better off")
    button(screen.dialog, "Finish anyway").click()
    screen.wait_for_ply(7)
    player = game.get()["players"][0]
    assert (player["touches"], player["completed"]) == (2, [DOMINO.id])


def test_solo_shows_the_opponents_move_and_a_resignation(server, visit):
    screen = GamePage(page := visit(server.url))
    button(page, "Play solo").click()
    for ply in (1, 2, 3):
        click(button(page, "Take a new 1"))
        screen.wait_for_ply(ply)
    expect(screen.action_bar).to_contain_text("The opponent was locked out")
    expect(page.get_by_role("img", name="Column 1: 0 locks")).to_be_visible()
    url = page.url.replace("#/game", "v1/games")
    grid = requests.get(url).json()["rows"]["grid"]
    for ply in (4, 5, 6):
        click(button(page, "Take a new 1"))
        screen.wait_for_ply(ply)
    opponent = requests.get(url).json()["opponent"]
    column, locks = grid.index(opponent["completed"][0]) % 3 + 1, opponent["locks"]
    move = f"from column {column}. The columns now have {locks[0]}, {locks[1]} and {locks[2]} locks."
    expect(screen.action_bar).to_contain_text(move)
    expect(screen.log.locator(".turn").first).to_contain_text(re.compile(f"^Opponenttook.*{move}"))
    button(page, "Resign").click()
    button(screen.dialog, "Resign").click()
    expect(page.get_by_role("heading", name="The opponent wins")).to_be_visible()


def test_in_line_clear_one_screen_plays_both_markers(new_game, visit):
    game = new_game(*"abcde")
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(0)
    page.goto(game.link(2))
    button(page, "Play this seat").click()
    expect(screen.action_bar).to_contain_text("c: 3 actions left")
    screen.piece("2").click()
    game.act(0, {"type": "upgrade", "take": "1"})
    screen.wait_for_ply(1)
    expect(screen.piece("2")).to_have_attribute("aria-pressed", "true")
    card = game.get()["rows"]["white_right"][0]
    screen.market_card(card).click()
    screen.wait_for_ply(2)
    assert game.get()["players"][2]["puzzles"][0]["id"] == card


def test_a_bots_turn_is_shown_one_action_at_a_time(new_game, visit):
    game = new_game("left", {"bot": "greedy"}, rules=FREE_PASS)
    game.act(0, PASS, PASS)
    screen = GamePage(page := visit(game.link(0)))
    page.emulate_media(reduced_motion="no-preference")
    screen.wait_for_ply(2)
    page.evaluate("""() => {
        const screen = document.querySelector(".game");
        window.plies = [];
        new MutationObserver(() => plies.push(screen.dataset.ply)).observe(screen, {attributeFilter: ["data-ply"]});
    }""")
    button(page, "Pass").click()
    with hurried(page):
        screen.wait_for_ply(6)
    assert page.evaluate("plies") == ["3", "4", "5", "6"]


def test_a_finger_drags_a_piece_onto_a_puzzle(new_game, visit):
    game = with_two_puzzles(new_game)
    screen = GamePage(page := visit(game.link(0), **PHONE))
    finger = Finger(page)
    finger.press(screen.piece("1"))
    finger.send("touchMove", {"x": 180, "y": 300})
    expect(page.locator(".drag-layer .piece")).to_be_visible()
    finger.send("touchMove", center(screen.cell("W01", [3, 2])))
    finger.send("touchEnd")
    screen.wait_for_ply(7)
    assert game.last_action()["cells"] == [[3, 2]]


@pytest.mark.parametrize(("pieces", "rewards"), [(3, ["2", "3L"]), (2, ["3L", "3I"])])
def test_each_puzzle_of_a_master_draws_on_what_the_one_before_left(new_game, visit, pieces, rewards):
    """Both puzzles reward a 2. The reserve has one 2, or else no 2 and one 3L."""
    game = new_game(deal=DEAL, rules=FREE_PASS | {"pieces_per_shape": pieces})
    game.act(0, take(DOMINO.id), take("W11"), {"type": "upgrade", "give": "2", "take": "3L"})
    game.act(1, {"type": "upgrade", "give": "1", "take": "2"}, PASS, PASS)
    game.act(0, TAKE_A_ONE, {"type": "place", "puzzle": DOMINO.id, "piece": "1", "cells": DOMINO_CELLS[:1]})
    screen = GamePage(page := visit(game.link(0)))
    button(page, "Master").click()
    screen.place("3L", "W11", [3, 3])
    screen.place("1", DOMINO.id, DOMINO_CELLS[1])
    button(page, "Confirm Master").click()
    expect(screen.dialog).to_contain_text("puzzle 2 of 2" if pieces == 3 else "puzzle 1 of 2")
    expect(screen.dialog.locator("figcaption")).to_have_text(
        ["Won", "This one"] if pieces == 3 else ["This one", "Next"]
    )
    button(screen.dialog, "Take 3L").click()
    screen.wait_for_ply(9)
    effects = game.get("/events")["events"][-1]["effects"]
    assert [effect["reward"] for effect in effects if effect["type"] == "completed"] == rewards


def test_the_page_and_the_engine_agree_on_substitutes_for_every_reserve(server, visit):
    page = visit(server.url)
    button(page, "Play a bot").wait_for()
    reserves = [{shape: bits >> index & 1 for index, shape in enumerate(SHAPES)} for bits in range(2 ** len(SHAPES))]
    puzzles = list({card.reward: card.id for card in CARDS.values()}.values())
    offers = page.evaluate(
        """async ([reserves, puzzles]) => {
            const {rewardOptions, defaultReward} = await import("./static/play/lookahead.js");
            const offers = reserves.flatMap((reserve) => puzzles.map((puzzle) => rewardOptions(puzzle, reserve)));
            return JSON.stringify(offers.map((offer) => [offer, defaultReward(offer) ?? null]));
        }""",
        [reserves, puzzles],
    )
    stocks = [kinds(sum(ONE[shape] * count for shape, count in reserve.items())) for reserve in reserves]
    expected = [reward_offer(CARDS[puzzle].reward, stock) for stock in stocks for puzzle in puzzles]
    assert json.loads(offers) == [[list(offer), default_reward(offer)] for offer in expected]


def test_the_last_round_is_announced_and_no_new_puzzle_is_suggested(new_game, visit):
    game = new_game(rules=FREE_PASS | {"black_cards": 5})
    game.act(0, PASS, PASS, PASS)
    game.act(1, {"type": "take_blind", "color": "black"})
    screen = GamePage(page := visit(game.link(0), **PHONE))
    expect(screen.action_bar).to_contain_text("The next round is the last")
    game.act(1, PASS, PASS)
    expect(screen.action_bar).to_contain_text("Last round Your turn")
    expect(page.locator("main")).not_to_contain_text("from the market")
