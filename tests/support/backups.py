"""Backups of stores that tests drive without HTTP."""

import json
from base64 import b64encode
from itertools import count

import pytest

from projectl.services.auth import Caller
from projectl.services.games import lifecycle as games
from projectl.services.games import seats
from projectl.services.players import accounts, queries
from projectl.services.tokens import check_token, hash_token
from projectl.settings import Settings
from projectl.store import backup
from tests.support.stores import end_turn, fresh_store


class Backups:
    def __init__(self, redis_url):
        self.url = redis_url

    def settings(self, store):
        return Settings(self.url, key_prefix=store.keys.prefix)

    def dump(self, store):
        return backup.dump(self.settings(store))

    def restore(self, lines, into=None):
        store = into or fresh_store(self.url)
        self.loaded = backup.load(self.settings(store), list(lines))
        return store

    def at_every_moment(self, story):
        """Runs a generator once for each line of a backup, with what lies between its two yields after that line.

        Its second yield gives it the restored store.
        """
        for moment in count(1):
            store, lines = fresh_store(self.url), []
            steps = story(store)
            next(steps)
            for line in self.dump(store):
                lines.append(line)
                if len(lines) == moment:
                    next(steps)
            with pytest.raises(StopIteration):
                steps.send(self.restore(lines))
            if len(lines) == moment:
                return


def format_2_lines(store, *kinds):
    """These kinds of entries as format 2 has them, and in the order in which it read them."""
    parts = {
        "tournament": {"tournament": "HGETALL", "open": "SMEMBERS", "results": "HGETALL"},
        "game": {"game": "HGETALL", "log": "LRANGE"},
        "analysis": {"analysis": "HGETALL"},
        "outbox": {"outbox": "ZRANGE"},
        "player": {"player": "HGETALL", "games": "ZRANGE", "feed": "LRANGE", "received": "HGETALL"},
    }

    def read(command, key):
        if command == "HGETALL":
            pairs = store.redis.call(command, key).items()
            values = [each for k, v in pairs for each in (k, b64encode(v) if k.startswith(b"packed") else v)]
        else:
            values = store.redis.call(command, key, *(() if command == "SMEMBERS" else (0, -1)))
        return [each for value in values for each in (value.decode(), "0")[: 1 + (command == "ZRANGE")]]

    return [
        {"kind": kind, "id": each, **{part: read(how, store.keys.of(part, each)) for part, how in parts[kind].items()}}
        for kind in kinds
        for each in store.scan(kind)
    ]


def format_2_file(entries):
    documents = [{"format": "projectl-backup", "format_version": 2}, *entries, {"kind": "end", "entries": len(entries)}]
    return [json.dumps(each).encode() + b"\n" for each in documents]


def sign_up(store, name):
    token = accounts.create_player(store, Caller(), name)["token"]
    return Caller(hash_token(token), token, check_token(store, token, hash_token(token)))


def invite(store, host, guest, **choices):
    chosen = [{"player": each.player.name} for each in (host, guest)]
    return games.create_game(store, host, seats=chosen, **choices)["game"]["id"]


def start_game(store, host, guest, **choices):
    game = invite(store, host, guest, **choices)
    seats.join(store, game, guest)
    return game


def start_rated_game(store, host, guest):
    """The host has finished a turn, so the game counts if the host resigns."""
    game = start_game(store, host, guest, rated=True)
    end_turn(store, game, host)
    return game


def feed(store, caller):
    return [json.loads(event)["type"] for event in queries.feed(store, caller).read(0, 5000).events]


def listed(store, caller, status=None):
    return [game["id"] for game in queries.my_games(store, caller, 100, status)["games"]]


def rating(store, caller):
    me = queries.get_me(store, caller)
    return me["rating"], me["rating_deviation"], me["rated_games"]
