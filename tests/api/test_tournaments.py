import json

import pytest

from projectl.records import read_record
from tests.support.api import TAKE_A_1, Api, body_of, code_of
from tests.support.processes import run_projectl, wait_until

SHORT = {"rules": {"max_rounds": 1, "finishing_touches": "none"}}


class Tournament:
    def __init__(self, api, **choices):
        self.api, self.created = api, body_of(api.post("/v1/tournaments", choices), 202)
        self.path = f"/v1/tournaments/{self.created['tournament']['id']}"
        self.owner, self.tokens = self.created["owner_token"], self.created["entrant_tokens"]

    def read(self, part="", token=None, **params):
        return body_of(self.api.get(self.path + part, token, **params))

    def finished(self):
        return wait_until(lambda: (now := self.read())["status"] == "finished" and now)

    def records(self):
        return [json.loads(line) for line in self.api.get(f"{self.path}/records").text.splitlines()]

    def play_as(self, entrant):
        token = self.tokens[entrant]
        while (answer := self.read("/pending", token, wait=30))["status"] == "running":
            assert 0 < len(answer["pending"]) <= 4
            for each in answer["pending"]:
                body_of(self.api.post(f"/v1/games/{each['game_id']}/actions", {"actions": [TAKE_A_1] * 3}, token))


@pytest.mark.slow
def test_a_seeded_tournament_gives_the_arenas_standings(api):
    standings = Tournament(api, bots=["greedy", "random", "greedy"], games=12, players=2, seed=5).finished()[
        "standings"
    ]
    arena = run_projectl("arena", "greedy", "random", "greedy", "--games", 12, "--players", 2, "--seed", 5, "--json")
    shared = ("name", "games", "wins", "mean_score", "rating", "rating_low", "rating_high")
    assert [[each[field] for field in shared] for each in standings] == [
        [each[field] for field in shared] for each in json.loads(arena.stdout)["standings"]
    ]
    assert sorted(each["name"] for each in standings) == ["greedy-1", "greedy-2", "random"]


def test_its_games_are_ordinary_ones_in_whole_rotations(api):
    tournament = Tournament(
        api, bots=["greedy", "random", "random"], games=4, players=3, preset="quick", rules={"max_rounds": 4}
    )
    done = tournament.finished()
    assert (done["games"], done["played"], sum(each["wins"] for each in done["standings"])) == (
        6,
        6,
        pytest.approx(6, abs=0.02),
    )
    first = tournament.read("/games", limit=4)
    last = tournament.read("/games", cursor=first["next_cursor"], status="finished")
    games = (first["games"] + last["games"])[::-1]
    assert last["next_cursor"] is None and tournament.read("/games", status="active")["games"] == []
    assert {(game["undo"], game["status"], game["rules"]["upgrade"]) for game in games} == {("off", "finished", "next")}
    records = tournament.records()
    assert records == [body_of(api.get(f"/v1/games/{game['id']}/record")) for game in games]
    assert all(read_record(record).state.is_over for record in records)
    assert records[0]["deal"] == records[2]["deal"] != records[3]["deal"]
    assert {record["seats"][0]["name"] for record in records[:3]} == {"greedy", "random-1", "random-2"}


@pytest.mark.parametrize(
    ("choices", "mode"), [({"difficulty": "hard"}, "solo"), ({"mode": "line_clear"}, "line_clear")]
)
def test_other_modes_bring_their_own_number_of_players(api, choices, mode):
    done = Tournament(api, bots=["greedy"] * 5, games=5, **choices, **SHORT).finished()
    assert (done["played"], done["mode"]) == (5, mode)


def test_an_outside_bot_plays_with_its_token_on_secret_deals(api):
    tournament = Tournament(api, bots=["greedy", {"name": "os:system"}], games=10, **SHORT)
    assert (tournament.read()["status"], tournament.tokens[0]) == ("waiting", None)
    tournament.play_as(1)
    done = tournament.read()
    assert (done["played"], done["turn_seconds"]) == (10, 30)
    assert {(each["name"], each["bot"]) for each in done["standings"]} == {("greedy", "greedy"), ("os:system", None)}
    assert len({json.dumps(record["deal"]) for record in tournament.records()}) == 10
    assert not any(game["deal_known"] for game in tournament.read("/games")["games"])


def test_play_starts_when_every_entrant_has_asked_and_silence_forfeits(api):
    tournament = Tournament(api, bots=[{"name": "left"}, {"name": "right"}], games=2, turn_seconds=1)
    for _ in range(2):
        assert tournament.read("/pending", tournament.tokens[0]) == {"pending": [], "status": "waiting"}
    assert tournament.read("/pending", tournament.tokens[1])["status"] == "running"
    assert [each["wins"] for each in tournament.finished()["standings"]] == [1, 1]


def test_tokens_are_checked(api):
    tournament = Tournament(api, bots=["greedy", {"name": "mine"}])
    assert code_of(api.get(f"{tournament.path}/pending")) == (401, "unauthorized")
    assert code_of(api.get(f"{tournament.path}/pending", tournament.owner)) == (403, "forbidden")
    assert code_of(api.request("DELETE", tournament.path, "junk")) == (401, "unauthorized")
    assert code_of(api.request("DELETE", tournament.path, tournament.tokens[1])) == (403, "forbidden")


@pytest.mark.slow
def test_a_large_tournament_lets_a_live_game_by_and_can_be_cancelled(serve):
    api = Api(serve().url)
    tournament = Tournament(api, bots=["expert", "expert"], games=10_000)
    table = api.create([{"name": "you"}, {"bot": "greedy"}])
    for turn in (1, 2):
        table.end_turn(0)
        table.wait_until(lambda game, turn=turn: game["ply"] == 6 * turn)
    assert api.request("DELETE", tournament.path, tournament.owner).status_code == 204
    cancelled = tournament.read()
    assert cancelled["status"] == "cancelled" and cancelled["played"] < 100
    assert len(tournament.records()) == cancelled["played"]
    assert len(tournament.read("/games", status="finished", limit=100)["games"]) == cancelled["played"]


@pytest.mark.parametrize(
    ("choices", "path"),
    [
        ({"bots": ["greedy", "os:system"]}, "bots.1"),
        ({"bots": ["greedy", {"name": ""}]}, "bots.1.name"),
        ({"bots": ["greedy"]}, "bots"),
        ({"bots": ["greedy"] * 17}, "bots"),
        ({"bots": ["greedy", {"name": "mine"}], "seed": 1}, "seed"),
        ({"games": 10_001}, "games"),
        ({"mode": "line_clear", "players": 2}, "mode"),
        ({"rules": {"max_rounds": 0}}, "rules.max_rounds"),
    ],
)
def test_a_bad_tournament_is_refused(api, choices, path):
    response = api.post("/v1/tournaments", {"bots": ["greedy", "random"]} | choices)
    assert (code_of(response), list(response.json()["errors"])) == ((422, "invalid_request"), [path])
