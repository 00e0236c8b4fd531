import json

import pytest

from tests.support.api import TAKE_A_1, body_of, code_of
from tests.support.players import Person
from tests.support.processes import wait_until

SHORT = {"rules": {"max_rounds": 1}, "turn_seconds": 600}


class League:
    def __init__(self, api, token=None, **choices):
        self.api, self.created = api, body_of(api.post("/v1/leagues", {"name": "club", **SHORT, **choices}, token), 201)
        self.id, self.owner = self.created["league"]["id"], self.created["owner_token"]
        self.path, self.invite = f"/v1/leagues/{self.id}", self.created["invite_token"]

    def read(self, part="", **query):
        return body_of(self.api.get(self.path + part, self.owner, **query))

    def enter(self, person, key=None, **body):
        return self.api.post(f"{self.path}/entries", body, person.token, key=key)

    def rows(self, *fields):
        return [tuple(map(row.get, fields)) for row in sorted(self.read()["standings"], key=lambda row: row["entry"])]

    def wait_for(self, played):
        wait_until(lambda: self.read()["played"] >= played, "games to count")


@pytest.fixture
def league(api):
    made = []
    yield lambda *token, **choices: made.append(League(api, *token, **choices)) or made[-1]
    for each in made:
        api.request("DELETE", each.path, each.owner)


def next_game(person):
    person.feed()
    return "/v1/games/" + wait_until(lambda: person.games(to_act=True), "a turn")[0]


def play_a_turn_and_resign(person):
    path = next_game(person)
    body_of(person.api.post(f"{path}/actions", {"actions": [TAKE_A_1] * 3}, person.token))
    return body_of(person.api.post(f"{path}/resign", {}, person.token))["game"]


def test_an_entry_is_paired_while_it_is_online_and_its_results_count_for_its_version(api, league):
    club, ann, away = league(bots=["random"]), Person(api, "ann"), Person(api, "away")
    assert body_of(club.enter(ann, version="v1"), 201)["entry"] == 1
    body_of(club.enter(away), 201)
    path = next_game(ann)
    assert [game["id"] for game in club.read("/games", status="active")["games"]] == [path[-32:]]
    body_of(club.enter(ann, version="v2"), 201)
    game = play_a_turn_and_resign(ann)
    assert (game["league"], game["rated"], game["undo"]) == (club.id, False, "off")
    club.wait_for(1)
    assert club.rows("player", "bot", "version", "retired", "online", "games", "wins") == [
        (None, "random", None, False, True, 1, 1),
        (ann.name, None, "v1", True, False, 1, 0),
        (away.name, None, None, False, False, 0, 0),
        (ann.name, None, "v2", False, True, 0, 0),
    ]
    wait_until(lambda: club.read()["standings"][0]["rating"] > 0, "the ratings")
    assert [row["entry"] for row in club.read()["standings"]] == [0, 2, 3, 1] and ann.me()["rated_games"] == 0
    assert [len(each["points"]) for each in club.read("/history")["histories"]] == [1, 1]
    assert away.games() == [] and body_of(club.enter(ann, version="v1"), 201)["entry"] == 1


@pytest.mark.slow
def test_built_in_bots_place_each_other_and_then_rest(api, league):
    club = league(bots=["random", "greedy"], rules={"max_rounds": 6})
    club.wait_for(20)
    wait_until(lambda: club.read("/history")["histories"][0]["points"][-1]["games"] == 20, "the ratings")
    best, worst = club.read()["standings"]
    assert (best["bot"], best["games"], club.read("/games", status="active")["games"]) == ("greedy", 20, [])
    assert best["rating_low"] < best["rating"] == -worst["rating"] < best["rating_high"]
    ids, cursor = [], None
    while cursor or not ids:
        page = club.read("/games", limit=7, cursor=cursor)
        ids, cursor = ids + [game["id"] for game in page["games"]], page["next_cursor"]
    records = api.request("GET", f"{club.path}/records", stream=True).text.splitlines()
    assert len(set(ids)) == len(records) == 20
    assert json.loads(records[-1]) == body_of(api.get(f"/v1/games/{ids[0]}/record"))


def test_a_no_show_counts_for_nobody(api, league):
    club, ann = league(bots=["random"]), Person(api, "ann")
    club.enter(ann)
    assert body_of(api.post(f"{next_game(ann)}/resign", {}, ann.token))["game"]["unrated_because"] == "no_show"
    wait_until(lambda: club.rows("games", "no_shows") == [(0, 0), (0, 1)], "the no-show")
    assert club.read("/games", status="finished")["games"] == []


def test_a_leagues_game_gives_no_help_and_cannot_be_taken_away(api, league):
    club, ann = league(bots=["random"]), Person(api, "ann")
    club.enter(ann)
    path = next_game(ann)
    assert code_of(api.get(f"{path}/hint", ann.token)) == (403, "forbidden")
    assert code_of(api.post(f"{path}/fork", {}, ann.token)) == (409, "game_not_over")
    assert code_of(api.request("DELETE", path, club.owner)) == (403, "forbidden")
    play_a_turn_and_resign(ann)
    assert code_of(api.post(f"{path}/rematch", {}, ann.token)) == (403, "forbidden")
    assert body_of(api.post(f"{path}/fork", {}, ann.token), 201)["game"]["league"] is None


def test_a_private_league_and_its_games_need_the_invitation(api, league):
    club, ann = league(bots=["random"], visibility="private"), Person(api, "ann")
    assert club.id not in [each["id"] for each in body_of(api.get("/v1/leagues"))["leagues"]]
    assert (code_of(api.get(club.path)), code_of(club.enter(ann))) == ((401, "unauthorized"), (403, "forbidden"))
    body_of(club.enter(ann, invite_token=club.invite), 201)
    body_of(club.enter(ann, version="v2"), 201)
    path = next_game(ann)
    assert [api.get(path, token).status_code for token in (None, club.invite, club.owner)] == [401, 200, 200]


def test_a_player_or_the_owner_retires_an_entry(api, league):
    club, ann, bob = league(bots=["random"]), Person(api, "ann"), Person(api, "bob")
    club.enter(ann), club.enter(bob)

    def retire(name, token):
        return api.request("DELETE", f"{club.path}/entries/{name}", token).status_code

    assert [retire(ann.name, bob.token), retire("nobody", club.owner), retire(ann.name.upper(), ann.token)] == [
        403,
        404,
        204,
    ]
    assert retire("random", club.owner) == 204 and club.rows("retired") == [(True,), (True,), (False,)]


def test_a_cancelled_league_is_read_but_not_listed_or_entered(api, league):
    club = league()
    assert body_of(api.get("/v1/leagues"))["leagues"][0] | {"standings": []} == club.created["league"]
    assert code_of(api.request("DELETE", club.path, club.invite)) == (403, "forbidden")
    assert api.request("DELETE", club.path, club.owner).status_code == 204
    assert club.id not in [each["id"] for each in body_of(api.get("/v1/leagues"))["leagues"]]
    assert club.read()["status"] == "cancelled"
    assert code_of(club.enter(Person(api, "ann"))) == (409, "league_cancelled")


def test_repeated_requests_make_one_league_and_do_not_bring_back_an_old_version(api, league):
    body, key = {"name": "club", "bots": ["random"], "visibility": "unlisted"}, "a key that is long enough"
    assert api.post("/v1/leagues", body, key=key).json() == api.post("/v1/leagues", body, key=key).json()
    club, ann = league(), Person(api, "ann")
    first = body_of(club.enter(ann, "first", version="v1"), 201)
    club.enter(ann, version="v2")
    assert body_of(club.enter(ann, "first", version="v1"), 201) == first and club.rows("retired") == [(True,), (False,)]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"bots": ["random"] * 2}, "bots"),
        ({"bots": ["mine"]}, "bots.0"),
        ({"players": 1}, "players"),
        ({"mode": "solo"}, "mode"),
    ],
)
def test_a_bad_league_names_its_field(api, body, field):
    assert list(body_of(api.post("/v1/leagues", {"name": "club", **body}), 422)["errors"]) == [field]
