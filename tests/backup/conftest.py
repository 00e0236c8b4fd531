import pytest

from tests.support.backups import Backups
from tests.support.stores import fresh_store


@pytest.fixture
def store(redis_url):
    return fresh_store(redis_url)


@pytest.fixture
def backups(redis_url):
    return Backups(redis_url)
