"""What the Python clients share between processes, event loops and requests."""

import asyncio
import subprocess
import sys

import pytest

from projectl_sdk import AsyncClient, Client
from tests.support.processes import environment, free_port
from tests.support.retrying_client import PEOPLE

FORKING = """
import multiprocessing, sys
from projectl_sdk import Client

client = Client(sys.argv[1], retry_seconds=0)
ids = [client.create_game([{}, {}]).game.id for _ in range(12)] * 10

def fetch(game_id):
    return client.get_game(game_id).id

with multiprocessing.get_context("fork").Pool(4) as pool:
    assert pool.map(fetch, ids, chunksize=1) == ids
assert fetch(ids[0]) == ids[0]
"""


def test_forked_processes_get_their_own_responses(server):
    subprocess.run([sys.executable, "-c", FORKING, server.url], env=environment(), check=True)


@pytest.mark.filterwarnings("error")
def test_an_async_client_works_in_one_event_loop_after_another(server, other):
    game, client = other.create_game(PEOPLE).game, AsyncClient(server.url, retry_seconds=0)
    assert [asyncio.run(client.get_game(game.id)) for _ in range(3)] == [game] * 3


def test_a_connection_is_kept_beside_many_long_polls(proxy, other):
    table = other.create_game(PEOPLE)

    async def main():
        async with AsyncClient(proxy.url) as client:
            polls = asyncio.gather(*(client.get_events(table.game.id, after=2, wait=60) for _ in range(40)))
            while len(proxy.requests) < 40:
                await asyncio.sleep(0.01)
            before = proxy.connections
            for _ in range(10):
                await client.get_health()
            opened = proxy.connections - before
            await client.resign(table.game.id, token=table.seat_tokens[0])
            await polls
            return opened

    assert asyncio.run(main()) < 5


@pytest.mark.parametrize("no_proxy", ["127.0.0.0/8", "fd00::/8,127.0.0.1", ""])
def test_both_clients_read_the_proxy_variables_alike(server, proxy, monkeypatch, no_proxy):
    """With no exemption, only the proxy can answer for a port on which nothing listens."""
    url = server.url if no_proxy else f"http://127.0.0.1:{free_port()}"
    for name, value in {"http_proxy": proxy.url, "all_proxy": "socks5://127.0.0.1:1", "no_proxy": no_proxy}.items():
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    assert Client(url, retry_seconds=0).get_health() == asyncio.run(AsyncClient(url, retry_seconds=0).get_health())
    assert len(proxy.requests) == (0 if no_proxy else 2)
