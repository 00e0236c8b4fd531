import secrets

import pytest

from projectl.bots.catalog import BOT_INFO
from projectl.domain import limits
from tests.support.api import TAKE_A_1, Table, body_of, code_of, read_stream
from tests.support.players import Person


@pytest.fixture
def ann(api):
    return Person(api, "ann")


@pytest.fixture
def bob(api):
    return Person(api, "bob")


def test_a_name_is_unique_in_any_case_or_form(api):
    suffix = secrets.token_hex(4)
    created = body_of(api.post("/v1/players", {"name": f"Zoë ß {suffix}"}), 201)
    for twin in (f"ZOE\u0308 SS {suffix}", f"\uff5aoë  ß\u200b {suffix}", "Greedy", "CHAMPION"):
        assert code_of(api.post("/v1/players", {"name": twin})) == (409, "name_taken")
    assert (
        body_of(api.get(f"/v1/players/zoë ss {suffix}"))
        == created["player"]
        == body_of(api.get("/v1/me", created["token"]))
    )
    assert (created["player"]["rating"], created["player"]["rated_games"], created["player"]["online"]) == (
        1500,
        0,
        False,
    )
    assert code_of(api.get("/v1/players/nobody-has-this-name")) == (404, "not_found")


@pytest.mark.parametrize("name", ["", " ann", "a/b", "..", "\u200b", "\u0430nn", "a\nb", "a\u202eb", "x" * 65, 7])
def test_a_name_that_could_mislead_is_refused(api, name):
    assert "name" in api.post("/v1/players", {"name": name}).json()["errors"]


def test_creating_a_player_or_a_token_is_idempotent(api):
    body, key = {"name": f"<b>{secrets.token_hex(4)}"}, secrets.token_hex(16)
    first = body_of(api.post("/v1/players", body, key=key), 201)
    assert body_of(api.post("/v1/players", body, key=key), 201) == first
    assert code_of(api.post("/v1/players", {"name": "another"}, key=key)) == (422, "idempotency_key_reused")
    made = [body_of(api.post("/v1/me/tokens", {"name": "phone"}, first["token"], key=key), 201) for _ in range(2)]
    assert made[0] == made[1] and len(body_of(api.get("/v1/me/tokens", first["token"]))["tokens"]) == 2


def test_a_revoked_token_is_dead_at_once_and_its_stream_ends(api, ann):
    phone = body_of(api.post("/v1/me/tokens", {"name": "phone"}, ann.token), 201)
    assert body_of(api.get("/v1/me", phone["token"]))["name"] == ann.name
    stream = api.request("GET", "/v1/me/stream", phone["token"], stream=True)
    assert api.request("DELETE", f"/v1/me/tokens/{phone['id']}", ann.token).status_code == 204
    assert code_of(api.get("/v1/me", phone["token"])) == (401, "unauthorized") and list(read_stream(stream)) == []
    assert code_of(api.request("DELETE", f"/v1/me/tokens/{phone['id']}", ann.token)) == (404, "not_found")
    for _ in range(limits.TOKENS_PER_PLAYER - 1):
        body_of(api.post("/v1/me/tokens", {}, ann.token), 201)
    assert code_of(api.post("/v1/me/tokens", {}, ann.token)) == (409, "limit_reached")


def test_a_challenge_from_the_invitation_to_the_rematch(api, ann, bob):
    table = ann.challenge(bob, visibility="private")
    assert table.created["seat_tokens"] == [None, None]
    seats = [(each["name"], each["player"], each["open"], each["reserved"]) for each in table.read()["players"]]
    assert seats == [(ann.name, ann.name, False, False), (None, bob.name, True, True)]
    assert bob.games(status="waiting") == [table.id] and bob.games(to_act="true") == []
    assert code_of(api.post(f"{table.path}/join", {"name": bob.name}, table.invite)) == (409, "seat_taken")
    assert body_of(bob.send(table, "join"))["seat"] == 1
    assert (ann.games(to_act="true"), bob.games(to_act="true"), bob.games(to_act="false")) == (
        [table.id],
        [],
        [table.id],
    )
    table.end_turn(0)
    body_of(table.send("undo", 0, to_ply=2))
    table.play(0, {"type": "take_blind", "color": "white"})
    body_of(table.send("undo", 0), 202)
    table.send("resign", 1)
    rematch = body_of(table.send("rematch", 0))["game"]
    assert ann.feed() == ["started", "your_turn", "your_turn", "finished"]
    assert bob.feed() == [
        "invited",
        "started",
        "your_turn",
        "your_turn",
        "undo_requested",
        "finished",
        "invited",
        "rematch_offered",
    ]
    assert body_of(api.post(f"/v1/games/{rematch['id']}/join", {}, bob.token))["game"]["to_act"] == [0]
    assert bob.games(opponent=ann.name) == [rematch["id"], table.id] and bob.games(status="finished") == [table.id]
    assert bob.games(opponent="greedy") == [] and body_of(api.get(f"/v1/players/{bob.name}/games"))["games"] == []
    api.request("DELETE", table.path, ann.token)
    assert bob.feed()[-1] == "deleted" and bob.games() == [rematch["id"]]


def test_a_declined_seat_is_open_to_others(api, ann, bob):
    table = ann.challenge(bob)
    assert code_of(ann.send(table, "decline")) == (409, "no_invitation")
    assert body_of(bob.send(table, "decline"))["game"]["players"][1]["player"] is None
    assert (ann.feed(), bob.feed(), bob.games()) == (["declined"], ["invited", "declined"], [])
    assert code_of(bob.send(table, "join")) == (403, "forbidden")
    assert code_of(ann.send(table, "join")) == (409, "seat_taken")
    assert body_of(bob.send(table, "join", invite_token=table.invite))["game"]["status"] == "active"
    assert bob.games(status="active") == [table.id]


def test_an_undo_request_is_listed_for_whoever_must_answer_even_after_the_end(ann, bob):
    table = ann.challenge(bob, undo="free")
    bob.send(table, "join"), table.play(0, TAKE_A_1), table.send("resign", 1)
    body_of(table.send("undo", 0), 202)
    assert (ann.games(asked_to_undo="true"), bob.games(asked_to_undo="true")) == ([], [table.id])
    table.send("undo/decline", 0)
    assert (bob.games(asked_to_undo="true"), bob.games(asked_to_undo="false")) == ([], [table.id])


def test_a_player_is_playing_while_it_is_online_in_a_game_that_is_not_slow(api, ann):
    def is_playing():
        return body_of(api.get(f"/v1/players/{ann.name}", include="playing"))["playing"]

    ann.create([{"player": ann.name}, {}], turn_seconds=86_400)
    table = ann.create([{"player": ann.name}, {}, {}])
    assert not is_playing()
    body_of(api.get("/v1/me/events", ann.token, wait=60))  # It has events, so this does not wait.
    assert is_playing()
    table.send("resign", 0)
    assert not is_playing()


def test_a_guest_with_a_players_name_is_not_that_player(api, ann, bob):
    table = api.create([{"name": ann.name}, {"open": True}], visibility="public")
    game = body_of(bob.send(table, "join", name=ann.name))["game"]
    assert [(each["name"], each["player"]) for each in game["players"]] == [(ann.name, None), (bob.name, bob.name)]
    assert ann.games() == [] and code_of(ann.send(table, "resign")) == (403, "forbidden")
    assert [each["id"] for each in body_of(api.get(f"/v1/players/{bob.name}/games"))["games"]] == [table.id]
    assert code_of(api.post("/v1/games", {"seats": [{"player": ann.name}]}, table.owner)) == (401, "unauthorized")
    assert api.post("/v1/games", {"seats": [{}]}, table.owner).status_code == 201


def test_my_games_come_in_pages(ann):
    made = [ann.create([{"player": ann.name}, {}]) for _ in range(5)]
    for table in made[::2]:
        table.end_turn(0)
    for query, wanted in (({}, made), ({"to_act": "true"}, made[1::2])):
        found, cursor = [], None
        while page := body_of(ann.api.get("/v1/me/games", ann.token, limit=1, cursor=cursor, **query)):
            found += [game["id"] for game in page["games"]]
            if not (cursor := page["next_cursor"]):
                break
        assert sorted(found) == sorted(table.id for table in wanted)


def test_the_feed_streams_resumes_and_shows_who_is_online(api, ann):
    robot = Person(api, "robot", bot=True)
    events = read_stream(api.request("GET", "/v1/me/stream", robot.token, stream=True))
    first, second = ann.challenge(robot), ann.challenge(robot)
    assert [(each["version"], each["game_id"], each["seat"]) for each in (next(events), next(events))] == [
        (1, first.id, 1),
        (2, second.id, 1),
    ]
    resumed = api.request("GET", "/v1/me/stream", robot.token, headers={"Last-Event-ID": "1"}, stream=True)
    assert next(read_stream(resumed))["game_id"] == second.id
    online = [each["name"] for each in body_of(api.get("/v1/bots"))["players"]]
    assert {robot.name, "greedy"} <= set(online) and not body_of(api.get(f"/v1/players/{ann.name}"))["online"]
    assert body_of(api.get("/v1/me/events", robot.token, after=9))["reset"] is True


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"seed": 1}, "secret deal"),
        ({"undo": "free"}, "undo: off"),
        ({"preset": "quick"}, "standard"),
        ({"rules": {"max_rounds": 5}}, "standard"),
        ({"hints": True}, "no hints"),
        ({"seats": [{"bot": "greedy"}, {"open": True}]}, "every seat"),
        ({"seats": [{"bot": "greedy"}]}, "two seats"),
    ],
)
def test_what_a_rated_game_needs(api, ann, changes, says):
    body = {"seats": [{"player": ann.name}, {"bot": "greedy"}], "rated": True} | changes
    assert says in api.post("/v1/games", body, ann.token).json()["errors"]["rated"][0]


def test_a_rated_game_moves_ratings_and_cannot_be_deleted(api, ann, bob):
    table = ann.challenge(bob, rated=True)
    bob.send(table, "join")
    assert table.read()["undo"] == "off"
    assert code_of(api.request("DELETE", table.path, table.owner)) == (409, "game_started")
    table.end_turn(0), table.end_turn(1)
    for _ in range(2):
        body_of(table.send("resign", 1, key="once"))
    table.send("rematch", 0)
    assert (ann.me()["rated_games"], bob.me()["rated_games"]) == (1, 1)
    assert ann.me()["rating"] - 1500 == pytest.approx(1500 - bob.me()["rating"]) and ann.me()["rating"] > 1550
    board, cursor = [], None
    while page := body_of(api.get("/v1/leaderboard", limit=2, cursor=cursor)):
        board += page["players"]
        if not (cursor := page["next_cursor"]):
            break
    ratings = {each["name"]: each["rating"] for each in board}
    assert list(ratings.values()) == sorted(ratings.values(), reverse=True) and len(ratings) == len(board)
    assert (ratings[ann.name], ratings["greedy"]) == (ann.me()["rating"], BOT_INFO["greedy"].rating)


def test_a_loss_to_a_built_in_bot_leaves_its_rating_alone(api, ann):
    table = ann.create([{"player": ann.name}, {"player": "Novice"}], rated=True)
    table.end_turn(0), table.send("resign", 0)
    assert ann.me()["rating"] < 1400 and body_of(api.get("/v1/players/novice"))["rating"] == BOT_INFO["novice"].rating


def test_deleting_a_player_leaves_the_others_games_whole(api, ann, bob):
    finished, running, waiting = ann.challenge(bob), ann.challenge(bob, rated=True), ann.challenge(bob)
    seat_token = body_of(bob.send(running, "join"))["token"]
    bob.send(finished, "join"), finished.play(0, TAKE_A_1), finished.send("resign", 0)
    running.end_turn(0), running.end_turn(1)
    record = finished.read("/record")
    assert api.request("DELETE", "/v1/me", bob.token).status_code == 204
    assert code_of(api.get("/v1/me", bob.token)) == (401, "unauthorized")
    for table in (finished, running, waiting):
        table.wait_until(lambda game: game["players"][1]["player"] is None)
    assert finished.read("/record") == record and finished.read("/replay/0")["players"][1]["player"] is None
    assert running.read()["result"]["winners"] == [0] and ann.me()["rated_games"] == 1
    assert waiting.read()["players"][1]["open"] and len(ann.games()) == 3
    assert code_of(api.post(f"{running.path}/rematch", {}, seat_token)) == (401, "unauthorized")
    heir = Person.named(api, bob.name)
    assert heir.games() == [] and code_of(heir.send(finished, "rematch")) == (403, "forbidden")


@pytest.mark.slow
def test_one_player_cannot_flood_another(api, ann, bob):
    for _ in range(limits.OPEN_INVITATIONS):
        table = ann.challenge(bob)
    body = {"seats": [{"player": ann.name}, {"player": bob.name}]}
    assert code_of(api.post("/v1/games", body, ann.token)) == (409, "limit_reached")
    bob.send(table, "join")
    assert Table(api, api.post("/v1/games", body, ann.token)).read()["status"] == "waiting"
