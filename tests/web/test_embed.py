"""The embeddable table, on somebody else's site."""

from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import (
    DOMINO,
    DOMINO_CELLS,
    TAKE_A_ONE,
    GamePage,
    Site,
    button,
    center,
    click,
    hurried,
    with_two_puzzles,
)
from tests.support.layout import Nginx
from tests.support.processes import wait_until

LISTEN = """
window.heard = [];
for (const kind of ["state", "event", "ply", "end", "error"])
    addEventListener(`projectl-${kind}`, ({type, detail}) => heard.push({type, ...detail}));
addEventListener("message", ({data}) => heard.push(data));
"""
STYLES = """table => [...table.shadowRoot.querySelectorAll(".embedded, .embedded *")].map((element) => {
    const style = getComputedStyle(element);
    const names = ["color", "font", "letter-spacing", "text-transform", "direction", "cursor", "width", "fill", "gap"];
    return names.map((name) => style.getPropertyValue(name)).join();
})"""
LOUD = """
html { font-size: 40px }
* { color: red; font: italic 2em/3 serif; letter-spacing: 5px; text-transform: uppercase; direction: rtl; cursor: wait;
    --cell: 9rem; --gap: 9rem; --seat: red; --ink: red; }
"""
STORED = (
    "async () => [localStorage.length, sessionStorage.length, document.cookie, (await indexedDB.databases()).length]"
)


@pytest.fixture
def host(server, windows):
    """`host(markup)` opens a page that allows nothing but the server, and that keeps the tables' events in `heard`."""
    with Site({"/listen.js": LISTEN}) as site:

        def open_page(markup, css="", url=server.url, script_type="module", doctype="<!doctype html>"):
            origin = url.removesuffix(urlsplit(url).path)
            site.headers["Content-Security-Policy"] = (
                f"default-src 'none'; script-src 'self' {origin}; connect-src {origin}; frame-src {origin}; "
                "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
            )
            script = f'<script type="{script_type}" src="{url}/embed.js"></script>'
            head = f'{doctype}<link rel="stylesheet" href="site.css"><script src="listen.js"></script>{script}'
            site.files |= {"/": head + markup, "/site.css": css}
            page = windows.new()
            page.goto(site.url)
            return page

        yield open_page


def element(game, **attributes):
    given = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f'<projectl-table game="{game.id}"{given}></projectl-table>'


def tables(page):
    return [GamePage(each) for each in page.locator("projectl-table").all()]


def heard(page, kind):
    return [each for each in page.evaluate("heard") if each["type"] == f"projectl-{kind}"]


def test_it_follows_a_game_steps_through_it_afterwards_and_tells_the_page(new_game, host):
    game = new_game(undo="free")
    page = host(element(game) + "<button>Outside</button>")
    (table,) = tables(page)
    table.wait_for_ply(0)
    expect(table.page.locator(".own")).to_have_count(0)
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    table.wait_for_ply(2)
    game.request("POST", "/resign", json={"seat": 1})
    expect(table.action_bar).to_contain_text("Move 3 of 3")
    assert [each["event"] for each in heard(page, "event")] == game.get("/events")["events"][2:]
    assert heard(page, "state")[-1] == {"type": "projectl-state", "gameId": game.id, "game": game.get(), "seats": []}
    assert [each["result"]["winners"] for each in heard(page, "end")] == [[0]]

    click(button(table.page, "Step back"))
    table.wait_for_ply(2)
    button(page, "Outside").press("Home")
    click(table.page.locator(".market"))
    page.keyboard.press("ArrowLeft")
    table.wait_for_ply(1)
    table.page.evaluate("table => void (table.ply = 0)")
    table.wait_for_ply(0)
    assert [each["ply"] for each in heard(page, "ply")][-4:] == [3, 2, 1, 0]

    game.request("POST", "/undo", json={"seat": 1})
    with hurried(page):
        expect(table.action_bar).to_contain_text("left to play")
    game.request("DELETE")
    expect(table.banner).to_have_text("This game has been deleted.")
    assert [each["code"] for each in heard(page, "error")] == ["not_found"]
    assert page.evaluate(STORED) == [0, 0, "", 0] and "#" not in page.url


def test_with_a_token_it_plays_and_each_table_keeps_its_keys_dialogs_and_notices(new_game, host):
    game, other = with_two_puzzles(new_game), new_game(visibility="private")
    markup = element(other, token=other.created["owner_token"]) + element(game)
    page = host(markup, "projectl-table { margin: 30px }", script_type="text/javascript")
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    neighbour, table = tables(page)
    table.wait_for_ply(6)
    token = game.created["seat_tokens"][0]
    table.page.evaluate("(table, token) => void (table.token = token)", token)
    expect(table.action_bar).to_contain_text("Your turn")

    table.action_bar.scroll_into_view_if_needed()
    page.mouse.move(**center(table.piece("1")))
    page.mouse.down()
    page.mouse.move(**center(table.piece("2")))  # Picking the piece up may scroll the page.
    page.mouse.move(**(spot := center(table.cell(DOMINO.id, DOMINO_CELLS[0]))), steps=3)
    assert center(table.page.locator(".drag-layer .piece")) == pytest.approx(spot, abs=5)
    page.mouse.up()
    table.wait_for_ply(7)
    page.keyboard.press("u")
    expect(table.dialog).to_be_visible()
    expect(neighbour.dialog).to_be_empty()
    click(button(table.dialog, "Take a new 1"))
    table.wait_for_ply(8)
    click(button(neighbour.page, "Take a new 1"))
    neighbour.wait_for_ply(1)
    click(button(table.page, "Pass"))
    table.wait_for_ply(9)
    click(table.page.locator(".market [data-card]").first)
    expect(table.notice).to_have_text("It is not your turn.")
    expect(neighbour.notice).to_have_count(0)
    assert [(each["gameId"], each["code"]) for each in heard(page, "error")] == [(game.id, "not_your_turn")]
    assert token not in page.content() + "".join(urls) and page.evaluate(STORED) == [0, 0, "", 0]


def test_no_style_leaks_in_or_out_and_its_own_width_sets_the_layout(new_game, host):
    game = with_two_puzzles(new_game)
    markup = element(game, id="narrow", token=game.created["seat_tokens"][0]) + element(game) + "<p class=chip>Out</p>"
    page = host(markup, "#narrow { width: 340px }")
    narrow, wide = tables(page)
    for table, display in ((narrow, "flex"), (wide, "grid")):
        table.wait_for_ply(6)
        expect(table.page.locator(".game")).to_have_css("display", display)
        assert table.page.evaluate("table => table.scrollWidth <= table.clientWidth")
    expect(page.get_by_text("Out", exact=True)).to_have_css("display", "block")
    before = narrow.page.evaluate(STYLES)
    page.set_viewport_size({"width": 600, "height": 400})
    page.evaluate("css => (document.adoptedStyleSheets = [new CSSStyleSheet()])[0].replaceSync(css)", LOUD)
    expect(page.locator("body")).to_have_css("direction", "rtl")
    assert narrow.page.evaluate(STYLES) == before


def test_a_result_looks_the_same_in_a_page_without_a_doctype(new_game, host):
    game = new_game()
    game.request("POST", "/resign", json={"seat": 1})
    looks = []
    for page in (host(element(game)), host(element(game), doctype="")):
        name = page.locator(".result tbody th").first
        looks.append(name.evaluate("name => ['color', 'font-size'].map((each) => getComputedStyle(name)[each])"))
    assert page.evaluate("document.compatMode") == "BackCompat" and looks[0] == looks[1]


def test_eight_tables_follow_their_games_change_them_and_stop_when_removed(new_game, host):
    games = [new_game() for _ in range(8)]
    page = host("".join(map(element, games)))
    all_tables = tables(page)
    for table in all_tables:
        table.wait_for_ply(0)
    for game in games:
        game.act(0, TAKE_A_ONE)
    for table in all_tables:
        table.wait_for_ply(1)

    last, kept = all_tables[0], new_game("kept", "on")
    last.page.evaluate("(table, id) => void (table.game = id)", kept.id)
    expect(last.action_bar).to_contain_text("kept to play")
    page.evaluate("document.querySelectorAll('projectl-table ~ projectl-table').forEach((table) => table.remove())")
    kept.act(0, TAKE_A_ONE)
    last.wait_for_ply(1)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    with hurried(page):
        for game in (*games, kept):
            game.act(0, TAKE_A_ONE)
        last.wait_for_ply(2)
    assert urls and all(kept.id in url for url in urls)


def test_it_says_why_it_shows_no_game_and_waits_out_a_lost_connection(new_game, host):
    game = new_game(visibility="private")
    page = host(element(game))
    (table,) = tables(page)
    expect(table.banner).to_contain_text("needs a token")
    for unknown in ("..", "0" * len(game.id)):
        table.page.evaluate("(table, id) => void (table.game = id)", unknown)
        expect(table.banner).to_contain_text("It is not on this server")
    wait_until(lambda: len(heard(page, "error")) == 3)
    page.route("**/v1/games/**", lambda route: route.fulfill(status=500, headers={"Access-Control-Allow-Origin": "*"}))
    watch = game.request("POST", "/watch-token").json()["watch_token"]
    table.page.evaluate("(table, given) => void Object.assign(table, given)", {"game": game.id, "token": watch})
    expect(table.banner).to_contain_text("having trouble")
    page.unroute_all(behavior="ignoreErrors")
    with hurried(page):
        expect(table.action_bar).to_contain_text("left to play")
    expect(table.page.locator(".own")).to_have_count(0)
    assert [each["code"] for each in heard(page, "error")] == ["unauthorized", "not_found", "not_found", "offline"]


def test_behind_a_prefix_the_iframe_plays_and_posts_to_its_parent_and_the_element_follows(
    server, start, new_game, host
):
    url = start(Nginx, f"server {urlsplit(server.url).netloc};").url + "/projectl"
    game = new_game()
    link = f"{url}/embed/{game.id}#token={game.created['seat_tokens'][0]}"
    page = host(f'<iframe width="1000" height="680" src="{link}"></iframe>{element(game)}', url=url)
    framed, (table,) = GamePage(page.frame_locator("iframe")), tables(page)
    table.wait_for_ply(0)
    click(button(framed.page, "Take a new 1"))
    for each in (framed, table):
        each.wait_for_ply(1)
    wait_until(lambda: [each["event"]["action"]["take"] for each in heard(page, "event")] == ["1", "1"])
    assert {tuple(each["seats"]) for each in heard(page, "state")} == {(), (0,)}
    assert heard(page, "resize")[-1]["height"] > 500
    expect(table.page.get_by_role("link", name="Project L")).to_have_attribute("href", f"{url}/#/game/{game.id}")


def test_the_page_for_an_iframe_may_be_framed_and_is_otherwise_as_strict_as_the_client(server):
    client, embed = (requests.get(server.url + path).headers for path in ("/", "/embed/any"))
    assert embed["Content-Security-Policy"] == client["Content-Security-Policy"].replace("; frame-ancestors 'none'", "")
    assert "X-Frame-Options" not in embed
