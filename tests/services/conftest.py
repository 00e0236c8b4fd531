import time

import pytest

from tests.support.stores import fresh_store


@pytest.fixture
def store(redis_url):
    return fresh_store(redis_url)


@pytest.fixture
def skip_ahead(monkeypatch, store):
    """Moves this process's wall clock forward by some seconds, in which the API was `up`, `down` or `back`."""

    def skip(seconds, api="up"):
        before, now = time.time(), time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)
        if api != "down":
            store.redis.call("SET", store.keys.per_tag("heartbeat", 0), time.time())
        if api == "back":
            store.redis.call("ZADD", store.keys.per_tag("outages", 0), time.time(), f"{before} {time.time()}")

    return skip
