"""Keeping one's key, blocking others, and what the operator does to a player."""

import json

import pytest
import requests
from playwright.sync_api import expect

from projectl.services.admin.acts import Operator
from projectl.settings import Settings
from projectl.store import Store
from tests.support.browser import PHONE, TAKE_A_ONE, ApiPlayer, GamePage, button, click, fits_the_width, hurried, region

# A browser without a window has no password manager.
MANAGER = """
navigator.credentials.store = async (credential) => void (window.kept = credential);
navigator.credentials.get = async () => window.kept ?? null;
"""


@pytest.fixture
def operator(server):
    return Operator(Store(Settings(server.embedded_url)))


@pytest.fixture
def rated_game(server, new_game):
    """Makes two players, and a rated game in which each has had a turn."""

    def make(*names):
        players = [ApiPlayer(server.url, name) for name in names]
        game = new_game(*({"player": name} for name in names), creator=players[0], rated=True, visibility="public")
        send(game, players[1], "join")
        for seat in game.get()["players"]:
            send(game, players[names.index(seat["player"])], "actions", actions=[TAKE_A_ONE] * 3)
        return game, *players

    return make


def send(game, player, route, **body):
    requests.post(f"{game.url}/v1/games/{game.id}/{route}", json=body, headers=player.headers).raise_for_status()


def test_a_rated_player_is_reminded_until_a_password_manager_has_the_key(server, windows, rated_game):
    game, keeper, rival = rated_game("keeper", "keeper's rival")
    unsaved = json.loads(keeper.storage["projectl.player"]) | {"isKeySaved": False}
    screen = GamePage(page := windows.new())
    page.add_init_script(f"{MANAGER} localStorage['projectl.player'] ??= {json.dumps(json.dumps(unsaved))}")
    reminder = page.locator(".reminder")
    page.goto(game.link())
    screen.wait_for_ply(6)
    expect(reminder).to_have_count(0)
    send(game, rival, "resign")
    expect(reminder).to_contain_text("your 1 rated game")
    page.goto(f"{server.url}/#/player/keeper")
    expect(page.locator("h1")).to_have_text("keeper")
    click(button(reminder, "Your key"))
    expect(screen.dialog.locator("form [autocomplete=username]")).to_have_value("keeper")
    key = screen.dialog.locator("form [type=password][autocomplete=new-password]")
    key.fill("a password that the manager suggests")
    expect(key).to_have_value(keeper.token)
    for answer, reminders in (("No", 1), ("Yes", 0)):
        click(button(page, "Save in a password manager"))
        click(button(screen.dialog, answer))
        expect(reminder).to_have_count(reminders)
    assert page.evaluate("[kept.id, kept.password]") == ["keeper", keeper.token]
    click(button(page, "Done"))

    click(button(page, "Sign out"))
    click(button(screen.dialog, "Sign out"))
    click(button(page, "Sign in with a key"))
    expect(screen.dialog.locator("form [type=password][autocomplete=current-password]")).to_have_value(keeper.token)
    click(button(screen.dialog, "Sign in"))
    click(page.get_by_role("link", name="Your profile"))
    click(button(page, "Replace the key"))
    click(button(screen.dialog, "Replace"))
    click(button(page, "Later"))
    expect(reminder).to_be_visible()


def test_old_keys_that_could_not_be_revoked_are_pointed_out_until_they_are(server, visit):
    player = ApiPlayer(server.url, "halfway")
    screen = GamePage(page := visit(f"{server.url}/#/player/halfway", player.storage))
    page.route("**/v1/me/tokens/*", lambda route: route.fulfill(status=403, json={"code": "forbidden"}))
    click(button(page, "Replace the key"))
    click(button(screen.dialog, "Replace"))
    expect(screen.dialog).to_contain_text("the old ones may still work")
    expect(screen.dialog.get_by_label("Link that signs you in")).not_to_have_value(player.link)
    page.unroute_all()
    page.reload()
    click(button(page, "Revoke the old keys"))
    expect(screen.banner).to_have_count(0)
    assert requests.get(f"{server.url}/v1/me", headers=player.headers).status_code == 401


@pytest.mark.parametrize(
    ("limit", "warning"),
    [
        ({"expires_in": 3600}, "This key expires on"),
        ({"scopes": ["play"]}, "This key lacks some"),
        ({"scopes": ["read", "account"]}, "This key lacks some"),
    ],
)
def test_a_limited_key_is_pointed_out_and_cannot_replace_the_full_one(server, visit, limit, warning):
    player = ApiPlayer(server.url, "limited " + "".join(limit.get("scopes", ["time"])))
    tokens = f"{server.url}/v1/me/tokens"
    limited = requests.post(tokens, json=limit, headers=player.headers).json()["token"]
    screen = GamePage(page := visit(f"{server.url}/#/sign-in?key={limited}", player.storage))
    expect(page.locator(".problem")).to_contain_text(warning)
    click(button(page, "Switch"))
    expect(screen.notice).to_contain_text(warning)
    click(page.get_by_role("link", name="Your profile"))
    click(button(page, "Replace the key"))
    expect(screen.notice).to_contain_text("cannot replace your keys")
    assert len(requests.get(tokens, headers=player.headers).json()["tokens"]) == 2


def test_a_player_blocks_another_who_is_told_so_and_unblocks_it_from_the_list(server, visit):
    blocker, pest = ApiPlayer(server.url, "blocker"), ApiPlayer(server.url, "<b>pest?")
    page = visit(f"{server.url}/#/player/%3Cb%3Epest%3F", blocker.storage, **PHONE)
    button(page, "Block <b>pest?").tap()
    click(button(page.locator("dialog"), "Block"))
    expect(button(page, "Unblock <b>pest?")).to_be_visible()

    other = GamePage(visit(f"{server.url}/#/player/blocker", pest.storage))
    click(button(other.page, "Challenge blocker"))
    click(button(other.page, "Send the challenge"))
    expect(other.notice).to_contain_text("one of you has blocked the other")

    page.goto(f"{server.url}/#/player/blocker")
    blocks = region(page, "Blocked players")
    expect(blocks.get_by_role("link")).to_contain_text("<b>pest?")
    assert fits_the_width(page)
    click(button(blocks, "Unblock <b>pest?"))
    expect(blocks).to_contain_text("You have blocked nobody")
    assert requests.get(f"{server.url}/v1/me/blocks", headers=blocker.headers).json()["blocks"] == []


def test_a_key_with_fewer_rights_says_what_it_cannot_do(server, visit):
    reader = ApiPlayer(server.url, "reader")
    token = requests.post(f"{server.url}/v1/me/tokens", json={"scopes": ["read"]}, headers=reader.headers).json()[
        "token"
    ]
    page = visit(f"{server.url}/#/sign-in?key={token}")
    click(page.get_by_role("link", name="Your profile"))
    expect(region(page, "Keys and apps")).to_contain_text("This key does not have the right")


def test_a_player_plays_on_under_a_new_name_and_is_told_of_a_void_and_a_ban(server, visit, rated_game, operator):
    game, rude, _ = rated_game("rude", "rude's rival")
    screen = GamePage(page := visit(game.link(), rude.storage))
    screen.wait_for_ply(6)
    operator.rename("rude", "<i>polite")
    expect(screen.notice).to_contain_text("renamed you to <i>polite")
    expect(page.locator(".own h2")).to_contain_text("<i>polite")
    operator.hide(game.id)
    operator.void(game.id)
    expect(screen.notice).to_contain_text("voided one of your games")
    for news in ("to <i>polite", "out of the public lists", "voided the game"):
        expect(screen.log).to_contain_text(news)

    operator.ban("<i>polite")
    expect(screen.notice).to_contain_text("the operator has banned your player")
    expect(region(page, "Final score")).to_contain_text("<i>polite resigned")
    page.goto(f"{server.url}/#/")
    expect(screen.banner).to_contain_text("The operator has banned <i>polite")
    tokens = []
    with hurried(page):
        while len(tokens) < 12:
            tokens.append(page.wait_for_event("request").headers.get("authorization"))
    assert not any(tokens), "Nothing goes on asking with the key."
    click(button(page, "Try the key"))
    click(button(screen.dialog, "Sign in"))
    expect(screen.dialog).to_contain_text("has banned this player")
    page.goto(f"{server.url}/#/player/%3Ci%3Epolite")
    expect(region(page, "Profile")).to_contain_text("has banned this player")
    expect(button(page, "Challenge <i>polite")).to_have_count(0)

    operator.unban("<i>polite")
    page.goto(f"{server.url}/#/")
    click(button(page, "Try the key"))
    click(button(screen.dialog, "Sign in"))
    expect(screen.notice).to_have_text("You are signed in as <i>polite.")
