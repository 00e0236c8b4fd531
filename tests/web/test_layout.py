"""What must be in view on small screens."""

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import FREE_PASS, PASS, PHONE, ApiPlayer, GamePage, fits_the_width, take


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_a_phone_on_its_side_shows_the_market_the_puzzles_and_the_buttons(new_game, visit, seats):
    game = new_game(*"abcde"[:seats])
    row = next(iter(game.get()["rows"].values()))
    game.act(0, take(row[0]), take(row[1]))
    screen = GamePage(page := visit(game.link(0), **PHONE | {"viewport": {"width": 750, "height": 340}}))
    screen.piece("1").tap()
    expect(page.locator("[data-puzzle]")).to_have_count(2)
    boxes = page.locator(".market .slot, [data-puzzle], .action-bar button").evaluate_all(
        "all => all.map((element) => element.getBoundingClientRect().toJSON())"
    )
    assert all(box["top"] >= 0 and box["bottom"] <= 340 and box["right"] <= 750 for box in boxes)
    screen.cell(row[0], [2, 2]).tap(trial=True)
    assert fits_the_width(page)


def test_the_result_fits_320_pixels(new_game, visit):
    game = new_game("W" * 30, "right", rules=FREE_PASS)
    game.act(0, *map(take, game.get()["rows"]["black"][:2]), PASS)
    game.request("POST", "/resign", json={"seat": 1})
    page = visit(game.link(0), **PHONE | {"viewport": {"width": 320, "height": 568}})
    expect(page.locator(".result .total").first).to_be_in_viewport(ratio=1)
    assert fits_the_width(page)


def test_a_phone_shows_that_a_game_is_rated_and_centres_the_results_sentence(server, new_game, visit):
    ann, bob = ApiPlayer(server.url, "narrow-ann"), ApiPlayer(server.url, "narrow-bob")
    game = new_game({"player": "narrow-ann"}, {"player": "narrow-bob"}, creator=ann, rated=True)
    url = f"{server.url}/v1/games/{game.id}"
    assert requests.post(f"{url}/join", json={}, headers=bob.headers).ok
    page = visit(game.link(), ann.storage, **PHONE)
    expect(page.locator(".status .rated")).to_be_in_viewport(ratio=1)
    assert fits_the_width(page)
    assert requests.post(f"{url}/resign", json={}, headers=bob.headers).ok
    sentence = page.locator(".result > p")
    expect(sentence).to_contain_text("This game moved no rating")
    expect(sentence).to_have_css("text-align", "center")
    assert fits_the_width(page)
