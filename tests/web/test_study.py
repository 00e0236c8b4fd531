"""Trying another line, practising mistakes, and what a review says of skill and luck."""

import re

import pytest
import requests
from playwright.sync_api import expect

from projectl import analysis
from projectl.records import read_record
from tests.support.browser import (
    DOMINO,
    DOMINO_CELLS,
    FREE_PASS,
    LOW_LAPTOP,
    PASS,
    PHONE,
    SIDEWAYS,
    ApiGame,
    Finger,
    GamePage,
    button,
    click,
    download,
    fits_the_width,
    region,
    take,
    with_thumbs,
)

pytestmark = [pytest.mark.skipif(not analysis.is_installed(), reason="needs the extra sim"), pytest.mark.timeout(900)]

NEW_FIELDS = ["win_loss", "unpunished", "luck", "luck_by_seat", "better", "reason"]


@pytest.fixture
def game(reviewed_game):
    return reviewed_game


def replay(visit, game, ply, **window):
    screen = GamePage(page := visit(game.link(0), **window))
    expect(region(page, "Final score")).to_be_visible()
    page.goto(f"{game.url}/#/replay/{game.id}?ply={ply}")
    expect(page.get_by_role("table", name="Summary")).to_be_visible()
    return screen, page


def problems_of(review):
    return [turn for turn in review["turns"] if turn["mark"] and turn["seat"] == 0 and turn["better"]]


def with_review(page, review):
    page.route("**/analysis*", lambda route: route.fulfill(json=review))
    page.reload()
    expect(page.get_by_role("table", name="Summary")).to_be_visible()


def test_a_line_is_tried_for_both_seats_and_left_with_one_key(game, visit):
    screen, page = replay(visit, game, 6, **LOW_LAPTOP)
    version = game.get()["version"]
    page.keyboard.press("e")
    banner, turns = region(page, "Another line"), region(page, "Best turns").get_by_role("button")
    expect(banner).to_contain_text(re.compile(r"from move 6\. Win chance: Ann \d+% <b>Bob</b> \d+%"))
    expect(turns).to_have_count(3)
    expect(screen.action_bar).to_contain_text("Best turn:")
    expect(screen.action_bar).to_be_in_viewport(ratio=1)

    screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    screen.wait_for_ply(7)
    expect(screen.log).to_contain_text("completed")
    page.keyboard.press("1")
    page.keyboard.press("Enter")
    screen.wait_for_ply(8)
    click(button(page, "Pass"))
    screen.wait_for_ply(9)
    expect(region(page, "Your puzzles")).to_contain_text("<b>Bob</b>")
    steps = turns.first.locator(".step")
    expect(steps.first).to_be_visible()
    count = steps.count()
    click(turns.first)
    screen.wait_for_ply(9 + count)
    page.keyboard.press("Backspace")
    screen.wait_for_ply(9)

    page.keyboard.press("1")
    page.keyboard.press("Escape")
    expect(banner).to_be_visible()
    page.keyboard.press("Escape")
    expect(screen.action_bar).to_contain_text("Move 6 of 16")
    assert game.get()["version"] == version


def test_a_line_is_tried_by_touch_and_survives_a_failed_search(game, visit):
    screen, page = replay(visit, game, 6, **PHONE)
    finger = Finger(page)

    def refuse_searches(route):
        if route.request.post_data_json.get("lines") is False:
            return route.continue_()
        return route.fulfill(status=500, json={"code": "internal_error", "detail": "Failed."})

    page.route("**/explore", refuse_searches)
    finger.tap(button(page, "Try another line"))
    expect(banner := region(page, "Another line")).to_contain_text("The server is having trouble")
    page.unroute("**/explore")
    finger.tap(button(page, "Search again"))
    expect(banner).to_contain_text(re.compile(r"Ann \d+%"))
    finger.tap(screen.piece("2"))
    finger.tap(screen.cell(DOMINO.id, DOMINO_CELLS[0]))
    finger.tap(button(page, "Place"))
    screen.wait_for_ply(7)
    assert fits_the_width(page)
    finger.tap(button(page, "Take back a move"))
    screen.wait_for_ply(6)
    finger.tap(button(page, "Back to the game"))
    expect(screen.action_bar).to_contain_text("Move 6 of 16")


@pytest.mark.parametrize("window", [LOW_LAPTOP, PHONE], ids=["laptop", "phone"])
def test_mistakes_are_set_as_problems_with_their_solutions(game, visit, window):
    screen, page = replay(visit, game, 0, **window)
    problems = problems_of(game.review)
    click(button(page, "Practise my mistakes"))
    banner = region(page, "Practice")
    for number, turn in enumerate(problems, 1):
        expect(banner).to_contain_text(f"Problem {number} of {len(problems)}. Find a better turn for Ann.")
        screen.wait_for_ply(turn["better"]["from_ply"])
        expect(page.locator(".step, .suggested, .pinned")).to_have_count(0)
        if turn["from_ply"] == 6:
            break
        click(button(banner, "Skip"))
    for ply in (7, 8, 9):
        click(button(page, "Pass"))
        screen.wait_for_ply(ply)
    expect(banner).to_contain_text("That is the turn that was played.")
    click(button(banner, "Try again"))
    for ply, name in enumerate(["Take a new 1", "Pass", "Pass"], 7):
        click(button(page, name))
        screen.wait_for_ply(ply)
    expect(banner).to_contain_text("There is a better turn.")
    click(button(banner, "Solution"))
    expect(screen.action_bar.locator(".step")).to_have_count(len(turn["better"]["actions"]))
    expect(banner).to_contain_text(with_thumbs(turn["reason"]))
    assert fits_the_width(page)
    page.keyboard.press("n")
    expect(banner).to_contain_text(f"Problem {number + 1} of")
    page.keyboard.press("Escape")
    expect(screen.action_bar).to_contain_text("Move 0 of 16")


def test_a_phone_on_its_side_shows_a_lines_market_and_puzzles_together(game, visit):
    _, page = replay(visit, game, 6, **SIDEWAYS)
    click(button(page, "Try another line"))
    expect(region(page, "Another line")).to_contain_text("%")
    for part in (region(page, "Market"), page.locator("[data-puzzle]").first):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_solution_passes_and_so_does_another_turn_that_is_as_good(game, visit):
    screen, page = replay(visit, game, 0, **LOW_LAPTOP)
    wasted = next(turn for turn in problems_of(game.review) if turn["from_ply"] == 6)
    # The problem is the turn's last action, and its solution is one that the search does not list first.
    [best, *_] = game.request("POST", "/explore", json={"ply": 8}).json()["lines"]
    solution = {"type": "upgrade", "take": "1"}
    turn = wasted | {"better": wasted["better"] | {"from_ply": 8, "actions": [solution]}}
    seats = [seat | {"worst_turn": None} for seat in game.review["seats"]]
    with_review(page, game.review | {"turns": [turn], "seats": seats})
    page.keyboard.press("p")
    screen.wait_for_ply(8)
    click(button(page, "Take a new 1"))
    expect(banner := region(page, "Practice")).to_contain_text("Correct: that is the best turn. You solved 1 of 1.")

    page.keyboard.press("Backspace")
    screen.wait_for_ply(8)
    [action] = best["actions"]
    assert action != solution
    if action["type"] == "take":
        click(screen.market_card(action["puzzle"]))
    else:
        assert action["type"] in ("place", "master")
        screen.place("2", DOMINO.id, DOMINO_CELLS[0])
    expect(banner).to_contain_text("Correct: that is about as good as the best turn.")


def test_a_review_names_the_worst_turn_and_shows_luck_and_the_reason(game, visit):
    screen, page = replay(visit, game, 0, **LOW_LAPTOP)
    seat = game.review["seats"][0]
    worst = game.review["turns"][seat["worst_turn"]]
    row = page.get_by_role("table", name="Skill and luck").locator("tbody tr").first
    with_review(page, game.review | {"seats": [seat | {"luck": 1.26}, game.review["seats"][1]]})
    expect(row.locator("td").nth(1)).to_have_text("+1.3")
    click(button(row, f"Move {worst['better']['from_ply'] + 1}"))
    screen.wait_for_ply(worst["better"]["from_ply"])
    verdict = region(page, "The better turn")
    expect(verdict.locator(".reason")).to_have_text(with_thumbs(worst["reason"]))
    expect(verdict.locator(".step")).to_have_count(len(worst["better"]["actions"]))
    steps, fork = (button(page, name).bounding_box() for name in ("First move", "Play on from here"))
    assert steps["y"] == pytest.approx(fork["y"], abs=5)


def test_a_comment_on_a_marked_turn_belongs_to_its_move(game, visit):
    screen, page = replay(visit, game, 0, **PHONE)
    move = next(turn for turn in problems_of(game.review) if turn["from_ply"] == 6)["better"]["from_ply"] + 1
    click(button(page.get_by_label("Marked turns"), re.compile(rf"^Move {move}\D")))
    expect(region(page, "The better turn")).to_contain_text(f"Move {move}: Ann")
    click(button(page, "Comment"))
    expect(screen.dialog.get_by_role("heading")).to_have_text(f"Comment on move {move}")
    screen.dialog.get_by_role("textbox").fill("Wasted.")
    click(button(screen.dialog, f"Comment on move {move - 1}"))
    expect(screen.dialog.get_by_role("textbox")).to_be_empty()
    screen.dialog.get_by_role("textbox").fill("Before.")
    page.keyboard.press("Escape")
    notes = page.get_by_label("Comment on this move").locator("p")
    expect(notes).to_have_text([f"Move {move} Wasted.", f"Move {move - 1} Before."])
    assert screen.action_bar.bounding_box()["height"] < PHONE["viewport"]["height"] / 2
    click(button(page, "Download"))
    assert read_record(download(page, "JSON")).comments == {move - 1: "Before.", move: "Wasted."}


def test_an_older_review_shows_and_names_no_card_that_came_later(game, visit):
    screen, page = replay(visit, game, 0)
    later = game.get("/replay/1")["rows"]["white"][0]
    turns = [turn | dict.fromkeys(NEW_FIELDS) for turn in game.review["turns"]]
    turns[0] |= {"mark": "blunder", "loss": 5, "best": [take("W01"), take(later), PASS]}
    with_review(page, game.review | {"turns": turns, "seats": [seat | {"luck": None} for seat in game.review["seats"]]})
    expect(page.locator(".skill thead th")).to_have_text(["In points", "Skill", "Worst turn"])
    expect(region(page, "The better turn").locator(".step")).to_have_count(1)
    expect(page.locator(".reason")).to_have_count(0)
    page.keyboard.press("p")
    expect(region(page, "Practice")).to_contain_text("Problem 1 of")
    page.keyboard.press("s")
    expect(screen.action_bar.locator(".step")).to_have_count(1)


def test_a_visitor_without_a_seat_chooses_whose_mistakes_to_practise(server, game, visit):
    copy = requests.post(f"{server.url}/v1/records", json=game.get("/record")).json()["game"]
    screen = GamePage(page := visit(f"{server.url}/#/replay/{copy['id']}"))
    with_review(page, game.review)
    click(button(page, "Practise my mistakes"))
    click(screen.dialog.get_by_role("button", name="<b>Bob</b>: "))
    expect(region(page, "Practice")).to_contain_text("Find a better turn for <b>Bob</b>.")


def resigned(server, visit, seats, **choices):
    """The table at which a line is tried, from the deal of a game that ended at once."""
    game = ApiGame(server.url, seats, seed=1, **choices)
    for seat in range(max(1, len(seats) - 1)):
        game.request("POST", "/resign", json={"seat": seat})
    screen = GamePage(page := visit(f"{server.url}/#/replay/{game.id}?ply=0"))
    click(button(page, "Try another line"))
    expect(region(page, "Best turns").get_by_role("button").first).to_be_visible()
    return screen, page


@pytest.mark.usefixtures("game")
@pytest.mark.parametrize("seats", ["a", "ab"])
def test_a_line_can_be_played_to_the_end(server, visit, seats):
    screen, page = resigned(server, visit, seats, rules=FREE_PASS | {"max_rounds": 1})
    for ply, name in enumerate(["Pass"] * 3 * len(seats) + ["Finish without touches"] * len(seats), 1):
        if region(page, "Final score").count():
            break
        click(button(screen.action_bar, name))
        screen.wait_for_ply(ply)
    expect(region(page, "Final score")).to_be_visible()
    expect(region(page, "Another line")).to_contain_text(re.compile(r"a \d+%"))


@pytest.mark.usefixtures("game")
def test_in_line_clear_a_move_counts_for_the_seat_on_screen(server, visit):
    screen, page = resigned(server, visit, "abcde", mode="line_clear", rules=FREE_PASS)
    click(button(page, "Play this seat").first)
    expect(region(page, "Your puzzles").get_by_role("heading")).not_to_have_text("a")
    click(button(screen.action_bar, "Pass"))
    screen.wait_for_ply(1)

    def is_for_both_moves(response):  # The search of an earlier position may still be under way.
        return response.url.endswith("/explore") and len(response.request.post_data_json["actions"]) == 2

    with page.expect_response(is_for_both_moves) as answer:
        click(button(screen.action_bar, "Pass"))
    assert [step["seat"] for step in answer.value.json()["steps"]] == [2, 2]
