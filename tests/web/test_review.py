"""Reviews and hints."""

import pytest
import requests
from playwright.sync_api import expect

from projectl import analysis
from tests.support.browser import FREE_PASS, PASS, PHONE, GamePage, button, click, fits_the_width, region, with_thumbs
from tests.support.processes import wait_until

# The server may have to compile its search first.
COMPILE_MS = 400_000


@pytest.mark.skipif(not analysis.is_installed(), reason="needs the extra sim")
@pytest.mark.timeout(900)
def test_a_wasted_turn_is_found_shown_and_played_again_with_a_hint(server, new_game, visit):
    game = new_game("Ann", {"bot": "greedy"}, seed=2, rules=FREE_PASS, visibility="private")
    for _ in range(2):
        game.act(0, PASS, PASS, PASS)
        wait_until(lambda: game.get()["to_act"] == [0])
    game.request("POST", "/resign", json={"seat": 0})
    screen = GamePage(page := visit(game.link(0), **PHONE))
    page.get_by_role("link", name="Review").tap()
    expect(page.get_by_role("table", name="Summary")).to_be_in_viewport(timeout=COMPILE_MS)
    review = game.get("/analysis?wait=60")
    marked = [turn for turn in review["turns"] if turn["mark"]]
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.locator(".chart .dot")).to_have_count(len(marked))
    counts = [str(review["seats"][0][name]) for name in ("inaccuracies", "mistakes", "blunders")]
    expect(page.get_by_role("table", name="Summary").locator("tbody tr").first.locator("td")).to_contain_text(counts)

    page.reload()
    button(page, "Next mistake").tap()
    turn = marked[0]
    assert turn["seat"] == 0
    screen.wait_for_ply(turn["better"]["from_ply"])
    verdict = region(page, "The better turn")
    expect(verdict).to_contain_text("Played: passed, passed, passed")
    expect(verdict.locator(".reason")).to_have_text(with_thumbs(turn["reason"]))
    expect(verdict.locator(".step")).to_have_count(len(turn["better"]["actions"]))
    on_the_table = page.locator(".pinned, .suggested text").evaluate_all(
        "all => all.flatMap((mark) => (mark.dataset.steps ?? mark.textContent).split(' '))"
    )
    assert set(map(int, on_the_table)) == set(range(1, len(turn["better"]["actions"]) + 1))
    assert fits_the_width(page)

    click(button(verdict, "Try this turn yourself"))
    click(button(screen.dialog, "Start"))
    with page.expect_response("**/hint*", timeout=COMPILE_MS) as answer:
        click(button(page, "Hint"))
    first, *rest = answer.value.json()[0]["actions"]
    steps = screen.action_bar.locator(".step")
    expect(steps).to_have_count(1 + len(rest))
    url, headers = answer.value.url.partition("/hint")[0], answer.value.request.headers
    requests.post(f"{url}/actions", json={"actions": [first]}, headers={"Authorization": headers["authorization"]})
    screen.wait_for_ply(turn["from_ply"] + 1)
    expect(steps).to_have_count(len(rest))
    click(button(page, "Pass"))
    expect(page.locator(".step, .pinned, .suggested")).to_have_count(0)


def test_what_the_server_lacks_or_forbids_is_not_offered(server, new_game, windows, visit):
    game = new_game("Ann", "Bob")
    screen = GamePage(page := visit(game.link(0)))
    expect(screen.action_bar).to_contain_text("Your turn")
    expect(button(page, "Hint")).to_have_count(0)

    catalog = requests.get(f"{server.url}/v1/catalog").json() | {"analysis": False}
    catalog["bots"] = [bot | {"available": bot["name"] != "champion"} for bot in catalog["bots"]]
    screen = GamePage(page := windows.new())
    page.route("**/v1/catalog", lambda route: route.fulfill(json=catalog))
    page.goto(server.url)
    expect(page.get_by_label("Bot")).to_have_value("novice")
    expect(page.get_by_label("Bot").locator("option")).to_have_text(["Random", "Novice", "Greedy", "Expert"])
    click(button(page, "Play a bot"))
    expect(screen.action_bar).to_contain_text("Your turn")
    expect(button(page, "Hint")).to_have_count(0)
    click(button(page, "Resign"))
    click(button(screen.dialog, "Resign"))
    expect(page.locator(".result .buttons > *")).to_have_text(["Play again", "Watch the replay"])
    click(page.get_by_role("link", name="Watch the replay"))
    click(page.get_by_role("tab", name="Review"))
    expect(page.get_by_role("tabpanel")).to_contain_text("This server cannot review games")
