"""Comments that are written in the browser: in files and pictures, in a fork, and after their game has gone."""

import json

import requests
from playwright.sync_api import expect

from projectl import pictures
from projectl.records import read_record
from tests.support.browser import DEAL, TAKE_A_ONE, ApiPlayer, GamePage, button, click, download, region, take

TYPED = """Seats: Ann, Bob
Deal: W11 W03 W22 W08 B13 B02 B17 B09
get 1 {Kept.}, get 1 {Removed.}, get 1 {Changed.}
get 1, get 1
"""


def comment_on(screen, ply, text):
    screen.page.get_by_role("slider").fill(str(ply))
    screen.wait_for_ply(ply)
    click(button(screen.page, "Comment"))
    screen.dialog.get_by_role("textbox").fill(text)
    click(button(screen.dialog, "Done"))


def stored(game_id, by_version):
    """Comments as the first release kept them."""
    entry = {"title": "", "byVersion": by_version, "id": game_id, "seen": 1}
    return {f"projectl.comments.{game_id}": json.dumps(entry)}


def test_a_private_games_comments_are_in_every_download_and_no_game_is_made(new_game, visit):
    game = new_game(deal=DEAL, visibility="private", undo="free")
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    undone = game.get()["version"]
    headers = {"Authorization": f"Bearer {game.created['seat_tokens'][0]}"}
    assert requests.post(f"{game.url}/v1/games/{game.id}/undo", json={}, headers=headers).ok
    game.act(0, take("W01"))
    link = game.link(0).replace("#/game", "#/replay")
    screen = GamePage(page := visit(link, stored(game.id, {undone - 1: "Stored.", undone: "Undone."})))
    screen.wait_for_ply(0)
    click(button(page, "Download"))
    assert read_record(download(page, "JSON")).comments == {1: "Stored."}
    page.keyboard.press("Escape")

    comment_on(screen, 2, "<b>Mine</b>")
    sent = []
    page.on("request", note := lambda request: sent.append(request))
    click(button(page, "Download"))
    expect(screen.dialog).to_contain_text("which is private too")
    saved = read_record(download(page, "Text"))
    assert saved.comments == {1: "Stored.", 2: "<b>Mine</b>"}
    assert b"&lt;b&gt;Mine&lt;/b&gt;</text>" in download(page, "SVG")
    assert download(page, "GIF") == pictures.gif(saved)
    page.remove_listener("request", note)
    posted = {each.url.partition("/v1/")[2].partition("?")[0] for each in sent if each.method != "GET"}
    assert posted == {"records/convert", "records/picture"}


def test_a_fork_has_the_comments_up_to_its_move_and_the_server_does_not(server, visit):
    game = requests.post(f"{server.url}/v1/records", TYPED, headers={"Content-Type": "text/plain"}).json()["game"]
    written = stored(game["id"], {4: "", 5: "Mine.", 7: "Too late."})
    screen = GamePage(page := visit(f"{server.url}/#/replay/{game['id']}?ply=4", written))
    click(button(page, "Play on from here"))
    expect(screen.dialog).to_contain_text("Your comments up to here are copied")
    # A game that waits has one event fewer before its moves.
    screen.dialog.get_by_role("combobox").last.select_option("open")
    click(button(screen.dialog, "Start"))
    page.wait_for_url("**/#/game/*")
    fork = page.url.rpartition("/")[2].partition("?")[0]
    page.goto(f"{server.url}/#/replay/{fork}")
    click(button(page, "Download"))
    assert read_record(download(page, "JSON")).comments == {1: "Kept.", 3: "Mine."}
    assert "Mine." not in requests.get(f"{server.url}/v1/games/{fork}/record").text


def test_comments_outlast_a_game_that_someone_else_deletes(new_game, visit):
    game = new_game()
    game.act(0, TAKE_A_ONE, TAKE_A_ONE)
    screen = GamePage(page := visit(f"{game.url}/#/replay/{game.id}"))
    comment_on(screen, 2, "<i>Mine</i>")
    page.wait_for_function("key => key in localStorage", arg=f"projectl.record.{game.id}")
    game.request("DELETE")
    expect(page.get_by_text("Move 2 <i>Mine</i>")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("This game has been deleted")
    assert read_record(download(page, "Download")).comments == {2: "<i>Mine</i>"}
    click(button(page, "Open a copy"))
    expect(page.get_by_role("tabpanel")).to_contain_text("<i>Mine</i>")

    gone = "0" * len(game.id)
    page = visit(f"{game.url}/#/replay/{gone}", stored(gone, {3: "Kept without a record."}))
    expect(page.get_by_text("Kept without a record.")).to_be_visible()
    expect(button(page, "Download")).to_have_count(0)


def test_the_copy_of_a_private_game_is_private_even_after_its_deletion(new_game, visit):
    game = new_game(visibility="private")
    game.act(0, TAKE_A_ONE)
    link = f"{game.url}/#/replay/{game.id}?watch={game.created['watch_token']}"
    screen = GamePage(page := visit(link))
    comment_on(screen, 1, "Between us")
    page.wait_for_function("key => key in localStorage", arg=f"projectl.record.{game.id}")

    def open_a_copy():
        expect(page.get_by_text("which is private too")).to_be_visible()
        with page.expect_response("**/v1/records?*") as imported:
            click(button(page, "Open a copy"))
        copy = imported.value.json()["game"]
        assert copy["visibility"] == "private"
        page.wait_for_url(f"**/replay/{copy['id']}*")
        expect(page.get_by_role("tabpanel")).to_contain_text("Between us")

    click(button(page, "Download"))
    open_a_copy()
    game.request("DELETE")
    page.goto(link)
    open_a_copy()


def test_a_browser_that_cannot_store_a_comment_says_so(new_game, visit):
    game = new_game()
    game.act(0, TAKE_A_ONE)
    screen = GamePage(page := visit(f"{game.url}/#/replay/{game.id}?ply=1"))
    click(button(page, "Comment"))
    page.evaluate("""() => {
        for (let size = 2 ** 22, key = 0; size >= 1; ) {
            try { localStorage[key++] = "x".repeat(size); } catch { size /= 2; }
        }
    }""")
    screen.dialog.get_by_role("textbox").fill("Mine.")
    expect(screen.dialog.get_by_role("alert")).to_contain_text("cannot store comments")


def test_deleting_or_forgetting_a_game_warns_of_its_comments(new_game, visit):
    game = new_game()
    game.act(0, TAKE_A_ONE)
    entry = {"id": game.id, "title": "left vs right", "seen": 1, "owner": game.created["owner_token"]}
    storage = stored(game.id, {3: "Mine."}) | {f"projectl.game.{game.id}": json.dumps(entry)}
    screen = GamePage(page := visit(game.url, storage))
    click(button(page, "Forget"))
    expect(screen.dialog).to_contain_text("Your comments on this game will be lost.")
    click(screen.dialog.get_by_role("link", name="open the replay"))
    click(button(page, "To the table"))
    click(button(page, "Delete"))
    expect(screen.dialog).to_contain_text("Your comments on this game will be lost.")
    click(button(screen.dialog, "Delete"))
    page.wait_for_url("**/#/")
    assert page.evaluate("key => key in localStorage", f"projectl.comments.{game.id}") is False


def test_a_player_finds_the_comments_on_a_deleted_game_and_chooses_their_fate_at_sign_out(server, new_game, visit):
    player = ApiPlayer(server.url, "annotator")
    game = new_game("rival", {"player": "annotator"}, creator=player)
    game.act(0, TAKE_A_ONE)
    screen = GamePage(page := visit(f"{game.url}/#/replay/{game.id}", player.storage))
    comment_on(screen, 1, "Worth keeping")
    page.wait_for_function("key => key in localStorage", arg=f"projectl.record.{game.id}")
    page.goto(game.link())
    screen.wait_for_ply(1)
    game.request("DELETE")
    expect(screen.banner.get_by_role("link", name="Your comments")).to_be_visible()
    row = region(page, "Your games").get_by_role("link").filter(has_text="Deleted")

    def sign_out(choice):
        page.goto(f"{server.url}/#/player/annotator")
        click(button(page, "Sign out"))
        click(button(screen.dialog, choice))
        expect(screen.notice).to_have_text("You are signed out.")

    sign_out("Sign out")
    click(row)
    expect(page.get_by_text("Move 1 Worth keeping")).to_be_visible()
    page.goto(player.link)
    expect(screen.notice).to_contain_text("You are signed in")
    sign_out("Sign out and remove them")
    assert "Worth keeping" not in page.evaluate("JSON.stringify(localStorage)")
    expect(row).to_have_count(0)


def test_comments_outlast_the_access_to_a_private_game(new_game, visit):
    game = new_game(visibility="private")
    page = visit(game.link(), stored(game.id, {3: "Still mine."}))
    expect(page.get_by_role("heading")).to_contain_text("no longer have access")
    expect(page.get_by_text("Still mine.")).to_be_visible()
