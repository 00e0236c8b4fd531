"""Data that format 1 stored, with the answers given then. Every release must open it: never write these again."""

import gzip
import json
from pathlib import Path

import pytest

from projectl.settings import Settings
from projectl.store import backup
from tests.support.api import TAKE_A_1, Api, body_of
from tests.support.processes import Redis, Serve

FIXTURES = Path(__file__).parents[1] / "fixtures" / "redis"
THEN = json.loads(gzip.decompress((FIXTURES / "format-1.json.gz").read_bytes()))


def write_keys(redis):
    with redis.client() as client:
        writers = {
            "hash": lambda key, value: client.hset(key, mapping=value),
            "list": lambda key, value: client.rpush(key, *value),
            "set": lambda key, value: client.sadd(key, *value),
            "zset": client.zadd,
            "string": client.set,
        }
        for key, stored in THEN["keys"].items():
            writers[stored["type"]](key, stored["value"])


def restore_backup(redis):
    with gzip.open(FIXTURES / "format-1-backup.jsonl.gz") as lines:
        assert backup.load(Settings(redis.url), lines) == (10, 0)


@pytest.fixture(scope="module", params=[write_keys, restore_backup])
def api(request, tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        request.param(redis)
        with Serve(tmp_path_factory.mktemp("server"), "--redis-url", redis.url, "--workers", 1) as server:
            yield Api(server.url)


def cut_to(then, now):
    """`now` without the fields that later releases have added. The intervals of ratings were too narrow then."""
    if isinstance(then, dict) and isinstance(now, dict):
        if (
            "rating_low" in then
            and now["rating_low"] <= then["rating_low"] <= then["rating_high"] <= now["rating_high"]
        ):
            now = now | {"rating_low": then["rating_low"], "rating_high": then["rating_high"]}
        return {name: cut_to(value, now.get(name, "missing")) for name, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


def test_stored_games_and_tournaments_read_as_they_did_and_play_on(api):
    for read in THEN["reads"]:
        assert cut_to(read["answer"], body_of(api.get(read["path"], read["token"]))) == read["answer"], read["path"]
    for sent in THEN["repeats"]:
        again = api.post(sent["path"], sent["body"], sent["token"], key=sent["key"]).json()
        assert cut_to(sent["answer"], again) == sent["answer"], sent["path"]

    path, tokens = THEN["running"]["path"], THEN["running"]["tokens"]
    assert body_of(api.post(f"{path}/undo/accept", {}, tokens[2]))["game"]["ply"] == 0
    assert body_of(api.post(f"{path}/actions", {"actions": [TAKE_A_1]}, tokens[0]))["game"]["ply"] == 1
    waiting = THEN["waiting"]
    assert body_of(api.get(f"/v1/tournaments/{waiting['id']}/pending", waiting["token"], wait=30))["pending"]
