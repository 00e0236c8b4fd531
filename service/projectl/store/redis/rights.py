"""Whether a Redis user may do all that the server does.

A script is not rolled back, so a right that is missing half-way through would leave half a change.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from redis import Redis, exceptions

from ..keys import Keys

# Gives the first of the commands that the user may not run.
_FIRST_FORBIDDEN = """#!lua flags=no-writes,allow-stale
for _, line in ipairs(ARGV) do
    local words = {}
    for word in line:gmatch('%S+') do words[#words + 1] = word end
    if not redis.acl_check_cmd(unpack(words)) then return line end
end
"""

# At least one command of each kind that the server or RQ uses.
_DATA_COMMANDS = (
    *("GET KEY", "HGETALL KEY", "LRANGE KEY 0 1", "ZCOUNT KEY 0 1"),
    *("SET KEY v", "HSET KEY f v", "RPUSH KEY v", "SADD KEY v", "ZADD KEY 0 v", "EXPIRE KEY 1", "UNLINK KEY"),
    "EVALSHA sha 0",
)
_GAME_COMMANDS = ("SCAN 0", "PUBLISH CHANNEL v", "SUBSCRIBE CHANNEL", "UNSUBSCRIBE", "PING")
_QUEUE_COMMANDS = ("MULTI", "EXEC", "BLPOP KEY 1", "DEL KEY", "SCRIPT LOAD source")


class Needs(NamedTuple):
    """Each command is tried on each key. A `*` in a key stands for a name that is made up while the server runs."""

    keys: Sequence[str]
    commands: Sequence[str]


def needs_of_games(keys: Keys, waits_for_replicas: bool) -> Needs:
    return Needs([keys.due(0)], [*_DATA_COMMANDS, *_GAME_COMMANDS, *["WAIT 1 1"] * waits_for_replicas])


def needs_of_queue(keys: Keys) -> Needs:
    of_rq = ["rq:queues", f"rq:queue:{keys.prefix}-live", "rq:job:*", "rq:workers", "rq:worker:*"]
    of_lanes = map(keys.plain, ["lanes", "backlog:*", "backlogged"])
    return Needs([*of_rq, *of_lanes], [*_DATA_COMMANDS, *_QUEUE_COMMANDS])


def missing_right(client: Redis, keys: Keys, needs: Needs) -> str | None:
    """The first thing that the user may not run, and what to grant it."""
    channel, wanted = keys.channel("0"), {}
    for key in needs.keys:
        names = {"KEY": key, "CHANNEL": channel}
        for command in needs.commands:
            words = command.split()
            target = f" on the channel {channel}" if "CHANNEL" in words else f" on {key}" if "KEY" in words else ""
            wanted[" ".join(names.get(word, word) for word in words)] = words[0] + target
    if forbidden := _first_forbidden(client, list(wanted), needs.keys[0]):
        rights = f"~{keys.prefix}:* ~rq:* &{keys.prefix}:* +@all -@dangerous"
        return f"{wanted[forbidden.decode()]}. Grant it: {rights}"
    return None


def _first_forbidden(client: Redis, lines: list[str], key: str) -> Any:
    """Any node of a cluster runs a script without keys, but ElastiCache Serverless runs only those that name one."""
    try:
        return client.eval(_FIRST_FORBIDDEN, 0, *lines)
    except exceptions.ResponseError as refusal:
        try:
            return client.eval(_FIRST_FORBIDDEN, 1, key, *lines)
        except exceptions.MovedError:
            raise refusal from None
