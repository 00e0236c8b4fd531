"""What one client's many bot games do to another's."""

import sys
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from time import perf_counter, process_time, sleep

from projectl.bots import BUILT_IN, play_turn
from projectl.engine import new_game
from tests.support.processes import Serve, wait_until

from .figures import Figure, Size
from .games import SEATS, create
from .servers import Servers, cpu_seconds, family, port_of
from .wire import Connection

_HEAVY_ADDRESS = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
_TURN = {"actions": [{"type": "upgrade", "take": "1"}] * 3}


def busy_workers(size: Size) -> Iterator[Figure]:
    turn, scale = _experts_turn(), size.scale
    with Servers() as servers:
        server = servers.start(Serve, "--bot-workers", 1)
        person, heavy = (
            servers.connect(server),
            servers.enter_context(closing(Connection(port_of(server), _HEAVY_ADDRESS))),
        )
        _greedys_answer(person)  # The worker is still starting.
        for _ in range(max(1, int(40 * scale))):
            create(heavy, seats=[*[{"bot": "expert"}] * 3, SEATS[0]])
        waits = [_greedys_answer(person) for _ in range(max(1, size.turns // 10))]
        yield Figure("Greedy's answer beside 40 tables of experts, in expert's turns", median(waits) / turn, at_most=4)
        for _ in range(max(1, int(300 * scale))):
            create(heavy, seats=[{"bot": "expert"}] * 2)
        began = perf_counter()
        created = person.call("POST", "/v1/tournaments", {"bots": ["greedy", "random"], "games": 4})
        wait_until(lambda: person.call("GET", f"/v1/tournaments/{created['tournament']['id']}")["status"] == "finished")
        yield Figure("A tournament of 4 games beside 300 expert games", perf_counter() - began, "s")
    small, large = (_idle_cpu(max(2, int(games * scale)), size.seconds / 2) for games in (300, 3_000))
    yield Figure("Idle CPU with 3,000 bot games waiting, against 300", large / small, "x", at_most=1.5)


def _experts_turn() -> float:
    state, bot, began = new_game(4, seed=0), BUILT_IN["expert"](), process_time()
    for _ in range(turns := 12):
        state = play_turn(bot, state, state.to_act[0], "0")[-1][1]
    return (process_time() - began) / turns


def _greedys_answer(connection: Connection) -> float:
    game_id, tokens = create(connection, seats=[SEATS[0], {"bot": "greedy"}])
    began = perf_counter()
    version = connection.call("POST", f"/v1/games/{game_id}/actions", _TURN, tokens[0])["game"]["version"]
    connection.call("GET", f"/v1/games/{game_id}/events?after={version}&wait=50")
    return perf_counter() - began


def _idle_cpu(games: int, seconds: float) -> float:
    """Of an API process and Redis, with no worker."""
    with Servers() as servers:
        redis = servers.redis()
        api = servers.api(redis)
        connection, processes = servers.connect(api), family(api) + family(redis)
        for _ in range(games):
            create(connection, seats=[{"bot": "expert"}] * 2)
        sleep(seconds / 2)
        before = cpu_seconds(processes)
        sleep(seconds + 0.5)
        return cpu_seconds(processes) - before


def idle(size: Size) -> Iterator[Figure]:
    with Servers() as servers:
        redis = servers.redis()
        server = servers.api(redis, bot_workers=1)
        _greedys_answer(servers.connect(server))
        processes, seconds = family(server) + family(redis), 2.4 * size.seconds
        sleep(8 * size.scale)  # It stays alert for some seconds after a write.
        with redis.client() as client:
            commands, cpu = client.info()["total_commands_processed"], cpu_seconds(processes)
            sleep(seconds)
            commands, cpu = client.info()["total_commands_processed"] - commands, cpu_seconds(processes) - cpu
    yield Figure("Redis commands a second, for an API process and a worker", commands / seconds)
    yield Figure("Their CPU and Redis's", 100 * cpu / seconds, "% of a core")


BENCHMARKS = {"workers": busy_workers, "idle": idle}
