import pytest
import redis

from projectl.store.keys import Keys
from tests.support.api import TAKE_A_1, Api, body_of, code_of
from tests.support.processes import Serve

KEYS = Keys("projectl")

DAMAGE = {
    "cut-off snapshot": lambda r, game, log: r.hset(game, "snapshot", r.hget(game, "snapshot")[:99]),
    "newer format": lambda r, game, log: r.hset(game, "snapshot", b'{"format": 99}'),
    "no such format": lambda r, game, log: r.hset(game, "snapshot", b'{"format": 0}'),
    "unknown card": lambda r, game, log: r.hset(game, "snapshot", r.hget(game, "snapshot").replace(b'"2":', b'"9":')),
    "wrong type": lambda r, game, log: r.set(game, "x"),
    "short log": lambda r, game, log: r.rpop(log),
}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("damage"), "--workers", 1) as process:
        yield process


@pytest.mark.parametrize("damage", DAMAGE)
def test_one_damaged_game_affects_no_other(own_server, damage):
    api = Api(own_server.url)
    broken = api.create(visibility="public", turn_seconds=600)
    with redis.Redis.from_url(own_server.embedded_url) as client:
        DAMAGE[damage](client, KEYS.of("game", broken.id), KEYS.of("log", broken.id))
        client.zadd(KEYS.due(int(broken.id[:2], 16) % 64), {f"game:{broken.id}": 0})
    response = broken.act(0, TAKE_A_1)
    assert code_of(response) == (500, "internal_error")
    assert ("newer release" if damage == "newer format" else "damaged") in response.json()["detail"]
    assert response.headers["X-Request-Id"] in response.json()["detail"]
    sound = api.create([{"bot": "greedy"}] * 2, visibility="public", rules={"max_rounds": 2})
    sound.wait_until_over()
    assert body_of(api.get("/v1/games", limit=2))["games"][0]["id"] == sound.id
