import pytest

from tests.support.api import Api


@pytest.fixture
def api(server):
    return Api(server.url)


@pytest.fixture
def table(api):
    """Two people at a new game. Its white row is W01 to W04, and its black row B01 to B04."""
    return api.create(deal={"white": [f"W{n:02}" for n in range(1, 33)], "black": [f"B{n:02}" for n in range(1, 13)]})
