"""Every route of a private game or a player, with every kind of token, as one table."""

import re

import pytest

from tests.support.api import DOCUMENT, TAKE_A_1, Api, body_of
from tests.support.players import Person

GAME_TOKENS = {"owner", "invite", "watch", "guest_seat"}
IN_THE_GAME = {"creator", "seated", "invited"}
PLAYERS = IN_THE_GAME | {"stranger"}
READERS = GAME_TOKENS | IN_THE_GAME
EVERYONE = READERS | PLAYERS | {"none", "made_up", "other_game", "tournament", "forged_player"}

# For each operation: its body, and who gets past authorization. Seat 0 is a guest's, and seat 1 a player's.
AS_PLAYER = {"seat": 1}
ALLOWED = {
    **dict.fromkeys(["get_game", "get_legal_actions", "get_events", "stream_events", "get_replay"], (None, READERS)),
    **dict.fromkeys(["get_record", "get_picture", "get_analysis"], (None, READERS)),
    **dict.fromkeys(["fork_game", "get_watch_token", "request_analysis"], ({}, READERS)),
    **dict.fromkeys(["resign", "leave_game"], (AS_PLAYER, {"seated", "owner", "creator"})),
    **dict.fromkeys(["undo", "accept_undo", "decline_undo", "redo", "rematch"], (AS_PLAYER, {"seated"})),
    "act": (AS_PLAYER | {"actions": [TAKE_A_1]}, {"seated"}),
    "get_hint": (None, {"seated"}),
    "delete_game": (None, {"owner", "creator"}),
    "join_game": ({"name": "x"}, {"invite"} | IN_THE_GAME),
    "decline_invitation": ({}, READERS),
    "create_game": ({"seats": [{"player": "greedy"}, {}]}, PLAYERS),
    **dict.fromkeys(["get_me", "get_my_tokens", "list_my_games", "get_my_events", "stream_my_events"], (None, PLAYERS)),
    **dict.fromkeys(["delete_token", "delete_me"], (None, PLAYERS)),
    "create_token": ({}, PLAYERS),
    "cancel_tournament": (None, {"tournament"}),
    "get_pending_games": (None, set()),
}
OPERATIONS = {
    operation["operationId"]: (method.upper(), path)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
    if operation["security"]
}


@pytest.fixture(scope="module")
def cast(server):
    api = Api(server.url)
    tournament = body_of(api.post("/v1/tournaments", {"bots": [{"name": "a"}, "random"], "games": 2}), 202)
    return api, {name: Person(api, name) for name in sorted(PLAYERS)}, tournament, api.create().owner


def set_table(api, people, tournament, other_game):
    seats = [{}, {"player": people["seated"].name}, {"player": people["invited"].name}, {"open": True}]
    table = people["creator"].create(seats, visibility="private", hints=True)
    body_of(people["seated"].send(table, "join"))
    return table, {
        **{name: person.token for name, person in people.items()},
        "owner": table.owner,
        "invite": table.invite,
        "watch": table.created["watch_token"],
        "guest_seat": table.created["seat_tokens"][0],
        "none": None,
        "made_up": "pl_" + "x" * 32,
        "other_game": other_game,
        "tournament": tournament["owner_token"],
        "forged_player": people["seated"].token[:-32] + people["stranger"].token[-32:],
    }


def test_the_table_has_every_operation_that_reads_a_token():
    assert ALLOWED.keys() == OPERATIONS.keys()


@pytest.mark.parametrize(
    "name", sorted(ALLOWED.keys() & OPERATIONS.keys(), key=lambda name: (name == "delete_me", name))
)
def test_who_may(cast, name):
    api, (method, path), (body, allowed) = cast[0], OPERATIONS[name], ALLOWED[name]
    (table, tokens), passed = set_table(*cast), set()
    for kind in sorted(EVERYONE):
        values = {"game_id": table.id, "tournament_id": cast[2]["tournament"]["id"], "ply": 0, "token_id": "0" * 16}
        url = re.sub(r"{(\w+)}", lambda found, values=values: str(values[found[1]]), path) + "?seat=1" * (
            name == "get_hint"
        )
        with api.request(method, url, tokens[kind], json=body, stream=True) as response:
            assert response.status_code < 500 or response.json()["code"] == "not_installed"
            passed |= set() if response.status_code in (401, 403) else {kind}
        if response.ok and method != "GET" and "game_id" in path:
            api.request("DELETE", table.path, table.owner)
            table, tokens = set_table(*cast)
    assert passed == allowed


def test_the_owner_cannot_resign_or_act_for_a_player_in_a_running_game(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    table = ann.challenge(bob)
    bob.send(table, "join")
    for token in (table.owner, ann.token):
        assert api.post(f"{table.path}/resign", {"seat": 1}, token).status_code == 403
    assert api.post(f"{table.path}/actions", {"seat": 0, "actions": [TAKE_A_1]}, table.owner).status_code == 403
