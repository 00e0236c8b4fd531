import pytest

from projectl_sdk import Client
from tests.support.proxy import Proxy


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as proxy:
        yield proxy


@pytest.fixture
def proxied(proxy):
    with Client(proxy.url) as client:
        yield client
