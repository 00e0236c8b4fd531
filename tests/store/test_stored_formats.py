"""Data that each format stored, with the answers given then. Every release must open it: never write these again."""

import gzip
import json
from base64 import b64decode
from pathlib import Path

import pytest

from projectl.settings import Settings
from projectl.store import backup
from projectl.store.backup.lines import BACKUP_FORMAT
from projectl.store.codec import FORMAT_VERSION
from tests.support.api import TAKE_A_1, Api, body_of
from tests.support.processes import Redis

FIXTURES = Path(__file__).parents[1] / "fixtures" / "redis"
FORMATS = (1, 2)
# The format of each backup, and that of the data in it.
BACKUPS = {1: 1, 2: 2, 3: 2}


def stored_then(number):
    return json.loads(gzip.decompress((FIXTURES / f"format-{number}.json.gz").read_bytes()))


def write_keys(redis, number):
    with redis.client() as client:
        writers = {
            "hash": lambda key, value: client.hset(key, mapping=value),
            "list": lambda key, value: client.rpush(key, *value),
            "set": lambda key, value: client.sadd(key, *value),
            "zset": client.zadd,
            "string": client.set,
            "binary hash": lambda key, value: client.hset(key, mapping={k: b64decode(v) for k, v in value.items()}),
        }
        for key, stored in stored_then(number)["keys"].items():
            writers[stored["type"]](key, stored["value"])


def restore_backup(redis, number):
    with gzip.open(FIXTURES / f"format-{number}-backup.jsonl.gz") as lines:
        assert backup.load(Settings(redis.url), list(lines)) == ({1: 10, 2: 11, 3: 11}[number], 0, 0)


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


def test_the_current_format_has_samples():
    assert FORMATS[-1] == FORMAT_VERSION and max(BACKUPS) == BACKUP_FORMAT


@pytest.mark.parametrize(
    ("fill", "number"), [*((write_keys, each) for each in FORMATS), *((restore_backup, each) for each in BACKUPS)]
)
def test_stored_data_reads_as_it_did_and_plays_on(start, serve, number, fill):
    redis, then = start(Redis), stored_then(BACKUPS[number] if fill is restore_backup else number)
    fill(redis, number)
    api = Api(serve("--redis-url", redis.url, "--workers", 1).url)
    for read in then["reads"]:
        assert cut_to(read["answer"], body_of(api.get(read["path"], read["token"]))) == read["answer"], read["path"]
    for sent in then["repeats"]:
        again = api.post(sent["path"], sent["body"], sent["token"], key=sent["key"]).json()
        assert cut_to(sent["answer"], again) == sent["answer"], sent["path"]

    path, tokens = then["running"]["path"], then["running"]["tokens"]
    assert body_of(api.post(f"{path}/undo/accept", {}, tokens[2]))["game"]["ply"] == 0
    assert body_of(api.post(f"{path}/actions", {"actions": [TAKE_A_1]}, tokens[0]))["game"]["ply"] == 1
    waiting = then["waiting"]
    assert body_of(api.get(f"/v1/tournaments/{waiting['id']}/pending", waiting["token"], wait=30))["pending"]
