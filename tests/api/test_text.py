"""Moves and positions as text, and what `include` adds."""

import pytest

from projectl import engine
from tests.support.api import TAKE_A_1, body_of, code_of
from tests.support.players import Person


def act(api, table, actions, seat=0, **options):
    return api.post(f"/v1/games/{table.id}/actions", {"actions": actions}, table.tokens[seat], **options)


def test_texts_and_objects_mix_in_a_batch_that_is_safe_to_repeat(api):
    table = api.create()
    card = table.read()["rows"]["white"][0]
    first, again = (body_of(act(api, table, [f"take {card} +W01, blind black", TAKE_A_1], key="k")) for _ in range(2))
    assert [event["action"]["type"] for event in first["events"]] == ["take", "take_blind", "upgrade"]
    assert again == first


def test_a_refusal_has_the_rules_code_and_the_index_of_its_text(api):
    table = api.create()
    for actions, seat, code, index in [
        (["get 1, get 1", "get 4T"], 0, (422, "invalid_upgrade"), 1),
        (["get 1", "\x1b[2J"], 0, (422, "invalid_request"), 1),
        (["1 on W01"], 1, (409, "not_your_turn"), 0),
    ]:
        response = act(api, table, actions, seat)
        assert (code_of(response), response.json()["action_index"]) == (code, index)
        assert "\x1b" not in response.json()["detail"]
    assert "Legal here: get 1, swap 1 for 2" in act(api, table, ["get 4T"]).json()["detail"]
    assert table.read()["ply"] == 0


def test_the_text_is_for_the_seat_asked_about(api):
    table = api.create()
    path = f"/v1/games/{table.id}/text"
    response = api.get(path)
    assert response.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.startswith(engine.draw_position(table.read())) and "blind white | " in response.text
    assert api.get(path, seat=1).text == api.get(path, table.tokens[1]).text
    assert api.get(path, seat=1).text.endswith("Seat 1 is not to act.\n")
    assert code_of(api.get(path, seat=2)) == (422, "invalid_request")
    assert "Legal" not in api.get(f"/v1/games/{api.create([{}, {'open': True}]).id}/text").text


def test_best_finish_comes_only_in_finishing_touches_and_scores_most(api):
    table = api.create(
        rules={"max_rounds": 1, "may_pass": True},
        deal={"white": [f"W{n:02}" for n in range(24, 33)], "black": [None] * 12},
    )
    path = f"/v1/games/{table.id}/legal-actions"
    assert body_of(api.get(path))["best_finish"] is None
    body_of(act(api, table, ["take W24, pass, pass"]))
    game = body_of(act(api, table, ["pass"] * 3, seat=1))["game"]
    best = body_of(api.get(path, seat=0))["best_finish"]
    assert best == engine.action_to_json(engine.best_finish(engine.sample_state(game), 0))
    body_of(act(api, table, [best]))
    assert body_of(api.get(path, seat=0))["best_finish"] is None


def test_you_is_what_the_token_may_do(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    seats = [{"player": ann.name}, {"player": bob.name}, {}, {}]
    made = body_of(api.post("/v1/games", {"seats": seats}, ann.token), 201)
    reader = body_of(api.post("/v1/me/tokens", {"scopes": ["read"]}, ann.token), 201)["token"]
    for token, expected in [
        (ann.token, ([0], True)),
        (reader, ([], False)),
        (bob.token, ([], False)),
        (made["seat_tokens"][3], ([3], False)),
        (made["owner_token"], ([2, 3], True)),
        (made["watch_token"], ([], False)),
        (None, ([], False)),
    ]:
        you = body_of(api.get(f"/v1/games/{made['game']['id']}", token, include="you"))["you"]
        assert (you["seats"], you["owner"]) == expected


@pytest.mark.parametrize("include", ["you", "legal_actions", "you,legal_actions"])
def test_include_adds_only_what_it_names(api, include):
    table = api.create()
    acted = body_of(act(api, table, ["get 1"], params={"include": include}))
    assert set(acted) == {"game", "events", *include.split(",")}
    assert code_of(api.get(f"/v1/games/{table.id}", include=f"{include},me")) == (422, "invalid_request")
