"""Playing in the browser, checked against what the server then holds."""

import re

import requests
from playwright.sync_api import expect

from projectl.engine import CARDS
from tests.support.browser import PHONE, GamePage, button
from tests.support.processes import wait_until

# W22 has two cells, and a 2 as its reward. W01 is a T of five, from [1, 1] to [1, 3] and down to [3, 2].
DOMINO = CARDS["W22"]
DOMINO_CELLS = [[row, column] for row in range(5) for column in range(5) if DOMINO.grid[row][column] == "."]
DEAL = {"white": ["W01", DOMINO.id, "W02", *[None] * 6], "black": [None] * 12}
FREE_PASS = {"may_pass": True}
PASS = {"type": "pass"}


def take(puzzle):
    return {"type": "take", "puzzle": puzzle}


def with_two_puzzles(new_game, **rules):
    """Seat 0 is to act, with W01 and the domino."""
    game = new_game(deal=DEAL, rules=FREE_PASS | rules)
    game.act(0, take("W01"), take(DOMINO.id), PASS)
    game.act(1, PASS, PASS, PASS)
    return game


def click_an_action(screen, legal, player):
    """Places the largest piece that fits; without a puzzle takes one; else takes a piece."""
    if legal["actions"][0]["type"] == "finish":
        button(screen.action_bar, "Finish without touches").click()
    elif legal["placements"]:
        best = max(legal["placements"], key=lambda placement: len(placement["cells"]))
        screen.place(best["piece"], best["puzzle"], best["cells"][0])
    elif not player["puzzles"]:
        takes = [action["puzzle"] for action in legal["actions"] if action["type"] == "take"]
        screen.market_card(min(takes, key=lambda card: CARDS[card].recess.bit_count())).click()
    else:
        button(screen.action_bar, "Take a new 1").click()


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
    expect(page.get_by_role("region", name="Your games")).to_contain_text("Player 1 vs greedy")


def test_a_whole_game_by_clicks_against_a_bot(server, visit):
    screen = GamePage(page := visit(f"{server.url}/#/new"))
    page.get_by_text("House rules").click()
    page.get_by_label("Black puzzles").fill("5")
    page.get_by_label("Seed").fill("3")
    button(page, "Start the game").click()
    screen.wait_for_ply(0)
    url = f"{server.url}/v1/games/{page.url.rpartition('/')[2]}"

    def our_turn_or_the_end():
        game = requests.get(url).json()
        return game if game["to_act"] in ([0], []) else None

    while not (game := wait_until(our_turn_or_the_end))["result"]:
        screen.wait_for_ply(game["ply"])
        with page.expect_response(f"{url}/actions") as answer:
            click_an_action(screen, requests.get(f"{url}/legal-actions?seat=0").json(), game["players"][0])
        assert answer.value.ok

    parts, score = game["result"]["parts"][0], game["result"]["scores"][0]
    assert game["result"]["reason"] == "deck_empty" and game["rules"]["black_cards"] == 5 and parts["puzzles"] > 0
    cells = page.get_by_role("row", name="Player 1").get_by_role("cell")
    expect(cells.last).to_have_text(str(score))
    shown = [int(text.replace("\N{MINUS SIGN}", "-")) for text in cells.all_inner_texts()[1:4]]
    assert shown == [parts["completed"], -parts["unfinished"], -parts["touches"]]
    expect(screen.log.locator(".turn", has_text="greedy").locator(".completed").first).to_be_visible()
    button(page, "Play again").click()
    screen.wait_for_ply(0)


def test_recycle_upgrade_blind_take_and_a_refusal(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    screen = GamePage(page := visit(game.link(0)))
    row = game.get()["rows"]["white"]
    button(page, "Recycle the white row").click()
    button(screen.dialog, re.compile("Put first.*W02")).click()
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

    with page.expect_response("**/actions") as refusal:
        blind.click()
    expect(page.locator(".notice span")).to_have_text(refusal.value.json()["detail"])


def test_the_keyboard_aims_rotates_and_flips(new_game, visit):
    game = new_game(deal=DEAL, rules=FREE_PASS)
    game.act(0, take("W01"), {"type": "upgrade", "give": "2", "take": "3L"})
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(2)
    page.keyboard.press("2")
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
    screen.piece("1").drag_to(screen.cell("W01", [3, 2]))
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
    screen.cell("W01", [1, 1]).click()
    button(page, "Finish for 2 points").click()
    screen.wait_for_ply(7)
    player = game.get()["players"][0]
    assert (player["touches"], player["completed"]) == (2, [DOMINO.id])


def test_solo_shows_the_opponents_move_and_a_resignation(server, visit):
    screen = GamePage(page := visit(server.url))
    button(page, "Play solo").click()
    for ply in (1, 2, 3):
        button(page, "Take a new 1").click()
        screen.wait_for_ply(ply)
    expect(screen.log).to_contain_text("The opponent was locked out")
    expect(page.get_by_role("img", name="Column 1: 0 locks")).to_be_visible()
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
    screen = GamePage(page := visit(game.link(0), reduced_motion="no-preference"))
    screen.wait_for_ply(2)
    page.evaluate("""() => {
        const screen = document.querySelector(".game");
        window.plies = [];
        new MutationObserver(() => plies.push(screen.dataset.ply)).observe(screen, {attributeFilter: ["data-ply"]});
    }""")
    button(page, "Pass").click()
    screen.wait_for_ply(6)
    assert page.evaluate("plies") == ["3", "4", "5", "6"]
