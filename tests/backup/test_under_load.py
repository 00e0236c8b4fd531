"""Backups of a server on which people play. The seed fixes their choices, but not how they interleave."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from projectl.settings import Settings
from projectl.store import Store, backup
from tests.support.processes import Redis, wait_until
from tests.support.restores import inconsistencies
from tests.support.retrying_client import TAKE_A_PIECE, Patient

NAMES = ("ann", "bob", "cai", "dee")
BACKUPS = 2
TABLES = 3


class Load:
    """Each step sends one request. A backup lets a few steps pass after each line, so it is slow on any machine."""

    def __init__(self, url):
        self.url, self.client = url, Patient(url)
        self.tokens = {name: self.client.post("/v1/players", {"name": name})["token"] for name in NAMES}
        self.games, self.tournaments = [], []
        self.allowed, self.steps, self.stopping = threading.Semaphore(0), [], threading.Event()

    def play(self, seed):
        client, choices = Patient(self.url), random.Random(seed)
        while True:
            for _ in self._game(client, choices):
                self.steps.append(seed)
                self.allowed.acquire()
                if self.stopping.is_set():
                    return

    def _game(self, client, choices):
        names, kind = choices.sample(NAMES, 2), choices.choice(["rated", "rated", "rated", "bot", "deleted"])
        tokens = [self.tokens[name] for name in names]
        seats = [{"player": names[0]}, {"bot": "random"} if kind == "bot" else {"player": names[1]}]
        visibility = choices.choice(["public", "private"])
        body = {"seats": seats, "rated": kind != "deleted", "visibility": visibility}
        self.games.append(game := client.post("/v1/games", body, tokens[0])["game"]["id"])
        path = f"/v1/games/{game}"
        yield
        if kind != "bot":
            client.post(f"{path}/join", {}, tokens[1])
            yield
        client.post(f"{path}/actions", {"actions": [TAKE_A_PIECE] * 3}, tokens[0])
        yield
        if kind == "deleted":
            assert client.send("DELETE", path, token=tokens[0]).ok
        else:
            client.post(f"{path}/resign", {}, tokens[0] if kind == "bot" else choices.choice(tokens))
        yield

    def go_on(self, tables):
        """Awaits one step. Another runs on while the caller does."""
        before = len(self.steps)
        self.allowed.release(2)
        wait_until(
            lambda: len(self.steps) > before or any(each.done() and each.result() for each in tables), pause=0.002
        )

    def back_up(self, settings, tables):
        self.tournaments.append(self.client.start_tournament(10, seed=len(self.tournaments)))
        lines = []
        for line in backup.dump(settings):
            lines.append(line)
            if not line.startswith(b'{"kind":"creation"'):
                self.go_on(tables)
        return lines


def test_each_backup_of_a_busy_server_restores_whole(start, serve):
    redis, flags = start(Redis), ("--workers", 1, "--rate-limit", "off")
    load, taken = Load(serve("--redis-url", redis.url, *flags).url), []
    with ThreadPoolExecutor(TABLES) as threads:
        tables = [threads.submit(load.play, seed) for seed in range(TABLES)]
        try:
            while not all(load.client.get("/v1/me", token)["rated_games"] for token in load.tokens.values()):
                load.go_on(tables)
            for _ in range(BACKUPS):
                taken.append(load.back_up(Settings(redis.url), tables))
        finally:
            load.stopping.set()
            load.allowed.release(TABLES)
    for table in tables:
        table.result()

    for number, lines in enumerate(taken):
        settings = Settings(redis.url, key_prefix=f"restored{number}")
        server = serve("--redis-url", redis.url, "--key-prefix", settings.key_prefix, *flags)
        backup.load(settings, lines)
        client = Patient(server.url)
        assert inconsistencies(client, load.tokens, load.games, load.tournaments) == []
        assert all(client.get("/v1/me", token)["rated_games"] for token in load.tokens.values())
        assert client.get(load.tournaments[number])["played"] == 10

    # The check can fail.
    store, ann = Store(settings), client.get("/v1/me", load.tokens["ann"])["id"]
    store.redis.call("DEL", store.keys.of("games", ann))
    store.redis.call("HINCRBY", store.keys.of("player", ann), "rated_games", 1)
    store.redis.call("RPUSH", feed := store.keys.of("feed", ann), store.redis.call("LINDEX", feed, -1))
    store.redis.call("HINCRBY", store.keys.of("player", ann), "feed", 1)
    store.redis.call("HDEL", store.keys.of("results", load.tournaments[0][-32:]), 0)
    found = inconsistencies(Patient(server.url, seconds=0), load.tokens, load.games, load.tournaments)
    assert {sentence.partition(":")[0] for sentence in found} == {"list", "rating", "feed", "count"}
