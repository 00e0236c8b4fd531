import pytest

from tests.support.api import body_of, code_of
from tests.support.players import Person
from tests.support.processes import wait_until

pytest.importorskip("numba")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def compiled():
    from projectl.analysis import warm_up

    warm_up()


def test_a_hint_can_be_played_and_champion_answers_and_a_worker_reviews_the_game(api):
    table = api.create([{}, {"bot": "champion"}])
    lines = body_of(api.get(f"{table.path}/hint", table.tokens[0], seat=0))
    assert lines[0]["margin"] >= lines[-1]["margin"] and 0 < lines[0]["win_chance"] < 1
    for action in lines[0]["actions"]:
        game = table.play(0, action)
    if game["to_act"] == [0]:
        table.end_turn(0)
    table.wait_until(lambda game: game["ply"] == 6)
    assert 'stand_ins_total{bot="champion"}' not in api.get("/metrics").text
    assert code_of(api.post(f"{table.path}/analysis")) == (409, "game_not_over")
    table.send("resign", 0)
    assert code_of(api.get(f"{table.path}/analysis")) == (404, "not_found")
    assert body_of(api.post(f"{table.path}/analysis"), 202)["status"] == "queued"
    review = wait_until(lambda: (got := table.read("/analysis", wait=25))["status"] == "finished" and got)
    assert [(turn["seat"], turn["from_ply"]) for turn in review["turns"]] == [(0, 0), (1, 3), (0, 6)]


def test_where_there_are_no_hints(api, table):
    ann = Person(api, "ann")
    rated = ann.create([{"player": ann.name}, {"bot": "greedy"}], rated=True)
    for game in (table, rated):
        assert code_of(api.get(f"{game.path}/hint", game.tokens[0])) == (403, "forbidden")
    agreed = api.create(hints=True)
    assert code_of(api.get(f"{agreed.path}/hint", agreed.tokens[1])) == (409, "not_your_turn")
    assert body_of(api.get(f"{agreed.path}/hint", agreed.owner, seat=0))
