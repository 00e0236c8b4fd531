"""Games that end before their start, because someone declines or leaves."""

import pytest

from tests.support.api import body_of, code_of
from tests.support.players import Person

GONE, NO_INVITATION = (404, "not_found"), (409, "no_invitation")


@pytest.fixture
def pair(api):
    return Person(api, "ann"), Person(api, "bob")


def last_news(person):
    return body_of(person.api.get("/v1/me/events", person.token))["events"][-1]


def is_listed(api, table):
    return table.id in [game["id"] for game in body_of(api.get("/v1/games", status="waiting"))["games"]]


@pytest.mark.parametrize("kind", ["rated", "challenge"])
def test_a_declined_challenge_ends_and_the_feed_says_why(api, pair, kind):
    ann, bob = pair
    table = ann.challenge(bob, visibility="public", **{kind: True})
    assert table.read()["challenge"] and is_listed(api, table)
    assert body_of(bob.send(table, "decline"))["deleted"]
    assert code_of(Person(api, "stranger").send(table, "join")) == GONE and not is_listed(api, table)
    assert (ann.feed(), bob.feed()) == (["declined", "deleted"], ["invited", "declined", "deleted"])
    assert last_news(ann)["declined_by"] == bob.name and ann.games() == bob.games() == []


def test_a_block_ends_a_challenge(api, pair):
    ann, bob = pair
    table = ann.challenge(bob, rated=True)
    api.request("PUT", f"/v1/me/blocks/{ann.name}", bob.token)
    assert code_of(api.get(table.path)) == GONE


def test_a_stranger_cannot_end_a_challenge_through_a_seat_that_the_owner_has_freed(api, pair):
    (ann, bob), cai, stranger = pair, Person(api, "cai"), Person(api, "stranger")
    table = ann.create([{"player": each.name} for each in (ann, bob, cai)], rated=True, visibility="public")
    assert "deleted" not in body_of(ann.send(table, "leave", seat=1))
    body_of(stranger.send(table, "join"))
    assert "deleted" not in body_of(stranger.send(table, "leave"))
    assert body_of(cai.send(table, "decline"))["deleted"]


def test_a_stranger_cannot_end_a_challenge_through_a_seat_that_was_open(api, pair):
    (ann, bob), stranger = pair, Person(api, "stranger")
    seats = [{"player": ann.name}, {"player": bob.name}, {"open": True}]
    table = ann.create(seats, challenge=True, visibility="public")
    body_of(stranger.send(table, "join"))
    assert "deleted" not in body_of(stranger.send(table, "leave"))
    assert body_of(bob.send(table, "decline"))["deleted"]


def test_the_request_that_ended_a_game_can_be_repeated_by_its_caller_alone(api, pair):
    ann, bob = pair
    path, key = ann.challenge(bob, rated=True).path, "a key of some length"
    first, again = (body_of(api.post(f"{path}/decline", {}, bob.token, key=key)) for _ in range(2))
    assert first["deleted"] and again == first
    assert code_of(api.post(f"{path}/leave", {}, bob.token, key=key))[1] == "idempotency_key_reused"
    assert code_of(api.post(f"{path}/decline", {}, ann.token, key=key)) == GONE


def test_an_invitation_goes_with_its_host(api, pair):
    ann, bob = pair
    assert body_of(ann.send(ann.challenge(bob), "leave", delete_if_last=True))["deleted"]
    assert bob.games() == [] and last_news(bob)["left_by"] == ann.name


@pytest.mark.parametrize("route", ["leave", "resign"])
def test_a_public_table_stays_unless_the_last_to_leave_asks(api, route):
    table = api.create([{}, {"open": True}], visibility="public")
    assert "deleted" not in body_of(table.send(route, 0)) and is_listed(api, table)
    guest = body_of(api.post(f"{table.path}/join", {"name": "passing"}))["token"]
    assert "deleted" not in body_of(api.post(f"{table.path}/leave", {"delete_if_last": True}, guest))


def test_a_public_table_goes_with_the_last_to_leave_it(api):
    table = api.create([{}, {"bot": "greedy"}, {"open": True}, {"open": True}], visibility="public")
    table.tokens[2] = body_of(api.post(f"{table.path}/join", {"name": "guest"}))["token"]
    assert "deleted" not in body_of(table.send("leave", 0, delete_if_last=True)) and is_listed(api, table)
    assert body_of(table.send("leave", 2, delete_if_last=True))["deleted"] and not is_listed(api, table)


def test_a_table_that_was_laid_for_others_outlasts_them(api):
    table = api.create([{"open": True}] * 2, visibility="public")
    table.tokens[0] = body_of(api.post(f"{table.path}/join", {"name": "guest"}))["token"]
    assert "deleted" not in body_of(table.send("leave", 0, delete_if_last=True)) and is_listed(api, table)


@pytest.mark.parametrize(("who", "route"), [(0, "leave"), (1, "decline")])
def test_a_rematch_that_is_left_or_declined_ends_and_is_not_accepted_later(api, pair, who, route):
    table = pair[0].challenge(pair[1])
    pair[1].send(table, "join"), table.send("resign", 0)
    path = f"/v1/games/{body_of(table.send('rematch', 0))['game']['id']}"
    assert body_of(api.post(f"{path}/{route}", {}, pair[who].token))["deleted"] and code_of(api.get(path)) == GONE
    assert body_of(table.send("rematch", 1))["game"]["status"] == "waiting"


def test_a_guest_declines_a_rematch_through_the_finished_game(api, pair):
    ann = pair[0]
    table = ann.create([{"player": ann.name}, {"name": "guest"}], visibility="private")
    guest, path, key = table.created["seat_tokens"][1], f"{table.path}/rematch/decline", "a key of some length"
    body_of(ann.send(table, "resign"))
    body = {"offer": body_of(ann.send(table, "rematch"))["game"]["id"]}
    assert code_of(api.post(path, body, ann.token)) == NO_INVITATION
    first = body_of(api.post(path, body, guest, key=key))
    assert (first["deleted"], first["game"]["id"], last_news(ann)["declined_by"]) == (True, body["offer"], "guest")
    assert code_of(api.get(f"/v1/games/{body['offer']}", ann.token)) == GONE

    later = body_of(ann.send(table, "rematch"))["game"]["id"]
    assert body_of(api.post(path, body, guest, key=key)) == first
    assert code_of(api.post(path, body, guest)) == NO_INVITATION
    assert body_of(api.get(f"/v1/games/{later}", ann.token))["status"] == "waiting"


def test_only_the_games_own_waiting_rematch_can_be_declined(api, pair):
    table, others = api.create(), pair[0].create([{"player": pair[1].name}, {"player": pair[0].name}], rated=True)
    table.send("resign", 0)
    started = [body_of(table.send("rematch", seat))["game"] for seat in (0, 1)][-1]
    for offer in (started["id"], others.id, "no id"):
        assert code_of(table.send("rematch/decline", 1, offer=offer)) == NO_INVITATION
    assert others.read()["status"] == "waiting"


def test_accepting_a_named_offer_never_makes_or_takes_another(api):
    table = api.create()
    table.send("resign", 0)
    first = body_of(table.send("rematch", 0))["game"]["id"]
    api.request("DELETE", f"/v1/games/{first}", table.owner)
    assert code_of(table.send("rematch", 1, offer=first)) == NO_INVITATION and table.read()["rematch"] == first
    second = body_of(table.send("rematch", 0))["game"]["id"]
    assert code_of(table.send("rematch", 1, offer=first)) == NO_INVITATION
    assert body_of(table.send("rematch", 1, offer=second))["game"]["status"] == "active"


def test_a_program_that_deletes_its_declined_challenge_succeeds(api, pair):
    ann, bob = pair
    table = ann.challenge(bob, rated=True)
    body_of(bob.send(table, "decline"))
    statuses = [api.request("DELETE", table.path, token).status_code for token in (ann.token, table.owner, bob.token)]
    assert statuses == [204, 204, 404]
