"""`projectl admin` beside a running server."""

import json

from tests.support.api import Api, body_of, code_of, read_stream
from tests.support.players import Person
from tests.support.processes import run_projectl


def gauges(api):
    lines = (line.split() for line in api.get("/metrics").text.splitlines() if line.startswith("projectl_"))
    return {name.removeprefix("projectl_"): float(value) for name, value in lines}


def test_a_ban_on_the_embedded_store_ends_streams_at_once_and_shows_in_the_gauges(serve, tmp_path):
    server = serve("--data-dir", tmp_path, "--bot-workers", 0)
    api = Api(server.url)

    def admin(*arguments):
        return run_projectl("admin", *arguments, "--data-dir", tmp_path)

    ann, bob = Person(api, "ann \u200b<b>"), Person(api, "bob")
    table = ann.challenge(bob, visibility="public")
    bob.send(table, "join")
    body_of(api.post("/v1/seeks", {}, ann.token), 201)
    before = gauges(api)
    assert (before["players_online"], before["running_games"], before["seeks"]) == (1, 1, 1) and before[
        "stored_bytes"
    ] > 1e5
    streams = [api.request("GET", f"{path}/stream", ann.token, stream=True) for path in ("/v1/me", table.path)]

    assert admin("ban", ann.name, "--reason", "one\ntwo \x1b[2J").stdout.startswith("Banned ann")
    assert all("finished" not in [event["type"] for event in read_stream(stream)] for stream in streams)
    assert code_of(api.get("/v1/me", ann.token)) == code_of(api.get(table.path, table.owner)) == (403, "banned")
    assert body_of(api.get(table.path))["result"]["winners"] == [1]
    assert (gauges(api)["running_games"], gauges(api)["seeks"]) == (0, 0)
    _, line = admin("log").stdout.splitlines()
    assert line.endswith("one\\ntwo \\x1b[2J")
    assert [(each["name"], each["banned"]) for each in json.loads(admin("players", "--json").stdout)] == [
        (bob.name, False),
        (ann.name, True),
    ]
    assert table.id in admin("games", "--player", bob.name).stdout
    refused = admin("ban", ann.name)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1) and "banned already" in refused.stderr


def test_with_sign_up_closed_only_the_operator_makes_players(serve, tmp_path):
    api = Api(serve("--data-dir", tmp_path, "--bot-workers", 0, "--no-sign-up").url)
    assert code_of(api.post("/v1/players", {"name": "ann"})) == (403, "sign_up_closed")
    assert not body_of(api.get("/v1/catalog"))["sign_up"] and api.create()
    token = run_projectl("admin", "create", "ann", "--data-dir", tmp_path).stdout.strip()
    assert body_of(api.get("/v1/me", token))["name"] == "ann"


def test_a_wrong_folder_is_named_and_not_made(tmp_path):
    result = run_projectl("admin", "players", "--data-dir", tmp_path / "none")
    assert result.returncode == 1 and "There is no store" in result.stderr and not (tmp_path / "none").exists()
