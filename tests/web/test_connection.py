"""Connections that are slow, scarce or failing, and a server that loses writes."""

import pytest
import redis
from playwright.sync_api import expect

from tests.support.browser import TAKE_A_ONE, GamePage, button, click, hurried, take
from tests.support.processes import wait_until

SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
}"""
# A notice goes away by itself, perhaps before a busy machine looks at it.
KEEP_NOTICES = """() => {
    const place = document.querySelector("#notices");
    window.notices = [];
    new MutationObserver(() => notices.push(place.textContent)).observe(place, {childList: true, subtree: true});
}"""
KEEP_WAITS = """() => {
    window.waits = [];
    const keep = () => waits.push(document.querySelector(".waiting")?.textContent);
    new MutationObserver(keep).observe(document.querySelector("#app"), {childList: true});
}"""


def lose_the_response(route):
    route.fetch()
    route.abort()


def test_a_watcher_is_told_when_offline_catches_up_and_holds_no_stream_while_hidden(new_game, visit):
    game = new_game()
    screen = GamePage(page := visit(game.link()))
    screen.wait_for_ply(0)
    game.act(0, TAKE_A_ONE)
    expect(screen.log).to_contain_text("took a new")
    page.context.set_offline(True)
    with hurried(page):
        expect(page.get_by_text("Offline")).to_be_visible()
    game.act(0, TAKE_A_ONE)
    with page.expect_response("**/stream*"):
        page.context.set_offline(False)
    screen.wait_for_ply(2)
    expect(page.get_by_text("Offline")).to_have_count(0)
    expect(screen.log.get_by_text("took a new")).to_have_count(2)
    with page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        page.evaluate(SET_HIDDEN, True)


def test_the_seat_and_its_moves_come_with_the_game_and_with_each_action(server, new_game, visit):
    game = new_game(visibility="private")
    game.act(0, TAKE_A_ONE, TAKE_A_ONE, TAKE_A_ONE)
    screen = GamePage(page := visit(server.url))
    url, asked = f"{server.url}/v1/games/{game.id}", []
    page.on("request", lambda request: request.url.startswith(url) and asked.append(request.url.removeprefix(url)))
    # The stream is held, so that no reading of the game races with the action's response.
    page.route("**/stream*", lambda route: None)
    with page.expect_request("**/stream*"):
        page.goto(game.link(1))
    expect(screen.action_bar).to_contain_text("Your turn: 3 actions left")
    assert [each.partition("?")[0] for each in asked] == ["", "/events", "/stream"]

    asked.clear()
    button(page, "Take a new 1").click()
    expect(screen.action_bar).to_contain_text("Your turn: 2 actions left")
    assert asked == ["/actions?include=legal_actions"]


def test_an_action_whose_response_is_lost_counts_once(new_game, visit):
    game = new_game()
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(0)
    page.route("**/actions*", lose_the_response, times=1)
    with page.expect_response("**/actions*") as repeated:
        button(page, "Take a new 1").click()
    screen.wait_for_ply(1)
    assert repeated.value.ok and game.get()["ply"] == 1


def test_a_join_whose_response_is_lost_gets_its_seat_even_after_a_reload(new_game, visit):
    game = new_game({"open": True}, "host", turn_seconds=3690)
    screen = GamePage(page := visit(game.invitation()))
    expect(screen.banner).to_contain_text("The clock gives 1 hour 1 minute 30 seconds a turn")
    page.route("**/join", lose_the_response)
    button(page, "Join the game").click()
    expect(screen.log).to_contain_text("The game began")
    page.reload()
    expect(screen.banner).to_contain_text("Taking your seat")
    page.unroute_all(behavior="ignoreErrors")
    with hurried(page):
        expect(screen.action_bar).to_contain_text("Your turn")


def test_a_slow_request_shows_progress_and_the_board_recovers_from_a_failed_one(new_game, visit):
    game = new_game()
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(2)
    # Only the moves of a second seat at this screen take a request of their own.
    with page.expect_response("**/stream*"):
        page.goto(game.link(1))
    held = []
    page.route("**/actions*", lambda route: held.append(route))
    page.route("**/legal-actions*", lambda route: route.fulfill(status=500, body="broken"))
    button(page, "Take a new 1").click()
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    held[0].continue_()
    screen.wait_for_ply(3)
    expect(screen.action_bar).to_contain_text("Your moves did not load")
    page.unroute_all(behavior="ignoreErrors")
    with hurried(page):
        expect(screen.action_bar).to_contain_text("right: 3 actions left")
    expect(page.get_by_text("Waiting for the server")).to_have_count(0)


def test_a_lost_connection_is_told_apart_from_a_slow_one_and_from_a_failing_server(new_game, visit):
    game = new_game()
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(0)
    held = []
    # The first attempt is cut off, and the second waits.
    page.route("**/actions*", lambda route: held.append(route))
    page.route("**/actions*", lambda route: route.abort(), times=1)
    page.evaluate(KEEP_WAITS)
    with page.expect_request("**/actions*"):
        click(button(page, "Take a new 1"))
    page.wait_for_function("() => waits.includes('No connection. Trying again…')")
    wait_until(lambda: page.title() and held)
    held[0].continue_()
    screen.wait_for_ply(1)

    page.route(f"**/games/{game.id}?*", lambda route: held.append(route))
    with hurried(page):
        game.act(0, TAKE_A_ONE)
        expect(page.get_by_text("Waiting for the server")).to_be_visible()
    expect(page.get_by_text("Offline")).to_have_count(0)
    held[-1].fulfill(status=500)
    expect(page.get_by_text("Server trouble")).to_be_visible()


@pytest.mark.parametrize(("undo", "ply"), [("free", 0), ("consent", 2)])
def test_a_move_on_its_way_is_dropped_after_an_undo_but_not_after_a_request_for_one(new_game, visit, undo, ply):
    game = new_game(undo=undo)
    game.act(0, take(game.get()["rows"]["white"][0]))
    screen = GamePage(page := visit(game.link(0)))
    screen.wait_for_ply(1)

    def undo_first(route):
        game.request("POST", "/undo", json={"seat": 1, "to_ply": 0})
        route.continue_()

    page.route("**/actions*", undo_first, times=1)
    with page.expect_response(lambda response: response.status == 412):
        click(button(page, "Take a new 1"))
    screen.wait_for_ply(ply)
    assert game.get()["ply"] == ply
    expect(screen.notice).to_contain_text(["The game changed just now"] if undo == "free" else [])


def test_seven_visible_windows_all_follow_the_game(new_game, visit):
    game = new_game()
    pages = [visit(game.link(0))]
    for _ in range(6):
        GamePage(pages[-1]).wait_for_ply(0)
        pages.append(pages[0].context.new_page())
        pages[-1].goto(game.link())
    button(pages[0], "Take a new 1").click()
    for page in pages:
        GamePage(page).wait_for_ply(1)


def test_the_page_recovers_when_the_server_loses_moves(server, new_game, visit):
    game = new_game()
    store = redis.Redis.from_url(server.embedded_url)
    replica = {key: store.dump(key) for key in store.scan_iter(f"*{game.id}*", count=1000)}
    streaming, polling = (GamePage(visit(game.link(0))) for _ in range(2))
    for screen in (streaming, polling):
        screen.wait_for_ply(0)
        screen.page.evaluate(KEEP_NOTICES)
    polling.page.evaluate(SET_HIDDEN, True)
    game.act(0, TAKE_A_ONE)
    with hurried(polling.page):
        for screen in (streaming, polling):
            screen.wait_for_ply(1)

    # As after a failover to a replica that lagged. The next move then reuses the lost one's version.
    with store.pipeline() as at_once:
        for key, value in replica.items():
            at_once.restore(key, 0, value, replace=True)
        at_once.execute()
    game.act(0, {"type": "upgrade", "give": "2", "take": "3L"})
    for screen in (streaming, polling):
        with hurried(screen.page):
            screen.page.wait_for_function(
                "() => notices.some((text) => text.includes('The server lost the latest moves'))"
            )
        expect(screen.piece("3L")).to_be_visible()
        expect(screen.log).not_to_contain_text("took a new")
    button(streaming.page, "Take a new 1").click()
    streaming.wait_for_ply(2)


def test_a_request_that_times_out_is_not_called_unreachable(server, visit):
    page = visit(f"{server.url}/#/leaderboard")
    page.route("**/v1/catalog", lambda route: None)
    text = page.evaluate("""async () => {
        const [{ background }, { errorText }] = await Promise.all(
            ["api/client", "ui/error-text"].map((name) => import(`./static/${name}.js`)),
        );
        return background.getCatalog({ timeoutSeconds: 0.01 }).catch(errorText);
    }""")
    assert text.startswith("The server did not answer in time.")
