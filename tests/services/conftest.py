import time

import pytest

from tests.support.stores import fresh_store


@pytest.fixture
def store(redis_url):
    return fresh_store(redis_url)


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves this process's wall clock forward by some seconds."""

    def skip(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return skip
