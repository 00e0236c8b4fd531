"""Clients and bots play through two APIs and two workers, while all of these and Redis are killed.

The seed fixes the victims, the pauses, the deals and the clients' choices. It cannot fix how processes interleave.
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil

from tests.faults.history import History
from tests.faults.lossy import LossyProxy
from tests.faults.players import hold_tournaments, play_tables
from tests.support.processes import Redis, Serve, Worker, free_port, wait_until
from tests.support.retrying_client import Patient

TABLES = 6
HTTP_LOSS, REDIS_LOSS = 0.03, 0.001

# A "child" is the innermost process, which its own parent must replace. The rest are killed whole.
VICTIMS = ("redis", "api", "worker", "api child", "worker child")


class Chaos:
    def __init__(self, folder, seed):
        self.folder, self.seed = folder, seed
        self.history = History()
        self.kills = Counter()

    def run(self, kills):
        with ExitStack() as stack:
            self._lay_out(stack)
            self._play_through(kills)
            self._set_loss(0, 0)
            wait_until(self._revive, "every process to be back")
            self.history.gather(Patient(self.apis[0].url), self.redis.url)
        return self

    def figures(self):
        answers = [answer for told in self.history.told.values() for answer in told.answers]
        return {
            "kills": dict(self.kills),
            "dropped HTTP replies": sum(proxy.dropped for proxy in self.http_proxies),
            "dropped Redis replies": self.redis_proxy.dropped,
            "acknowledged": sum(answer.status == 200 for answer in answers),
            "refused": sum(answer.status != 200 for answer in answers),
            "games": len(self.history.held),
            "tournaments": len(self.history.tournaments),
            "events": sum(len(held.log) for held in self.history.held.values()),
        }

    def _lay_out(self, stack):
        self.redis = stack.enter_context(Redis(self.folder / "redis", durable=True))
        self.redis_proxy = stack.enter_context(LossyProxy(self.redis.port, 0, self.seed))
        store = ("--redis-url", f"redis://127.0.0.1:{self.redis_proxy.port}", "--log-level", "warning")
        ports = [free_port(), free_port()]
        self.apis = [Serve(self.folder / f"api{port}", *store, "--port", port, "--bot-workers", 0) for port in ports]
        self.workers = [Worker(self.folder / f"worker{number}", *store) for number in (1, 2)]
        self.http_proxies = [stack.enter_context(LossyProxy(port, 0, self.seed + n)) for n, port in enumerate(ports)]
        for process in self.apis + self.workers:
            stack.push(process.launch())
        for process in self.apis + self.workers:
            process.wait_until_ready()
        self._set_loss(HTTP_LOSS, REDIS_LOSS)

    def _set_loss(self, http, redis):
        self.redis_proxy.loss = redis
        for proxy in self.http_proxies:
            proxy.loss = http

    def _play_through(self, kills):
        urls, stopping = [f"http://127.0.0.1:{proxy.port}" for proxy in self.http_proxies], threading.Event()
        with ThreadPoolExecutor(TABLES + 1) as threads:
            self._playing = [
                threads.submit(play, lambda: Patient(*urls), self.history, f"{self.seed}/{number}", stopping)
                for number, play in enumerate([play_tables] * TABLES + [hold_tournaments])
            ]
            try:
                self._strike(kills)
            finally:
                stopping.set()
            self._wait(lambda: all(player.done() for player in self._playing), "the last games", seconds=400)

    def _strike(self, kills):
        choices, victims = random.Random(self.seed), []
        for _ in range(kills):
            victims = victims or choices.sample(VICTIMS, len(VICTIMS))
            victim, which = victims.pop(), choices.randrange(2)
            # Each kill must hit play in progress, though the last victim may still be starting.
            enough = self._answers() + choices.randint(5, 40)
            self._wait(lambda enough=enough: self._answers() >= enough, "play to go on")
            self._wait(lambda victim=victim, which=which: self._kill(victim, which), f"{victim} to be back")
            self.kills[victim] += 1
            time.sleep(choices.uniform(0, 0.3))

    def _kill(self, victim, which):
        kind, _, child = victim.partition(" ")
        process = {"redis": self.redis, "api": self.apis[which], "worker": self.workers[which]}[kind]
        if not (process.running and process.is_ready()):
            return False
        if not child:
            process.kill()
            return True
        with suppress(IndexError, psutil.NoSuchProcess):
            process.descendants()[-1].kill()
            return True
        return False

    def _answers(self):
        return sum(len(told.answers) for told in list(self.history.told.values()))

    def _revive(self):
        """Starts what is not running, as systemd would. True if all are ready."""
        processes = [self.redis, *self.apis, *self.workers]
        for process in processes:
            if not process.running:
                process.launch()
        return all(process.is_ready() for process in processes)

    def _wait(self, condition, what, seconds=120):
        def check():
            self._revive()
            for player in self._playing:
                if player.done():
                    player.result()
            return condition()

        wait_until(check, what, seconds)
