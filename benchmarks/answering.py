"""How long a person waits for greedy, on the embedded store with one bot worker."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random
from statistics import median
from time import perf_counter, sleep
from typing import Any

import orjson

from projectl.bots import BUILT_IN, ask
from projectl.domain.limits import TOURNAMENT_GAMES
from projectl.engine import action_to_json
from tests.support.processes import Serve, wait_until

from .figures import Failed, Figure, Size
from .games import SEATS, create
from .rounds import median_ratio, percentiles, take_turns
from .servers import Servers, cpu_seconds, family
from .streams import open_stream
from .wire import PATIENCE_SECONDS, Connection

_TURNS_A_ROUND = 50
_LONGEST_PAUSE = 0.1
_IDLE_SECONDS = 0.3
_MESSAGE = re.compile(rb"data: (.*)\n\n")


def greedy_answers(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        server = servers.start(Serve, "--bot-workers", 1)
        person = _Person(servers, server, min(size.turns, _TURNS_A_ROUND))
        rounds = max(1, size.turns // _TURNS_A_ROUND)
        quiet, busy = take_turns([person.play, person.play_beside_a_tournament], rounds, size.seconds, warm_up=False)
    yield from percentiles("Greedy's answer", list(chain(*quiet)))
    yield from percentiles("Greedy's answer beside a tournament", list(chain(*busy)))
    slowdown = median_ratio(list(map(median, busy)), list(map(median, quiet)))
    yield Figure("Greedy's answer beside a tournament, against without", slowdown, "x")


class _Person:
    def __init__(self, servers: Servers, server: Serve, turns: int) -> None:
        self._servers, self._server, self._turns = servers, server, turns
        self._connection = servers.connect(server)
        self._waits = chain.from_iterable(map(self._waits_in_game, count()))
        next(self._waits)  # The worker is still starting.

    def play(self) -> list[float]:
        """The wait after each of some turns."""
        wait_until(self._is_idle, "a cancelled tournament's last games")
        return list(islice(self._waits, self._turns))

    def play_beside_a_tournament(self) -> list[float]:
        wanted = {"bots": ["expert", "greedy"], "games": TOURNAMENT_GAMES}
        created = self._connection.call("POST", "/v1/tournaments", wanted)
        path = f"/v1/tournaments/{created['tournament']['id']}"
        wait_until(lambda: any(game["ply"] for game in self._get(f"{path}/games")["games"]), "the tournament to start")
        waits = list(islice(self._waits, self._turns))
        if self._get(path)["status"] != "running":
            raise Failed("The tournament stopped before the person did.")
        self._connection.call("DELETE", path, token=created["owner_token"])
        return waits

    def _is_idle(self) -> bool:
        processes = family(self._server)
        before = cpu_seconds(processes)
        sleep(_IDLE_SECONDS)
        return cpu_seconds(processes) - before < _IDLE_SECONDS / 4

    def _get(self, path: str) -> Any:
        return self._connection.call("GET", path)

    def _waits_in_game(self, seed: int) -> Iterator[float]:
        game_id, tokens = create(self._connection, seed=seed, seats=[SEATS[0], {"bot": "greedy"}])
        path, stream = f"/v1/games/{game_id}", open_stream(self._servers.connect(self._server), game_id)
        game, bot, chance = self._get(path), BUILT_IN["greedy"](), Random(seed)
        while game["phase"] not in ("finishing_touches", "over"):
            body = {"actions": [action_to_json(ask(bot, game, 0, str(seed)))]}
            if game["players"][0]["actions_left"] == 1:
                sleep(chance.uniform(0, _LONGEST_PAUSE))  # Or the person would fall in step with the worker.
            game = self._connection.call("POST", f"{path}/actions", body, tokens[0])["game"]
            if game["to_act"] == [1]:
                yield _arrival_of_action(stream, game["version"]) - self._connection.sent_at
                game = self._get(path)


def _arrival_of_action(stream: Connection, after: int) -> float:
    received, end = b"", perf_counter() + PATIENCE_SECONDS
    while perf_counter() < end:
        received += stream.read()
        arrival = perf_counter()
        for event in map(orjson.loads, _MESSAGE.findall(received)):
            if event["version"] > after and event["type"] == "action":
                return arrival
    raise Failed(f"Greedy did not answer in {PATIENCE_SECONDS} seconds.")


BENCHMARKS = {"answer": greedy_answers}
