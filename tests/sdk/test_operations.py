import itertools
import json
import pickle
import secrets
import subprocess
import sys
from typing import get_args

import pytest
import requests

from projectl_sdk import ApiError, Client, UnexpectedResponse, errors, models
from tests.support.processes import wait_until
from tests.support.proxy import Canned
from tests.support.retrying_client import BOTS, PEOPLE, SHORT, TAKE_A_PIECE


def test_models_and_plain_dicts_are_both_taken(client):
    table = client.create_game([models.SeatChoice(name="left"), {"name": "right"}], rules=models.RuleChanges(**SHORT))
    puzzle = table.game.rows["white"][0]
    acted = client.act(table.game.id, [models.Take(puzzle=puzzle), TAKE_A_PIECE], token=table.seat_tokens[0])
    assert [event.action.type for event in acted.events] == ["take", "upgrade"]
    assert (acted.game.players[0].puzzles[0].id, acted.game.rules.max_rounds) == (puzzle, 3)
    listed = client.get_legal_actions(table.game.id).actions
    assert models.Upgrade(take="1") in listed and all(action.type == action.to_dict()["type"] for action in listed)
    assert {type(action) for action in listed} <= set(get_args(models.Action))


@pytest.mark.parametrize("seats", [1, 2, 5])
def test_a_model_gives_back_all_that_the_server_sent(client, server, seats):
    game = client.create_game([{"bot": "greedy"}] * seats, rules={"max_rounds": 5}).game
    assert list(client.follow(game.id))[-1].type == "finished"
    for path, model in {
        f"games/{game.id}": client.get_game(game.id),
        f"games/{game.id}/replay/4": client.get_replay(game.id, 4),
        f"games/{game.id}/events": client.get_events(game.id),
        f"games/{game.id}/record": client.get_record(game.id),
        "catalog": client.get_catalog(),
    }.items():
        assert model.to_dict() == requests.get(f"{server.url}/v1/{path}").json()


def test_a_table_is_joined_undone_redone_resigned_and_deleted(client):
    table = client.create_game([{"name": "left"}, {"open": True}], visibility="private")
    game_id, left = table.game.id, client.with_token(table.seat_tokens[0])
    right = client.with_token(client.join_game(game_id, "right", token=table.invite_token).token)
    left.act(game_id, [{"type": "take_blind", "color": "white"}])
    assert left.undo(game_id).game.undo_request.waiting_for == [1]
    assert right.decline_undo(game_id).game.ply == 1
    left.undo(game_id, to_ply=0)
    assert right.accept_undo(game_id).game.ply == 0
    assert left.redo(game_id).game.ply == 1
    assert right.resign(game_id).game.result.winners == [0]
    with pytest.raises(errors.Unauthorized):
        client.get_game(game_id)
    assert len(list(client.follow(game_id, token=table.invite_token))) == left.get_game(game_id).version
    left.delete_game(game_id, token=table.owner_token)
    with pytest.raises(errors.NotFound):
        left.delete_game(game_id, token=table.owner_token)


def test_a_record_imports_and_a_fork_keeps_the_clock_unless_told_none(client):
    table = client.create_game(PEOPLE, turn_seconds=600)
    client.act(table.game.id, [TAKE_A_PIECE] * 2, token=table.seat_tokens[0])
    record = client.get_record(table.game.id)
    assert models.Record.from_dict(record.to_dict()) == record
    assert client.import_record(record).game.ply == client.import_record(record.to_dict()).game.ply == 2
    assert client.fork_game(table.game.id, ply=0).game.turn_seconds == 600
    assert client.fork_game(table.game.id, turn_seconds=None).game.turn_seconds is None


def test_versions_are_sent_only_when_asked_for(proxied, proxy):
    table = proxied.create_game(PEOPLE)
    left = proxied.with_token(table.seat_tokens[0])
    game = left.act(table.game.id, [TAKE_A_PIECE]).game
    assert not any("If-Match" in headers for _, _, headers in proxy.requests)
    with pytest.raises(errors.StaleVersion):
        left.act(game.id, [TAKE_A_PIECE], if_match=table.game.version)
    assert left.get_game(game.id, if_none_match=game.version) is None
    assert left.act(game.id, [TAKE_A_PIECE], if_match=game.version).game.ply == 2


def test_a_refusal_is_an_exception_of_its_code(client):
    table = client.create_game(PEOPLE)
    with pytest.raises(errors.PuzzleNotAvailable) as refusal:
        client.act(table.game.id, [TAKE_A_PIECE, {"type": "take", "puzzle": "none"}], token=table.seat_tokens[0])
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.status, error.code, error.action_index) == (422, "puzzle_not_available", 1)
    assert error.detail and error.detail in str(error)
    with pytest.raises(errors.InvalidRequest) as refusal:
        client.create_game(PEOPLE, preset="none")
    assert list(refusal.value.errors) == ["preset"]


def test_a_key_of_ones_own_gives_the_first_answer_again(client):
    key = secrets.token_hex(16)
    assert client.create_game(PEOPLE, idempotency_key=key) == client.create_game(PEOPLE, idempotency_key=key)


def test_a_newer_servers_additions_are_tolerated(client, proxied, proxy):
    def from_the_future(fields):
        renamed = {name: "new" for name in ("type", "phase", "mode", "piece") if name in fields}
        return fields if fields.get("type") == "take" else fields | renamed

    def with_a_new_field(fields):
        return fields | {"new": [{}]} if {"version", "type", "seat"} & set(fields) else fields

    table = client.create_game(PEOPLE)
    proxy.rewrite = lambda body: json.dumps(
        json.loads(body, object_hook=lambda fields: with_a_new_field(from_the_future(fields)))
    ).encode()
    acted = proxied.act(table.game.id, [TAKE_A_PIECE] * 3, token=table.seat_tokens[0])
    event = acted.events[-1]
    assert acted.game.phase == event.type == event.action.type == event.effects[0].type == "new"
    assert (type(event), type(event.effects[0])) == (models.UnknownEvent, models.UnknownEffect)
    included = proxied.get_game(table.game.id, include="legal_actions").legal_actions
    assert included == proxied.get_legal_actions(table.game.id)
    assert [action.type for action in included.actions] == ["take"] * 8
    proxy.fail(Canned(409, b'{"code": "new", "detail": "Wait."}'))
    with pytest.raises(ApiError) as refusal:
        proxied.get_catalog()
    assert (type(refusal.value), refusal.value.code) == (ApiError, "new")


def test_another_kind_of_server_is_named_as_the_cause(proxied, proxy):
    proxy.fail(Canned(200), Canned(404), Canned(301, headers=[("Location", "/elsewhere")]))
    with pytest.raises(UnexpectedResponse, match="Check the server's URL"):
        proxied.get_catalog()
    with pytest.raises(ApiError, match="did not come from a Project L server"):
        proxied.get_catalog()
    with pytest.raises(ApiError, match="/elsewhere"):
        proxied.create_game(PEOPLE)


def test_an_id_cannot_name_another_route(client):
    game_id = client.create_game(PEOPLE).game.id
    for wrong in ("../catalog", f"{game_id}?", f"{game_id}#", "é \n\ud800"):
        with pytest.raises(errors.NotFound):
            client.get_game(wrong)
    for wrong in ("", ".", ".."):
        with pytest.raises(ValueError, match="no id"):
            client.get_game(wrong)


def test_a_token_may_end_in_a_newline_and_a_bad_one_is_not_shown(client):
    table = client.create_game(PEOPLE)
    assert client.act(table.game.id, [TAKE_A_PIECE], token=f"{table.seat_tokens[0]}\r\n").game.ply == 1
    with pytest.raises(ValueError, match=r"^The value for the Authorization header must be printable ASCII\.$"):
        client.get_game(table.game.id, token="sec\nret")


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "", "http://", "http://127.0.0.1:8000/#game"])
def test_a_bad_url_is_refused_at_once(connect, url):
    with pytest.raises(ValueError, match="must look like"):
        connect(url)


def test_listings_page_by_themselves(client):
    made = {client.create_game(PEOPLE, visibility="public").game.id for _ in range(5)}
    listed = [game.id for game in client.iter_games(status="active", limit=2)]
    assert made <= set(listed) and len(listed) == len(set(listed))


def test_the_stream_and_the_plain_routes_are_read(client):
    game_id = client.create_game(BOTS, rules=SHORT).game.id
    events = list(client.stream_events(game_id))
    assert events == client.get_events(game_id).events and events[-1].type == "finished"
    assert list(client.stream_events(game_id, last_event_id=3)) == events[3:]
    assert list(client.stream_events(game_id, after=len(events))) == []
    assert client.get_health().status == client.get_readiness().status == "ok"
    assert "# TYPE" in client.get_metrics()


def test_a_login_in_the_url_or_in_netrc_never_replaces_a_token(connect, proxy, tmp_path, monkeypatch):
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login other password word\n")
    monkeypatch.setenv("NETRC", str(tmp_path / ".netrc"))
    for login, without_a_token in (("us%40er:pw@", "Basic dXNAZXI6cHc="), ("", None)):
        client = connect(proxy.url.replace("//", f"//{login}"))
        proxy.fail()
        table = client.create_game(PEOPLE)
        assert client.act(table.game.id, [TAKE_A_PIECE], token=table.seat_tokens[0]).game.ply == 1
        sent = [headers["Authorization"] for _, _, headers in proxy.requests]
        assert sent == [without_a_token, f"Bearer {table.seat_tokens[0]}"]


def test_pictures_are_bytes_and_a_text_record_imports(client):
    table = client.create_game([{"name": "Zoë 大"}, {"name": "right"}])
    game_id = client.act(table.game.id, [TAKE_A_PIECE] * 2, token=table.seat_tokens[0]).game.id
    assert b"<svg" in client.get_picture(game_id)
    assert client.get_picture(game_id, format="png", ply=1).startswith(b"\x89PNG")
    imported = client.import_record(client.get_record(game_id, format="text")).game
    assert (imported.ply, imported.players[0].name) == (2, "Zoë 大")
    assert client.get_record(game_id, details=True).tags["game"] == game_id
    record = client.get_record(game_id)
    text = client.convert_record(record, format="text")
    assert client.convert_record(text) == record and b">Move 1<" in client.draw_record(text, ply=1)


def test_a_creator_gets_a_games_tokens_again(client):
    ann = client.with_token(client.create_player(name=f"creator {secrets.token_hex(4)}").token)
    game_id = ann.create_game([{"name": "guest"}]).game.id
    assert client.resign(game_id, token=ann.get_game_tokens(game_id).seat_tokens[0]).game.status == "finished"


def test_a_seat_is_left_a_game_watched_and_a_rematch_played(client):
    table = client.create_game([{"name": "first"}, {"open": True}], visibility="private")
    game_id = table.game.id
    assert client.leave_game(game_id, token=table.seat_tokens[0]).events[0].name == "first"
    left = client.with_token(client.join_game(game_id, "left", token=table.invite_token).token)
    second = client.join_game(game_id, "second", token=table.invite_token)
    assert client.get_game(game_id, token=left.get_watch_token(game_id).watch_token) == second.game
    left.resign(game_id)
    offer = left.rematch(game_id).game.id
    assert client.decline_rematch(game_id, offer=offer, token=second.token).deleted
    offered = left.rematch(game_id)
    assert (offered.seat, client.rematch(game_id, token=second.token).game.status) == (1, "active")
    stream = left.stream_events(offered.game.id, token=offered.token)
    assert next(stream).type == "created"
    client.delete_game(offered.game.id, token=table.owner_token)
    assert isinstance(list(stream)[-1], models.DeletedEvent)


def test_a_player_is_invited_and_follows_its_feed(client):
    ann, bob = (client.create_player(f"{name} #{secrets.token_hex(4)}?") for name in ("änn", "bob"))
    me = client.with_token(bob.token)
    seats = [{"player": ann.player.name}, {"player": bob.player.name}]
    declined = client.create_game(seats, token=ann.token).game
    me.decline_invitation(declined.id)
    wait_until(lambda: me.get_my_events().version == 2)
    feed = me.follow_feed()
    assert next(feed).type == "reset" and client.get_player(bob.player.name).online
    game = client.create_game(seats[::-1], token=ann.token).game
    me.join_game(game.id)
    news = [(event.type, event.game_id) for event in itertools.islice(feed, 3)]
    assert news == [("invited", game.id), ("started", game.id), ("your_turn", game.id)]
    events = me.get_my_events().events
    assert isinstance(events[0], models.InvitedFeedEvent) and events[0].game_id == declined.id
    for reader in (me.stream_my_events(), me.follow_feed(after=0)):
        assert list(itertools.islice(reader, len(events))) == events
    assert [type(event) for event in me.stream_my_events(after=1000)] == [models.ResetEvent]
    assert next(me.follow_feed(after=1000)).type == "reset"
    assert [each.id for each in me.iter_my_games(to_act=True)] == [game.id]
    assert "greedy" in [player.name for player in client.iter_leaderboard(limit=2)]
    spare = me.create_token(name="phone")
    me.delete_token(spare.id)
    assert len(me.get_my_tokens().tokens) == 1


@pytest.mark.slow
def test_a_hint_can_be_posted_and_a_review_is_read(other, server):
    if not other.get_catalog().analysis:
        pytest.skip("The extra sim is not installed.")
    table = other.create_game(PEOPLE, hints=True)
    left = Client(server.url, token=table.seat_tokens[0], timeout=200, retry_seconds=200)  # It may have to compile.
    best = left.get_hint(table.game.id)[0]
    assert left.act(table.game.id, best.actions).game.ply == len(best.actions)
    left.resign(table.game.id)
    left.request_analysis(table.game.id)
    wait_until(lambda: left.get_analysis(table.game.id, wait=5).status == "finished", seconds=200)
    assert left.get_analysis(table.game.id).turns[0].best


def test_without_httpx_only_the_async_client_is_refused_and_with_advice():
    script = """
import sys
sys.modules["httpx"] = None
from projectl_sdk import AsyncClient, Client
Client("http://127.0.0.1:8000")
AsyncClient("http://127.0.0.1:8000")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("ImportError: AsyncClient needs httpx. Install the extra `async`")
