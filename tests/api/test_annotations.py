"""Tags, comments, the text notation and pictures, through the API."""

import io
import secrets
from xml.etree import ElementTree

from PIL import Image

from tests.support.api import TAKE_A_1, Table, body_of, code_of


def listed(api, **query):
    return [game["id"] for game in body_of(api.get("/v1/games", **query))["games"]]


def test_tags_and_comments_are_kept_through_import_export_and_fork(api, table):
    table.end_turn(0)
    record = table.read("/record")
    assert "tags" not in record
    record["tags"], record["actions"][1]["comment"] = {"event": "Club <night>"}, "Too slow.\nTake a puzzle."
    imported = Table(api, api.post("/v1/records", record))
    assert imported.read("/record") == imported.fork().read("/record") == record
    assert imported.read()["tags"] == record["tags"] and imported.events()[3]["comment"].startswith("Too slow")
    assert imported.fork(ply=1, tags={}).read("/record")["actions"] == record["actions"][:1]
    details = imported.read("/record", details="true")["tags"]
    assert details == record["tags"] | {"game": imported.id, "date": imported.events()[0]["at"][:10]}
    text = api.get(f"{imported.path}/record", format="text")
    assert text.headers["Content-Type"] == "text/plain; charset=utf-8" and "Too slow" in text.text
    typed = api.request("POST", "/v1/records", data=text.content, headers={"Content-Type": "text/plain"}, key="k" * 16)
    assert Table(api, typed).read("/record") == record
    wrong = api.request("POST", "/v1/records", data=text.content + b"nonsense", headers={"Content-Type": "text/plain"})
    assert code_of(wrong) == (422, "invalid_record") and "column" in wrong.json()["detail"]


def test_public_games_are_listed_by_tag_and_by_bot(api):
    name = f"cup {{{secrets.token_hex(4)}}}"
    first = api.create([{}, {"bot": "novice"}], visibility="public", tags={name: "1"})
    second = api.create(visibility="public", tags={name: "2"})
    api.create(tags={name: "1"})
    first.send("resign", 0)
    assert listed(api, tag=name) == [second.id, first.id] and listed(api, tag=f"{name}=1") == [first.id]
    assert listed(api, tag=name, status="active") == [second.id] and listed(api, tag=name, bot="novice") == [first.id]
    assert first.id in listed(api, bot="novice") and second.id not in listed(api, bot="novice")
    api.request("DELETE", first.path, first.owner)
    assert listed(api, tag=name) == [second.id]


def test_a_tournament_gives_its_tags_to_its_games(api):
    body = {"bots": ["random"] * 2, "games": 2, "rules": {"max_rounds": 1}, "tags": {"cup": "spring"}}
    tournament = body_of(api.post("/v1/tournaments", body), 202)["tournament"]
    games = body_of(api.get(f"/v1/tournaments/{tournament['id']}/games"))["games"]
    assert tournament["tags"] == games[0]["tags"] == {"cup": "spring"}
    for tags in ({"a": 1}, {str(n): "" for n in range(33)}, ["a"]):
        assert code_of(api.post("/v1/tournaments", body | {"tags": tags})) == (422, "invalid_request")


def test_pictures_of_a_game(api):
    table = api.create([{"name": "<script>&"}, {"name": "李"}], visibility="private")
    table.play(0, TAKE_A_1)

    def picture(**query):
        return api.get(f"{table.path}/picture", table.created["watch_token"], **query)

    assert "<script>&" in "".join(ElementTree.fromstring(picture().content).itertext())
    assert picture(ply=0).content != picture(ply=1).content == picture().content
    assert Image.open(io.BytesIO(picture(format="png").content)).format == "PNG"
    assert Image.open(io.BytesIO(picture(format="gif").content)).n_frames == 2
    assert code_of(picture(format="gif", ply=2)) == code_of(picture(ply=2)) == (404, "not_found")


def test_legal_actions_can_come_with_a_game(api, table):
    acted = body_of(api.post(f"{table.path}/actions?include=legal_actions", {"actions": [TAKE_A_1]}, table.tokens[0]))
    assert (
        acted["legal_actions"] == table.read("/legal-actions") == table.read(include="legal_actions")["legal_actions"]
    )
    created = body_of(api.post("/v1/tournaments", {"bots": [{"name": "mine"}, "random"], "games": 2}), 202)
    path = f"/v1/tournaments/{created['tournament']['id']}/pending"
    (pending,) = body_of(api.get(path, created["entrant_tokens"][0], include="legal_actions", wait=60))["pending"]
    assert pending["legal_actions"]["actions"] and pending["game"]["to_act"] == [pending["seat"]]
