"""Tests that take `client` or `proxied` run with `Client`, `AsyncClient` and the TypeScript client."""

import asyncio
import inspect
import threading
from contextlib import ExitStack, closing

import pytest

from projectl_sdk import AsyncClient, Client
from tests.sdk.bridge import Node, TypeScriptClient
from tests.support.proxy import Proxy


class Blocking:
    def __init__(self, client, loop):
        self._client, self._loop = client, loop

    def __getattr__(self, name):
        return lambda *args, **kwargs: self._settle(getattr(self._client, name)(*args, **kwargs))

    def _settle(self, result):
        if isinstance(result, AsyncClient):
            return Blocking(result, self._loop)
        if inspect.isasyncgen(result):
            return iter(lambda: self._wait(lambda: anext(result, None)), None)
        return self._wait(lambda: result) if inspect.isawaitable(result) else result

    def _wait(self, begin):
        async def wait():
            return await begin()  # In the loop's thread, so that the loop closes a generator that is left open.

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()


@pytest.fixture(scope="session")
def loop():
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        yield loop
        asyncio.run_coroutine_threadsafe(loop.shutdown_asyncgens(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


@pytest.fixture(scope="session")
def node():
    with closing(Node()) as node:
        yield node


@pytest.fixture(params=["sync", "async", pytest.param("typescript", marks=pytest.mark.slow)])
def connect(request, loop):
    """`connect(url, **options)` gives a client of each kind."""

    def connect(url, **options):
        if request.param == "typescript":
            return TypeScriptClient(request.getfixturevalue("node"), url, **options)
        client = Client(url, **options) if request.param == "sync" else Blocking(AsyncClient(url, **options), loop)
        return clients.enter_context(closing(client))

    with ExitStack() as clients:
        yield connect


@pytest.fixture
def client(connect, server):
    return connect(server.url)


@pytest.fixture
def other(server):
    """For what a rival does while `choose` runs, which holds up the loop of an `AsyncClient`."""
    with Client(server.url) as client:
        yield client


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as proxy:
        yield proxy


@pytest.fixture
def proxied(connect, proxy):
    return connect(proxy.url)
