"""What the table says is true, and its hints point to the right buttons."""

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import (
    DEAL,
    DOMINO,
    DOMINO_CELLS,
    FREE_PASS,
    PASS,
    TAKE_A_ONE,
    GamePage,
    button,
    click,
    region,
    take,
    with_two_puzzles,
)


def test_advice_names_only_what_is_legal(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS | {"max_rounds": 3})
    game.act(0, take("W01"), take(DOMINO.id), take("W02"))
    game.act(1, PASS, PASS, PASS)
    screen = GamePage(page := visit(game.link(0)))
    expect(screen.action_bar).to_contain_text("take another puzzle")
    game.act(0, take("W11"))
    expect(screen.action_bar).to_contain_text("2 actions left. You can place a piece or upgrade.")

    page.goto(with_two_puzzles(new_game, max_rounds=1, finishing_touches="reserve").link(0))
    expect(screen.action_bar).to_contain_text("You can still complete a puzzle")
    expect(region(page, "Your puzzles")).not_to_contain_text("Nothing more to finish")


def test_a_hint_marks_the_buttons_that_it_means(server, new_game, visit):
    if not requests.get(f"{server.url}/v1/catalog").json()["analysis"]:
        pytest.skip("The server gives no hints without the extra `sim`.")
    game = new_game(deal=DEAL, hints=True)
    screen = GamePage(page := visit(game.link(0)))
    steps = [{"type": "recycle", "color": "white"}, TAKE_A_ONE, {"type": "upgrade", "give": "2", "take": "3L"}]
    page.route("**/hint*", lambda route: route.fulfill(json=[{"actions": steps}]))
    click(button(page, "Hint"))
    for number, name in enumerate(["Recycle the white row", "Take a new 1", "Upgrade"], 1):
        expect(button(page, name).locator(".pinned")).to_have_attribute("data-steps", str(number))
    expect(page.locator(".pinned")).to_have_count(3)
    click(button(page, "Upgrade"))
    expect(button(screen.dialog, "Trade 2 for 3L").locator(".pinned")).to_have_attribute("data-steps", "3")


def test_a_hint_marks_the_finishing_button_only_once_its_touches_are_staged(server, new_game, visit):
    if not requests.get(f"{server.url}/v1/catalog").json()["analysis"]:
        pytest.skip("The server gives no hints without the extra `sim`.")
    game = new_game(deal=DEAL, rules=FREE_PASS | {"max_rounds": 1}, hints=True)
    game.act(0, take(DOMINO.id), PASS, PASS)
    game.act(1, PASS, PASS, PASS)
    screen = GamePage(page := visit(game.link(0)))
    finish = {"type": "finish", "placements": [{"puzzle": DOMINO.id, "piece": "2", "cells": DOMINO_CELLS}]}
    page.route("**/hint*", lambda route: route.fulfill(json=[{"actions": [finish]}]))
    click(button(page, "Hint"))
    expect(screen.piece("2").locator(".pinned")).to_be_visible()
    expect(page.locator(".primary .pinned")).to_have_count(0)
    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    expect(button(page, "Pay 1 point and finish").locator(".pinned")).to_be_visible()


def test_the_result_says_what_broke_a_tie(new_game, visit):
    game = new_game(*"abcd", deal=DEAL, rules=FREE_PASS | {"max_rounds": 1, "finishing_touches": "none"})
    game.act(0, take(DOMINO.id), {"type": "place", "puzzle": DOMINO.id, "piece": "2", "cells": DOMINO_CELLS}, PASS)
    game.act(1, TAKE_A_ONE, PASS, PASS)
    for seat in (2, 3):
        game.act(seat, PASS, PASS, PASS)
    expect(region(visit(game.link()), "Final score")).to_contain_text(
        "a and b are level on points, so more completed puzzles decide: 1 to 0. "
        "b and c are level on points and puzzles, so more pieces decide: 3 to 2. "
        "c and d are level on points, puzzles and pieces."
    )
