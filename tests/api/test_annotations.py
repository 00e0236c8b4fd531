"""Tags, comments, the text notation and pictures, through the API."""

import io
import secrets
from xml.etree import ElementTree

import redis
from PIL import Image

from projectl import pictures
from projectl.records import read_record
from tests.support.api import TAKE_A_1, Api, Table, body_of, code_of

TEXT = {"Content-Type": "text/plain"}
TYPED = """Seats: Ann, Bob
Deal: W11 W03 W22 W08 B13 B02 B17 B09
take W11 +W30, 1 on W11 d3 {</desc><script>&}, 2 on W11
"""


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


def test_a_games_picture_has_the_move_that_stands_and_its_comment_as_its_caption(api):
    def caption(**query):
        return ElementTree.fromstring(api.get(f"{table.path}/picture", **query).content).findtext("{*}desc")

    table = Table(api, api.request("POST", "/v1/records", data=TYPED, headers=TEXT))
    assert caption(ply=0) is None
    assert caption(ply=2) == "Ann places a 1 on W11. </desc><script>&"
    assert caption() == pictures.caption(read_record(TYPED))
    table.send("undo", 0, to_ply=1)
    table.send("undo/accept", 1)
    table.play(0, TAKE_A_1)
    assert caption() == "Ann takes a 1."


def test_a_record_is_converted_and_drawn_and_nothing_is_stored(serve, redis_url):
    prefix = secrets.token_hex(4)
    api = Api(serve("--redis-url", redis_url, "--key-prefix", prefix, "--bot-workers", 0, "--workers", 1).url)
    replay = read_record(TYPED)
    record = body_of(api.request("POST", "/v1/records/convert", data=TYPED, headers=TEXT, key="k" * 16))
    assert record == replay.record()
    assert read_record(api.post("/v1/records/convert?format=text", record, key="l" * 16).text).record() == record

    svg = api.post("/v1/records/picture?ply=2", record)
    assert svg.text == pictures.svg(replay.view(2), pictures.caption(replay, 2))
    assert "<script>" not in svg.text and "default-src 'none'" in svg.headers["Content-Security-Policy"]
    png = api.request("POST", "/v1/records/picture?format=png", data=TYPED, headers=TEXT)
    assert png.content == pictures.png(replay.view(), pictures.caption(replay))
    assert api.post("/v1/records/picture?format=gif&ply=2", record).content == pictures.gif(replay, 2)
    with redis.Redis.from_url(redis_url) as store:
        assert store.keys(f"{prefix}*") and not store.keys(f"{prefix}*{{*}}:[gcl]*")  # Games, creations and logs.


def test_a_bad_record_is_neither_converted_nor_drawn(api):
    for path in ("convert", "convert?format=text", "picture", "picture?format=gif"):
        wrong = api.request("POST", f"/v1/records/{path}", data=TYPED + "juggle", headers=TEXT)
        assert code_of(wrong) == (422, "invalid_record") and "line 4" in wrong.json()["detail"]
    too_far = api.request("POST", "/v1/records/picture?ply=4", data=TYPED, headers=TEXT)
    assert code_of(too_far) == (422, "invalid_request") and "ply" in too_far.json()["errors"]


def test_legal_actions_can_come_with_a_game(api, table):
    acted = body_of(api.post(f"{table.path}/actions?include=legal_actions", {"actions": [TAKE_A_1]}, table.tokens[0]))
    assert (
        acted["legal_actions"] == table.read("/legal-actions") == table.read(include="legal_actions")["legal_actions"]
    )
    created = body_of(api.post("/v1/tournaments", {"bots": [{"name": "mine"}, "random"], "games": 2}), 202)
    path = f"/v1/tournaments/{created['tournament']['id']}/pending"
    (pending,) = body_of(api.get(path, created["entrant_tokens"][0], include="legal_actions", wait=60))["pending"]
    assert pending["legal_actions"]["actions"] and pending["game"]["to_act"] == [pending["seat"]]
