"""Every route of a private game or a player, with every kind of token, before and after revocation, as one table."""

import re
import secrets
from collections import defaultdict
from itertools import chain
from types import SimpleNamespace

import pytest

from projectl.services.tokens import derive_token, hash_token
from tests.support.api import DOCUMENT, TAKE_A_1, Api, Table, body_of, code_of
from tests.support.games import long_record
from tests.support.oauth import App
from tests.support.players import Person

GAME_TOKENS = {"owner", "invite", "watch", "guest_seat"}
IN_THE_GAME = {"creator", "seated", "invited"}
PLAYERS = IN_THE_GAME | {"stranger"}
READERS = GAME_TOKENS | IN_THE_GAME
# The league is private. The creator has made it, and the seated player has entered it and has a seek.
LEAGUE_READERS = {"league_owner", "league_invite", "creator", "seated"}
EVERYONE = READERS | PLAYERS | LEAGUE_READERS | {"none", "made_up", "other_game", "tournament", "forged_player"}

# For each operation: its body, and who gets past authorization. Seat 0 is a guest's, and seat 1 a player's.
AS_PLAYER = {"seat": 1}
ALLOWED = {
    **dict.fromkeys(["get_game", "get_legal_actions", "get_events", "stream_events", "get_replay"], (None, READERS)),
    **dict.fromkeys(["get_record", "get_picture", "get_analysis", "get_text"], (None, READERS)),
    **dict.fromkeys(["fork_game", "get_watch_token", "request_analysis", "explore"], ({}, READERS)),
    **dict.fromkeys(["resign", "leave_game"], (AS_PLAYER, {"seated", "owner", "creator"})),
    **dict.fromkeys(["undo", "accept_undo", "decline_undo", "redo", "rematch"], (AS_PLAYER, {"seated"})),
    "decline_rematch": (AS_PLAYER | {"offer": "0" * 32}, {"seated"}),
    "act": (AS_PLAYER | {"actions": [TAKE_A_1]}, {"seated"}),
    "get_hint": (None, {"seated"}),
    "get_game_tokens": ({}, {"creator"}),
    "delete_game": (None, {"owner", "creator"}),
    "join_game": ({"name": "x"}, {"invite"} | IN_THE_GAME),
    "decline_invitation": ({}, READERS),
    "create_game": ({"seats": [{"player": "greedy"}, {}]}, PLAYERS),
    **dict.fromkeys(["get_me", "get_my_tokens", "list_my_games", "get_my_events", "stream_my_events"], (None, PLAYERS)),
    **dict.fromkeys(["delete_token", "delete_me", "get_my_records"], (None, PLAYERS)),
    "create_token": ({}, PLAYERS),
    **dict.fromkeys(["list_my_blocks", "block_player", "unblock_player"], (None, PLAYERS)),
    **dict.fromkeys(["import_record", "convert_record", "draw_record"], ({}, EVERYONE - {"forged_player"})),
    "create_tournament": ({"bots": [{"name": "a"}, "random"]}, EVERYONE - {"forged_player"}),
    "cancel_tournament": (None, {"tournament"}),
    "get_pending_games": (None, set()),
    "create_seek": ({"players": 6, "rating_range": [0, 1]}, PLAYERS),
    "get_seek": (None, EVERYONE - {"forged_player"}),
    "accept_seek": ({}, PLAYERS - {"seated"}),
    "delete_seek": (None, {"seated"}),
    "create_league": ({"name": "x", "visibility": "unlisted"}, EVERYONE - {"forged_player"}),
    **dict.fromkeys(
        ["get_league", "get_league_history", "list_league_games", "get_league_records"], (None, LEAGUE_READERS)
    ),
    "cancel_league": (None, {"league_owner", "creator"}),
    "get_league_tokens": ({}, {"creator"}),
    "enter_league": ({}, {"creator", "seated"}),
    "leave_league": (None, {"league_owner", "creator", "seated"}),
}
# Written out, so that a wrong declaration cannot vouch for itself. Every other operation needs `play`.
SCOPES = {
    "get_me": None,
    **dict.fromkeys(["explore", "get_my_records", "convert_record", "draw_record"], "read"),
    **dict.fromkeys(["delete_me", "get_my_tokens", "create_token", "delete_token"], "account"),
    **dict.fromkeys(["list_my_blocks", "block_player", "unblock_player"], "account"),
    **dict.fromkeys(
        ["get_game", "get_legal_actions", "get_events", "stream_events", "get_replay", "get_record"], "read"
    ),
    **dict.fromkeys(["get_picture", "get_analysis", "request_analysis", "get_watch_token", "get_seek"], "read"),
    **dict.fromkeys(["list_my_games", "get_my_events", "stream_my_events", "get_text"], "read"),
    **dict.fromkeys(["get_league", "get_league_history", "list_league_games", "get_league_records"], "read"),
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
    people = {name: Person(api, name) for name in sorted(PLAYERS)}
    league = body_of(
        api.post("/v1/leagues", {"name": "x", "players": 6, "visibility": "private"}, people["creator"].token), 201
    )
    seated = people["seated"]
    body_of(
        api.post(
            f"/v1/leagues/{league['league']['id']}/entries", {"invite_token": league["invite_token"]}, seated.token
        ),
        201,
    )
    seek = body_of(api.post("/v1/seeks", {"players": 6, "turn_seconds": 77}, seated.token), 201)
    ids = {"tournament_id": tournament["tournament"]["id"], "league_id": league["league"]["id"], "seek_id": seek["id"]}
    tokens = {
        "other_game": api.create().owner,
        "tournament": tournament["owner_token"],
        "league_owner": league["owner_token"],
        "league_invite": league["invite_token"],
    }
    return api, people, ids | {"name": seated.name}, tokens


def set_table(api, people, _, other_tokens):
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
        **other_tokens,
        "forged_player": people["seated"].token[:-32] + people["stranger"].token[-32:],
    }


def url_of(name, table, ids):
    values = {"game_id": table.id, **ids, "ply": 0, "token_id": "0" * 16}
    return OPERATIONS[name][1].format(**values) + "?seat=1" * (name == "get_hint")


def test_the_table_has_every_operation_that_reads_a_token():
    assert ALLOWED.keys() == OPERATIONS.keys()


@pytest.mark.parametrize(
    "name", sorted(ALLOWED.keys() & OPERATIONS.keys(), key=lambda name: (name == "delete_me", name))
)
def test_who_may(cast, name):
    api, (method, path), (body, allowed) = cast[0], OPERATIONS[name], ALLOWED[name]
    (table, tokens), passed = set_table(*cast), set()
    for kind in sorted(EVERYONE):
        with api.request(method, url_of(name, table, cast[2]), tokens[kind], json=body, stream=True) as response:
            assert response.status_code < 500 or response.json()["code"] == "not_installed"
            passed |= set() if response.status_code in (401, 403) else {kind}
        if response.ok and method != "GET" and "game_id" in path:
            api.request("DELETE", table.path, table.owner)
            table, tokens = set_table(*cast)
    assert passed == allowed


@pytest.fixture(scope="module")
def scoped(server):
    """Tokens with few scopes, and those that they have obtained, each with the scopes that it should have."""
    api = Api(server.url)
    ann = Person(api, "ann")
    read, play, account = (
        body_of(api.post("/v1/me/tokens", {"scopes": [scope]}, ann.token), 201)["token"]
        for scope in ("read", "play", "account")
    )
    table = Table(api, api.post("/v1/games", {"seats": [{}, {"player": ann.name}], "visibility": "private"}, play))
    watch = body_of(api.post(f"{table.path}/watch-token", {}, read))["watch_token"]
    child = body_of(api.post("/v1/me/tokens", {}, account), 201)["token"]
    playing = dict.fromkeys(
        [play, table.owner, table.tokens[0], App(api).sign_in(ann.token)], frozenset({"read", "play"})
    )
    return api, table, {read: {"read"}, watch: {"read"}, account: {"account"}, child: {"account"}, **playing}


@pytest.mark.parametrize("name", sorted(ALLOWED.keys() & OPERATIONS.keys()))
def test_a_token_and_what_it_has_obtained_keep_to_its_scopes(cast, scoped, name):
    (api, table, tokens), (method, path), needed = scoped, OPERATIONS[name], SCOPES.get(name, "play")
    assert DOCUMENT["paths"][path][method.lower()]["security"][-1] == {"token": [needed] if needed else []}
    for token, scopes in tokens.items():
        is_enough = needed is None or needed in scopes
        if is_enough and method == "DELETE":  # The other table shows who may, and these tokens are still needed.
            continue
        with api.request(method, url_of(name, table, cast[2]), token, json=ALLOWED[name][0], stream=True) as response:
            assert (response.status_code == 403 and code_of(response)[1] == "insufficient_scope") != is_enough


def test_no_token_makes_one_with_more_rights(scoped):
    api, _, tokens = scoped
    account = next(token for token, scopes in tokens.items() if "account" in scopes)
    assert code_of(api.post("/v1/me/tokens", {"scopes": ["account", "read"]}, account)) == (403, "insufficient_scope")
    for body in ({"scopes": []}, {"scopes": ["admin"]}, {"scopes": "read"}, {"expires_in": 0}):
        assert code_of(api.post("/v1/me/tokens", body, account)) == (422, "invalid_request")


def tokens_in(answer):
    found = [value for name, value in answer.items() if name.endswith("token")]
    return found + [token for token in answer.get("seat_tokens") or answer.get("entrant_tokens", []) if token]


NOT_OF_GAMES = ("create_tournament", "create_league", "get_league_tokens")


@pytest.fixture(scope="module")
def revoked(server):
    """By operation, the tokens that a lost device has obtained, itself or in steps. Each comes with a private game."""
    api = Api(server.url)
    ann, bob = Person(api, "ann"), Person(api, "bob")
    device = ann.new_token()
    lost, obtained = device["token"], defaultdict(list)
    league_id = body_of(api.post("/v1/leagues", {"name": "x", "visibility": "private"}, lost), 201)["league"]["id"]

    def obtain(name, table, token, /, **body):
        path = OPERATIONS[name][1].format(game_id=table and table.id, league_id=league_id)
        response = api.post(path, body, token, key=secrets.token_hex(8))
        assert response.ok, response.text
        answer = response.json()
        opens = SimpleNamespace(id=answer["game"]["id"]) if "game" in answer else table
        obtained[name] += [(opens, each) for each in tokens_in(answer)]
        return opens, tokens_in(answer)

    mine, own = obtain("create_game", None, lost, seats=[{}, {"player": ann.name}], visibility="private")
    obtain("fork_game", mine, lost)
    obtain("import_record", None, lost, **long_record(2))
    theirs = bob.challenge(ann, visibility="private")
    obtain("create_tournament", theirs, lost, bots=[{"name": "a"}, "random"])
    obtain("create_league", theirs, lost, name="x", visibility="private")
    obtain("get_league_tokens", theirs, lost)
    own += obtain("get_game_tokens", mine, lost)[1]
    _, (child,) = obtain("create_token", mine, lost)
    obtain("create_token", mine, child)
    _, (seat,) = obtain("join_game", theirs, child)
    for table, token in [(theirs, lost), (theirs, seat), *((mine, token) for token in own)]:
        obtain("get_watch_token", table, token)
    for table, token in ((theirs, seat), (mine, lost)):
        body_of(api.post(f"/v1/games/{table.id}/resign", {}, token))
        obtain("rematch", table, token)
    obtained["create_token"].append((mine, lost))
    for table, token in chain(*(tokens for name, tokens in obtained.items() if name not in NOT_OF_GAMES)):
        body_of(api.get(f"/v1/games/{table.id}", token))
    assert ann.revoke(device).status_code == 204
    return api, obtained


def test_the_revoked_device_has_used_every_operation_that_gives_a_token_to_a_token(revoked):
    def gives_token(method, path):
        shapes = re.findall(r"schemas/(\w+)", str(DOCUMENT["paths"][path][method.lower()]["responses"]))
        fields = (DOCUMENT["components"]["schemas"][shape].get("properties", ()) for shape in shapes)
        return any(field.endswith(("token", "_tokens")) for field in chain(*fields))

    assert revoked[1].keys() == {name for name, route in OPERATIONS.items() if gives_token(*route)}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(ALLOWED.keys() & OPERATIONS.keys()))
def test_nobody_may_after_revocation(cast, revoked, name):
    api, obtained = revoked
    for table, token in chain(*obtained.values()):
        with api.request(
            OPERATIONS[name][0], url_of(name, table, cast[2]), token, json=ALLOWED[name][0], stream=True
        ) as response:
            assert code_of(response) == (401, "unauthorized") and "issued" not in response.text


def test_a_token_that_was_obtained_does_not_work_without_its_ending_or_with_another(revoked):
    api, obtained = revoked
    alive = Person(api, "eve").create([{}, {}]).owner
    for table, token in chain(
        *(tokens for name, tokens in obtained.items() if name not in ("create_token", "import_record"))
    ):
        for forged in (token[:35], token[:35] + alive[35:], derive_token(hash_token(token), "watch")):
            assert api.get(f"/v1/games/{table.id}", forged).status_code == 401


def test_the_owner_cannot_resign_or_act_for_a_player_in_a_running_game(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    table = ann.challenge(bob)
    bob.send(table, "join")
    for token in (table.owner, ann.token):
        assert api.post(f"{table.path}/resign", {"seat": 1}, token).status_code == 403
    assert api.post(f"{table.path}/actions", {"seat": 0, "actions": [TAKE_A_1]}, table.owner).status_code == 403
