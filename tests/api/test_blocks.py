import pytest

from tests.support.api import body_of, code_of
from tests.support.players import Person


@pytest.fixture
def pair(api):
    return Person(api, "ann"), Person(api, "bob")


def block(person, name, method="PUT"):
    return person.api.request(method, f"/v1/me/blocks/{name}", person.token)


def blocked(person, **query):
    return body_of(person.api.get("/v1/me/blocks", person.token, **query))


def test_a_blocked_player_cannot_invite_offer_a_rematch_or_sit_down(api, pair):
    ann, bob = pair
    played, pending = bob.challenge(ann), bob.challenge(ann)
    ann.send(played, "join"), ann.send(played, "resign")
    table = ann.create([{"player": ann.name}, {"open": True}], visibility="public")
    assert [block(ann, bob.name.upper()).status_code for _ in range(2)] == [204, 204]
    assert pending.id not in ann.games()
    seats = [{"player": bob.name}, {"player": ann.name}]
    for refused in (
        api.post("/v1/games", {"seats": seats}, bob.token),
        bob.send(played, "fork", ply=0, seats=seats),
        bob.send(played, "rematch"),
        bob.send(table, "join"),
    ):
        assert code_of(refused) == (403, "blocked")
    assert bob.send(ann.challenge(bob), "join").ok
    assert block(ann, bob.name, "DELETE").status_code == 204 and bob.send(played, "rematch").ok


@pytest.mark.parametrize("blocker", [0, 1])
def test_seeks_do_not_match_players_of_whom_one_has_blocked_the_other(api, pair, blocker):
    block(pair[blocker], pair[1 - blocker].name)
    kind = {"turn_seconds": 4321 + blocker}
    first, second = (body_of(api.post("/v1/seeks", kind, each.token), 201) for each in pair)
    assert second["status"] == "waiting"
    assert code_of(api.post(f"/v1/seeks/{first['id']}/accept", {}, pair[1].token)) == (403, "blocked")
    assert all(body_of(api.post("/v1/seeks", kind, Person(api, "cai").token), 201)["game_id"] for _ in range(2))


def test_blocks_are_listed_in_pages_and_only_other_players_can_be_blocked(api, pair):
    ann, others = pair[0], [Person(api, "other") for _ in range(3)]
    for other in others:
        block(ann, other.name)
    first = blocked(ann, limit=2)
    rest = blocked(ann, cursor=first["next_cursor"])
    assert sorted(each["name"] for each in first["blocks"] + rest["blocks"]) == sorted(each.name for each in others)
    assert rest["next_cursor"] is None and blocked(others[0])["blocks"] == []
    assert [block(ann, name).status_code for name in (ann.name, "greedy", "nobody at all")] == [422, 422, 404]
