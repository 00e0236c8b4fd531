"""Every screen and the main dialogs pass axe-core, in the light and the dark scheme."""

import re
from urllib.parse import urlencode

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import (
    FREE_PASS,
    PASS,
    PHONE,
    TAKE_A_ONE,
    ApiPlayer,
    GamePage,
    button,
    click,
    region,
    with_two_puzzles,
)
from tests.support.oauth import App
from tests.support.processes import REPO, wait_until
from tests.web.axe import violations

# The longest turn that still counts as quick, so that it runs out on no machine.
QUICK = {"turn_seconds": 3599}
# By its name in main.js: a screen's link, and something that shows once it has loaded.
SCREENS = {
    "new": (lambda made: "new", "form.panel"),
    "game": (lambda made: f"game/{made.finished_game()}", ".result"),
    "replay": (lambda made: f"replay/{made.finished_game()}?ply=1", ".playback"),
    "new-tournament": (lambda made: "new-tournament", "form.panel"),
    "tournament": (lambda made: f"tournament/{made.tournament()}", ".standings"),
    "new-league": (lambda made: "new-league", "form.panel"),
    "league": (lambda made: f"league/{made.league()}", ".standings"),
    "leaderboard": (lambda made: "leaderboard", ".players"),
    "player": (lambda made: "player/axe-ann", ".grant"),
    "sign-in": (lambda made: f"sign-in?key={made.bob.token}", ".manager"),
}


class Subjects:
    """What the screens show, made through the API."""

    def __init__(self, url):
        self.url = url
        self.ann, self.bob = ApiPlayer(url, "axe-ann"), ApiPlayer(url, "axe-bob")

    def post(self, path, **body):
        answer = requests.post(f"{self.url}/v1/{path}", json=body, headers=self.ann.headers)
        assert answer.ok, answer.text
        return answer.json()

    def finished_game(self):
        game = self.post("games", seats=[{"player": "axe-ann"}, {"name": "guest"}])["game"]["id"]
        self.post(f"games/{game}/actions", actions=[TAKE_A_ONE], seat=0)
        self.post(f"games/{game}/resign", seat=0)
        return game

    def tournament(self):
        made = self.post("tournaments", bots=["random", "greedy"], games=2, rules={"max_rounds": 1})["tournament"]["id"]
        wait_until(lambda: requests.get(f"{self.url}/v1/tournaments/{made}").json()["status"] == "finished")
        return made

    def league(self):
        return self.post("leagues", name="axe", bots=["greedy"], visibility="unlisted")["league"]["id"]


@pytest.fixture(scope="module")
def made(server):
    return Subjects(server.url)


def check(locator):
    """Checks its page, once it shows."""
    expect(locator.first).to_be_visible()
    found = violations(locator.page)
    assert not found, "\n\n".join(found)


def check_dialogs(page, *names):
    for name in names:
        click(button(page, name).first)
        check(page.locator("dialog[open]"))
        page.keyboard.press("Escape")


def test_every_screen_has_a_case():
    source = (REPO / "service/projectl/web/main.js").read_text()
    entries = re.search(r"const SCREENS = new Map\(\[(.*?)\]\);", source, re.DOTALL)[1]
    assert set(re.findall(r'\["(.+?)",', entries)) == SCREENS.keys()


def test_a_fault_is_found_in_either_scheme(server, visit):
    page = visit(f"{server.url}/#/game/none")
    page.get_by_role("heading").evaluate("""heading => {
        const text = Object.assign(document.createElement("p"), { textContent: "Dark on dark" });
        text.style.color = "#222";
        heading.after(text, document.createElement("button"));
    }""")
    assert [each.split(":")[0] for each in violations(page)] == ["button-name", "dark color-contrast"]
    page.locator("main h1 + p, main p + button").evaluate_all("all => all.forEach((each) => each.remove())")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen(server, made, visit, screen):
    link, loaded = SCREENS[screen]
    check(visit(f"{server.url}/#/{link(made)}", made.ann.storage).locator(loaded))


def test_the_start_screen_of_a_guest(server, visit):
    page = visit(server.url)
    check(region(page, "Become a player"))
    check_dialogs(page, "Play", "Sign in with a key", "How to play")


def test_the_start_screen_of_a_player_and_the_dialogs_of_profiles(server, made, new_game, visit):
    new_game({"player": "axe-bob"}, {"player": "axe-ann"}, creator=made.bob)
    page = visit(server.url, made.ann.storage, **PHONE)
    check(region(page, "Waiting for you"))
    page.goto(f"{server.url}/#/player/axe-ann")
    check_dialogs(page, "Your key", "Sign out")
    page.goto(f"{server.url}/#/player/axe-bob")
    check_dialogs(page, "Challenge axe-bob")


def test_a_waiting_game_under_the_call_to_another(server, new_game, visit):
    player = ApiPlayer(server.url, "axe-called")
    new_game({"player": "axe-called"}, "guest", creator=player, **QUICK)
    game = new_game({"player": "axe-called"}, {"open": True}, creator=player, visibility="public")
    page = visit(game.link(), player.storage)
    expect(page.get_by_label("Invitation link")).to_be_visible()
    check(page.get_by_role("link", name="Go to the game"))
    game.request("DELETE")


def test_a_running_game_and_its_dialogs(new_game, visit):
    game = with_two_puzzles(new_game)
    game.act(0, TAKE_A_ONE)
    screen = GamePage(page := visit(game.link(0)))
    check(screen.piece("1"))
    check_dialogs(page, "Upgrade", "Recycle the white row", "Share", "Round 2")


def test_six_seats_with_clocks_on_a_phone(new_game, visit):
    game = new_game(*"abcdef", mode="turns", rules=FREE_PASS, clock={"initial_seconds": 3000})
    for seat in range(6):
        game.act(seat, PASS, PASS, PASS)
    check(visit(game.link(0), **PHONE).locator(".banks"))


@pytest.mark.timeout(900)
def test_a_review_another_line_and_practice(reviewed_game, visit):
    page = visit(reviewed_game.link(0))
    click(page.get_by_role("link", name="Review"))
    click(button(page, "Next mistake"))
    check(region(page, "The better turn"))
    check_dialogs(page, "Comment", "Download", "Play on from here")
    click(button(page, "Try another line"))
    check(region(page, "Best turns").get_by_role("button"))
    click(button(page, "Back to the game"))
    click(button(page, "Practise my mistakes"))
    click(button(page, "Solution"))
    check(page.locator(".action-bar .step"))


def test_the_consent_page_and_the_embedded_table(server, made, new_game, windows):
    page = windows.new()
    page.goto(f"{server.url}/oauth/authorize?{urlencode(App(None).query)}")
    check(page.get_by_label("Player name"))
    page.evaluate("entries => void Object.assign(localStorage, entries)", made.ann.storage)
    page.reload()
    check(button(page, "Allow").and_(page.locator(":not([aria-disabled='true'])")))
    game = with_two_puzzles(new_game)
    page.goto(f"{server.url}/embed/{game.id}#token={game.created['seat_tokens'][0]}")
    check(button(page, "Upgrade"))
    game.request("POST", "/resign", json={"seat": 1})
    check(region(page, "Replay controls"))


def test_the_api_reference_has_only_the_faults_of_swagger_uis_own_markup(server, windows):
    page = windows.new()
    page.goto(f"{server.url}/docs#/games/create_game")
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("owner_token")
    unlabelled = {"label", "select-name", "scrollable-region-focusable"}
    outline = {"heading-order", "landmark-unique", "region"}
    assert [each for each in violations(page) if each.split(":")[0] not in unlabelled | outline] == []
