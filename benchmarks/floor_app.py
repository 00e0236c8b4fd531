"""The least that a Flask server can do for an action: `python -m benchmarks.floor_app REDIS_URL PORT WORKERS`.

It has the real server's gunicorn set-up, Redis client and JSON library, so that only the real work differs.
"""

import sys
from functools import partial
from typing import Any

# With the view and the event, these make an answer as long as the real one.
_SHOWN = (
    "id",
    "version",
    "ply",
    "seats",
    "created_at",
    "updated_at",
    "visibility",
    "undo",
    "owner_hash",
    "invite_hash",
    "token_secret",
    "bot_seed",
)

_COMMIT = """
if redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
redis.call('RPUSH', KEYS[2], ARGV[3])
return 1
"""


def create_app(redis_url: str) -> Any:
    # Imported here, after gevent has patched the standard library.
    import orjson
    from flask import Flask, Response, request

    from projectl.store.redis.connection import plain_client

    app = Flask("floor")
    client: Any = plain_client(redis_url)
    commit = client.script_load(_COMMIT)

    @app.post("/v1/games/<game_id>/actions")
    def act(game_id: str) -> Response:
        body = orjson.loads(request.get_data())
        key = f"floor:{game_id}"
        table = orjson.loads(client.get(key))
        base = table["version"]
        table["version"] = base + 1
        event = {"version": base + 1, "type": "action", "at": table["updated_at"], "action": body["actions"][0]}
        written = client.evalsha(commit, 2, key, f"{key}:log", base, orjson.dumps(table), orjson.dumps(event))
        answer = {name: table[name] for name in _SHOWN} | {"game": table["position"]["view"], "events": [event]}
        return Response(orjson.dumps(answer), 200 if written else 409, content_type="application/json")

    print("The floor is ready", flush=True)
    return app


if __name__ == "__main__":
    from projectl.runtime.http_server import serve_wsgi

    url, port, workers = sys.argv[1:]
    serve_wsgi(partial(create_app, url), f"127.0.0.1:{port}", workers=int(workers))
