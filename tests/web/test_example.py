"""examples/web-client, served from another origin."""

import re

import requests
from playwright.sync_api import expect

from projectl.bots import BUILT_IN
from projectl.records.notation.terms import action_text
from tests.support.browser import ApiPlayer, Site, button, click, hurried
from tests.support.processes import REPO, wait_until

PAGE = (REPO / "examples/web-client/index.html").read_text()


def test_the_script_has_at_most_40_lines():
    """`npm run check` sees to it that they are formatted as all others."""
    (script,) = re.findall(r"<script.*?>\n(.*?)\s*</script>", PAGE, re.DOTALL)
    assert len(script.splitlines()) <= 40


def test_it_signs_a_person_in_finds_an_opponent_and_plays_to_the_end(server, windows):
    person, rival = (ApiPlayer(server.url, name) for name in ("small client", "its rival"))
    page, bot = windows.new(), BUILT_IN["greedy"]()
    status = page.locator("body > [role=status]")
    with Site({"/": PAGE.replace("http://127.0.0.1:8000", server.url)}) as site:
        page.goto(site.url)
        click(button(page, "Sign in with a key"))
        page.get_by_label("Key or link").fill(person.token)
        click(button(page, "Sign in"))
        with hurried(page):
            expect(button(page, "Allow")).to_be_enabled()
        click(button(page, "Allow"))
        expect(status).to_have_text("Hello, small client.")
    click(button(page, "Find an opponent"))

    def call(method, path, **body):
        return requests.request(method, f"{server.url}/v1/{path}", json=body or None, headers=rival.headers).json()

    (seek,) = wait_until(lambda: [each for each in call("GET", "seeks")["seeks"] if each["player"] == "small client"])
    path = f"games/{call('POST', 'seeks/' + seek['id'] + '/accept')['game_id']}"
    game = call("GET", path)
    own = [seat["player"] for seat in game["players"]].index("small client")

    def type_in(text):
        page.get_by_label("Your actions").fill(text)
        page.keyboard.press("Enter")

    has_erred = False
    while not game["result"]:
        seat = game["to_act"][0]
        move = action_text(None, seat, bot.choose(game, seat))
        if seat != own:
            game = call("POST", f"{path}/actions", actions=[move])["game"]
            continue
        if not has_erred:
            type_in("fly away")
            expect(status).to_contain_text("fly")
            has_erred = True
        with page.expect_response(lambda response: response.request.method == "POST" and response.ok):
            type_in(move)
        game = call("GET", path)

    assert game["result"]["reason"] == "deck_empty"
    expect(status).to_have_text("The game is over. The scores are {} and {}.".format(*game["result"]["scores"]))
    expect(page.locator("projectl-table .result")).to_be_visible()
