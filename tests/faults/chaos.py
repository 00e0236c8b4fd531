"""Clients and bots play through two APIs and two workers, while faults strike all of these and Redis.

The seed fixes the victims, the pauses, the deals and the clients' choices. It cannot fix how processes interleave.
"""

import random
import threading
import time
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise

from tests.faults.backups import Backups
from tests.faults.history import History
from tests.faults.lossy import LossyProxy
from tests.faults.players import (
    Pace,
    found_leagues,
    hold_tournaments,
    play_games,
    read_feed,
    register,
    unawaited_threads,
)
from tests.faults.skew import SkewedClock
from tests.support.processes import Serve, Worker, free_port, wait_until
from tests.support.replication import ClusterGroup, SentinelGroup, SingleRedis
from tests.support.retrying_client import Patient

GAMES_AT_ONCE = 4
HTTP_LOSS, REDIS_LOSS = 0.03, 0.001
STORES = {"single": SingleRedis, "sentinel": SentinelGroup, "cluster": ClusterGroup}


class Chaos:
    def __init__(self, folder, seed, store="single", min_replicas=0, pause=0.0, turn_seconds=600, rest=1, leagues=True):
        """`pause` is the players' rest between two actions, and `rest` that between two tournaments, in seconds."""
        self.folder, self.seed, self.store, self.min_replicas = folder, seed, store, min_replicas
        self._pace = Pace(pause, threading.Event(), turn_seconds, rest)
        self._organisers = [hold_tournaments, *[found_leagues] * leagues]
        self.choices = random.Random(seed)
        self.history = History()
        self.struck = Counter()
        self._redis_proxy = None
        self._playing = []
        self._strikes = []
        self._over = threading.Event()

    def run(self, faults, report=lambda fault: None):
        with ExitStack() as stack:
            self._lay_out(stack)
            stack.callback(self._over.set)  # After a failure, this ends the clients that are still trying.
            self._open_feeds()
            self._play_through(faults, report)
            self._set_loss(0, 0)
            self.settled()
            self.wait(lambda: all(process.is_ready() for process in self.apis + self.workers), "all to be back")
            self.history.gather(Patient(self.apis[0].url), self.redis.settings())
            self.backups.check(self.history)
        return self

    def figures(self):
        answers = [answer for told in self.history.told.values() for answer in told.answers]
        acknowledged = sorted(answer.answered_at for answer in answers if answer.status == 200)
        return {
            "faults": dict(self.struck),
            "longest gap between acknowledged actions": self._longest(pairwise(acknowledged)),
            "longest wait for one answer": self._longest((each.sent_at, each.answered_at) for each in answers),
            "backups taken, and restored": (self.history.backups_taken, len(self.history.restores)),
            "dropped HTTP replies": sum(proxy.dropped for proxy in self.http_proxies),
            "dropped Redis replies": self._redis_proxy.dropped if self._redis_proxy else 0,
            "acknowledged": sum(answer.status == 200 for answer in answers),
            "refused": sum(answer.status != 200 for answer in answers),
            "games": len(self.history.held),
            "tournaments": len(self.history.tournaments),
            "leagues": len(self.history.leagues),
            "seeks": len(self.history.seeks),
            "events": sum(len(held.log) for held in self.history.held.values()),
            "packed games": sum(held.is_packed for held in self.history.held.values()),
            "rated games": sum(held.game["rated"] for held in self.history.held.values()),
            "feed events": sum(len(account.feed) for account in self.history.accounts.values()),
        }

    def _longest(self, spans):
        """While faults struck, since the last games are few and go at their own pace."""
        began, ended = max(
            (span for span in spans if span[0] < self._strikes[-1][1]), key=lambda span: span[1] - span[0]
        )
        causes = [name for start, end, name in self._strikes if start < ended and end > began - 1]
        return f"{ended - began:.1f} s, at {', '.join(causes)}"

    def ready(self, processes):
        """One of them, once it is up."""
        process = self.choices.choice(processes)
        self.wait(lambda: process.running and process.is_ready(), f"{process.folder.name} to be back")
        return process

    def settled(self):
        """The Redis servers, once they have recovered. No replication survives the loss of every copy."""
        self.wait(self.redis.is_settled, "the Redis servers to settle")
        return self.redis

    def wait(self, condition, what, seconds=180, leaving=None):
        """Meanwhile starts what is not running, as systemd would, except for `leaving`."""

        def check():
            for process in [*self.redis.processes, *self.apis, *self.workers]:
                if not process.running and process is not leaving:
                    process.launch()
            for player in self._playing:
                if player.done():
                    player.result()
            return condition()

        return wait_until(check, what, seconds, pause=0.15)

    def _lay_out(self, stack):
        self.redis = stack.enter_context(STORES[self.store](self.folder)).settle()
        flags = self.redis.flags()
        if self.store == "single":  # The others tell their clients where to connect, past any proxy.
            self._redis_proxy = stack.enter_context(LossyProxy(self.redis.nodes[0].port, 0, self.seed))
            flags = ["--redis-url", f"redis://127.0.0.1:{self._redis_proxy.port}"]
        flags += ["--min-replicas", self.min_replicas, "--log-level", "warning"]
        ports = [free_port(), free_port()]
        self.backups = Backups(self.folder / "backups", stack)
        self.clocks = [SkewedClock(self.folder / f"clock{number}") for number in (0, 1)]
        machines = list(zip(ports, self.clocks, strict=True))
        self.apis = [
            Serve(self.folder / f"api{port}", *flags, "--port", port, "--bot-workers", 0, env=clock.env)
            for port, clock in machines
        ]
        self.workers = [Worker(self.folder / f"worker{port}", *flags, env=clock.env) for port, clock in machines]
        self.http_proxies = [stack.enter_context(LossyProxy(port, 0, self.seed + n)) for n, port in enumerate(ports)]
        for process in self.apis + self.workers:
            stack.push(process.launch())
        for process in self.apis + self.workers:
            process.wait_until_ready()
        self._set_loss(HTTP_LOSS, REDIS_LOSS)

    def _set_loss(self, http, redis):
        if self._redis_proxy:
            self._redis_proxy.loss = redis
        for proxy in self.http_proxies:
            proxy.loss = http

    def _new_client(self):
        return Patient(*(f"http://127.0.0.1:{proxy.port}" for proxy in self.http_proxies), abandoned=self._over)

    def _open_feeds(self):
        """Half of the players read a stream, and the others poll."""
        register(self._new_client(), self.history)
        for number, account in enumerate(self.history.accounts.values()):
            threading.Thread(
                target=read_feed, args=(self._new_client(), account, number % 2, self._over), daemon=True
            ).start()

    def _play_through(self, faults, report):
        pace, players = self._pace, [play_games] * GAMES_AT_ONCE + self._organisers
        with unawaited_threads(len(players)) as threads:
            self._playing = [
                threads.submit(play, self._new_client, self.history, f"{self.seed}/{number}", pace)
                for number, play in enumerate(players)
            ]
            try:
                for fault in faults:
                    self._strike(fault)
                    report(fault)
            finally:
                pace.stopping.set()
            self.wait(lambda: all(player.done() for player in self._playing), "the last games", seconds=400)

    def _strike(self, fault):
        # Each fault must hit play in progress, though the last victim may still be starting.
        enough = self._answers() + self.choices.randint(4, 16)
        self.wait(lambda: self._answers() >= enough, "play to go on")
        time.sleep(self.choices.uniform(0, 0.1))
        began = time.monotonic()
        fault(self)
        self._strikes.append((began, time.monotonic(), fault.__name__))
        self.struck[fault.__name__] += 1

    def _answers(self):
        return sum(len(told.answers) for told in list(self.history.told.values()))
