"""What must be in view on small screens."""

from urllib.parse import urlencode

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import (
    FREE_PASS,
    LOW_LAPTOP,
    PASS,
    PHONE,
    SIDEWAYS,
    TAKE_A_ONE,
    ApiPlayer,
    GamePage,
    button,
    fits_the_width,
    take,
)
from tests.support.oauth import App

LONG_NAMES = ["Alexandria Montgomery", "Bartholomew the Magnificent", "W" * 30, "Dominique de la Fontaine"]
LONG_WORDS = ["Schlegelsteinhausenberger", "Bartholomew_the_Third"]
RING = """() => {
    const style = getComputedStyle(document.activeElement);
    return [style.outlineStyle, style.opacity];
}"""


def fit_sideways(locator):
    boxes = locator.evaluate_all("all => all.map((element) => element.getBoundingClientRect().toJSON())")
    return boxes and all(box["top"] >= 0 and box["bottom"] <= 340 and box["right"] <= 750 for box in boxes)


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_a_phone_on_its_side_shows_the_market_the_puzzles_and_the_buttons(new_game, visit, seats):
    game = new_game(*"abcde"[:seats])
    row = next(iter(game.get()["rows"].values()))
    game.act(0, take(row[0]), take(row[1]))
    screen = GamePage(page := visit(game.link(0), **SIDEWAYS))
    screen.piece("1").tap()
    expect(page.locator("[data-puzzle]")).to_have_count(2)
    assert fit_sideways(page.locator(".market .slot, [data-puzzle], .action-bar button"))
    screen.cell(row[0], [2, 2]).tap(trial=True)
    assert fits_the_width(page)


@pytest.mark.parametrize("seat", [0, 1], ids=["asker", "asked"])
def test_a_phone_on_its_side_shows_the_table_below_an_undo_request(new_game, visit, seat):
    game = new_game(*LONG_NAMES[1:3], rules=FREE_PASS, undo="consent")
    game.act(0, PASS, PASS, PASS)
    game.act(1, *map(take, game.get()["rows"]["white"][:2]))
    game.request("POST", "/undo", json={"seat": 0})
    screen = GamePage(page := visit(game.link(seat), **SIDEWAYS))
    expect(screen.banner).to_contain_text("asks to undo")
    assert fit_sideways(page.locator(".market .slot, .own .slot, .action-bar button, .banner button"))


def test_a_phone_on_its_side_shows_every_way_to_save_the_key_and_the_answers_to_an_app(server, windows):
    page, player = windows.new(phone=True), ApiPlayer(server.url, "sideways")
    page.set_viewport_size(SIDEWAYS["viewport"])
    page.goto(player.link)
    expect(page.get_by_role("link", name="sideways").first).to_be_visible()
    page.goto(f"{server.url}/#/player/sideways")
    button(page, "Your key").first.tap()
    expect(button(page, "Copy")).to_be_visible()
    assert page.locator("dialog").evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")
    page.goto(f"{server.url}/oauth/authorize?{urlencode(App(None).query)}")
    expect(button(page, "Allow")).to_be_in_viewport(ratio=1)


def lines_of_two(names):
    expect(names).to_have_count(2)
    return names.evaluate_all("all => all.map((name) => name.getClientRects().length)")


def test_a_long_word_in_a_name_is_not_broken_while_the_board_is_wide_enough(new_game, visit):
    page = visit(new_game(*LONG_WORDS).link(0), **PHONE)
    assert lines_of_two(page.locator(".board h2 bdi")) == [1, 1]


@pytest.mark.parametrize("width, height", [(360, 740), (412, 915), (568, 320)])
def test_a_long_word_in_a_name_is_not_broken_in_a_narrow_result(new_game, visit, width, height):
    game = new_game(*LONG_WORDS)
    game.request("POST", "/resign", json={"seat": 1})
    page = visit(game.link(0), **PHONE | {"viewport": {"width": width, "height": height}})
    assert lines_of_two(page.locator(".result tbody bdi")) == [1, 1] and fits_the_width(page)


@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_phone_that_is_scrolled_down_shows_the_turns_time_and_a_lost_connection(new_game, visit, phone):
    game = new_game(turn_seconds=3000)
    screen = GamePage(page := visit(game.link(0), **phone))
    screen.wait_for_ply(0)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator(".top")).not_to_be_in_viewport()
    expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
    page.route("**/v1/games/**", lambda route: route.abort())
    game.act(0, TAKE_A_ONE)
    expect(page.get_by_text("Offline")).to_be_in_viewport(ratio=1)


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


def test_a_phone_on_its_side_shows_the_whole_recycle_dialog(new_game, visit):
    screen = GamePage(page := visit(new_game().link(0), **SIDEWAYS))
    button(page, "Recycle the white row").tap()
    for control in screen.dialog.get_by_role("button").all():
        expect(control).to_be_in_viewport(ratio=1)


def test_the_result_comes_into_view_on_a_phone_that_was_scrolled_down(new_game, visit):
    game = new_game()
    screen = GamePage(page := visit(game.link(0), **PHONE | {"viewport": {"width": 320, "height": 480}}))
    screen.wait_for_ply(0)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    game.request("POST", "/resign", json={"seat": 1})
    expect(page.locator(".result h2")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("window", [LOW_LAPTOP, PHONE], ids=["laptop", "phone"])
def test_long_names_are_shown_whole(new_game, visit, window):
    game = new_game(*LONG_NAMES, clock={"initial_seconds": 600, "increment_seconds": 10})
    names = visit(game.link(), **window).locator(".board h2")
    expect(names).to_have_text(LONG_NAMES)
    assert names.evaluate_all(
        "all => all.every((name) => name.scrollWidth <= name.clientWidth && name.clientWidth > 120)"
    )


def test_a_phone_on_its_side_has_room_for_five_names_with_their_clocks(new_game, visit):
    game = new_game(
        "Ann", "Barbara", "Charles", "Dolores", "Edward", mode="turns", rules=FREE_PASS, clock={"initial_seconds": 3000}
    )
    for seat in range(5):  # A first turn would run out after a minute.
        game.act(seat, PASS, PASS, PASS)
    names = visit(game.link(0), **SIDEWAYS).locator(".banks bdi")
    expect(names).to_have_count(5)
    assert names.evaluate_all("all => all.every((name) => name.scrollWidth <= name.clientWidth)")


def test_the_focus_ring_shows_on_a_disabled_button_and_after_its_button_has_gone(new_game, visit):
    game = new_game()
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    screen = GamePage(page := visit(game.link(0)))
    button(page, "Upgrade").press("Tab")
    expect(button(page, "Master")).to_be_focused()
    assert page.evaluate(RING) == ["solid", "1"]
    button(page, "Take a new 1").press("Enter")
    expect(screen.action_bar).to_be_focused()
    assert page.evaluate(RING) == ["solid", "1"]
