"""A look at the given Redis before anything starts: can it serve, and will it keep what it is given?

Every message is one line, and free of any password.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from typing import Any, NamedTuple

from redis import Redis, exceptions

from ...domain.errors import UnavailableError
from ...settings import Settings
from ..keys import TAGS, Keys
from .clients import new_client, primary_of, sentinel_clients
from .cluster import Cluster
from .refresher import REDIS_FAILURES
from .url import RedisUrl, parse_redis_url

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
)
_GAME_COMMANDS = ("EVALSHA sha 0", "SCAN 0", "PUBLISH CHANNEL v", "SUBSCRIBE CHANNEL", "UNSUBSCRIBE", "PING")
_QUEUE_COMMANDS = ("MULTI", "EXEC", "BLPOP KEY 1", "DEL KEY")


class _Server(NamedTuple):
    client: Redis
    place: str
    mode: str
    is_replica: bool


def inspect_redis(settings: Settings) -> list[str]:
    """Warnings about settings that can lose games. Raises `UnavailableError` if this Redis cannot serve."""
    if settings.redis_cluster and not settings.queue_url:
        raise UnavailableError("The job queue cannot live on a Redis Cluster. Give a plain Redis with --queue-url.")
    keys = Keys(settings.key_prefix)
    with _server_at(settings.redis_url, settings.redis_cluster) as server:
        if (server.mode == "cluster") != settings.redis_cluster:
            advice = "no cluster node. Drop" if settings.redis_cluster else "a cluster node. Add"
            raise UnavailableError(f"{server.place} is {advice} --redis-cluster.")
        waits = ["WAIT 1 1"] if settings.min_replicas else []
        _check_rights(server, keys, keys.due(0), *_GAME_COMMANDS, *waits)
        warnings = list(_warnings(server, settings))
        if settings.redis_cluster:
            warnings += _cluster_warnings(server, settings.redis_url, keys)
    with _server_at(settings.queue_url or settings.redis_url) as server:
        if server.mode == "cluster":
            raise UnavailableError(f"{server.place} is a cluster node. --queue-url needs a plain Redis.")
        _check_rights(server, keys, "rq:queues", *_QUEUE_COMMANDS)
    return warnings


@contextmanager
def _server_at(text: str, is_cluster: bool = False) -> Iterator[_Server]:
    with _explained("Redis"):
        url = parse_redis_url(text)
    place = f"Redis at {url.place}"
    if url.service:
        _check_sentinels(url)
        place = f"Redis {url.service!r} (through Sentinel at {url.place})"
    elif len(url.addresses) > 1 and not is_cluster:
        raise UnavailableError("Several hosts need redis+sentinel://HOSTS/NAME, or --redis-cluster.")
    with _explained(place):
        clients = [primary_of(text).client()]
        if not url.service:
            clients += [new_client({**url.options, "host": host, "port": port}) for host, port in url.addresses[1:]]
        client, hello = _first_to_answer(clients)
        with client:
            if hello["mode"] == "sentinel":
                advice = f"redis+sentinel://{url.place}/{next(iter(_services(client)), 'NAME')}"
                raise UnavailableError(f"{place} is a Sentinel, which holds no data. Use {advice}")
            if int(hello["version"].partition(".")[0]) < 7:
                raise UnavailableError(f"{place} runs version {hello['version']}. Use Redis 7.0 or later, or Valkey.")
            yield _Server(client, place, hello["mode"], hello.get("role") == "replica")


@contextmanager
def _explained(place: str, password_advice: str = "Give it as redis://:PASSWORD@host.") -> Iterator[None]:
    try:
        yield
    except exceptions.AuthenticationError:
        raise UnavailableError(f"{place} refused the password. {password_advice}") from None
    except exceptions.NoPermissionError as error:
        raise UnavailableError(f"{place} denies its user a right: {error}. Grant +@all -@dangerous.") from None
    except exceptions.ResponseError as error:
        raise UnavailableError(f"{place} answered with an error: {error}. Use Redis 7.0 or later.") from None
    except REDIS_FAILURES as failure:
        raise UnavailableError(f"Cannot reach {place}: {failure}") from None
    except (ValueError, TypeError):
        # The cause may quote a part of the password.
        raise UnavailableError(
            "The Redis URL is not valid. Use redis://[:password@]host[:port][/db], rediss://..., unix:///path or "
            "redis+sentinel://[:password@]host[:port],.../name[/db], and percent-encode the password."
        ) from None


def _first_to_answer(clients: list[Redis]) -> tuple[Redis, dict[str, str]]:
    for client in clients[:-1]:
        with suppress(*REDIS_FAILURES):
            return client, _hello(client)
    return clients[-1], _hello(clients[-1])


def _hello(client: Redis) -> dict[str, str]:
    """Unlike `INFO`, `HELLO` is open to every user."""
    reply = client.execute_command("HELLO", 2)  # type: ignore[no-untyped-call]
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


def _services(sentinel: Redis) -> list[str]:
    return sorted(sentinel.execute_command("SENTINEL MASTERS"))  # type: ignore[no-untyped-call]


def _check_sentinels(url: RedisUrl) -> None:
    place = f"Sentinel at {url.place}"
    with _explained(place, "Give the Sentinels' own as ?sentinel_password=PASSWORD."):
        sentinel, hello = _first_to_answer(sentinel_clients(url))
        with sentinel:
            if hello["mode"] != "sentinel":
                raise UnavailableError(f"Redis at {url.place} is no Sentinel. Name the Sentinels, or use redis://.")
            if url.service not in (known := _services(sentinel)):
                raise UnavailableError(
                    f"{place} knows no primary {url.service!r}. It has: {', '.join(known) or 'none'}."
                )


def _check_rights(server: _Server, keys: Keys, key: str, *commands: str) -> None:
    """A script is not rolled back, so a right that is missing half-way through would leave half a change."""
    names = {"KEY": key, "CHANNEL": keys.channel("0")}
    lines = [" ".join(names.get(word, word) for word in each.split()) for each in (*_DATA_COMMANDS, *commands)]
    forbidden: Any = server.client.eval(_FIRST_FORBIDDEN, 0, *lines)
    if forbidden:
        command, *words = forbidden.decode().split()
        target = f" on the channel {words[0]}" if names["CHANNEL"] in words else f" on {key}" if key in words else ""
        rights = f"~{keys.prefix}:* ~rq:* &{keys.prefix}:* +@all -@dangerous"
        raise UnavailableError(f"{server.place} does not let its user run {command}{target}. Grant it: {rights}")


def _warnings(server: _Server, settings: Settings) -> Iterator[str]:
    place = server.place
    if server.is_replica and not settings.redis_cluster:
        yield f"{place} is a replica. Writes get 503 until this address leads to the primary."
    try:
        info: Any = server.client.info()
    except exceptions.ResponseError:
        yield f"{place} forbids INFO, so check yourself that it has appendonly yes and maxmemory-policy noeviction."
        return
    if not info.get("aof_enabled"):
        loss = "has no append-only persistence: a crash loses all since its last snapshot"
        if _setting(server.client, "save") == "":
            loss = "has no persistence: a restart loses every game"
        yield f"{place} {loss}. Set appendonly yes and appendfsync always."
    if info.get("maxmemory") and info.get("maxmemory_policy", "noeviction") != "noeviction":
        yield f"{place} may evict keys ({info['maxmemory_policy']}). Set maxmemory-policy noeviction."
    replicas = info.get("connected_slaves", 0)
    if replicas < settings.min_replicas and not server.is_replica:
        yield f"{place} has {replicas} replicas. Writes get 503 until it has the {settings.min_replicas} required."
    elif replicas and not settings.min_replicas:
        yield f"{place} has replicas, and a failover can lose acknowledged actions. Give --min-replicas 1."


def _cluster_warnings(server: _Server, url: str, keys: Keys) -> Iterator[str]:
    cluster = Cluster(parse_redis_url(url))
    busiest = max(Counter(cluster.node_for(keys.due(tag)) for tag in range(TAGS)).values())
    primaries = len(cluster.primaries())
    if busiest > 1.25 * ceil(TAGS / primaries):
        yield (
            f"One of the cluster's {primaries} primaries holds {busiest} of the {TAGS} hash tags. "
            f"`python -m projectl.store.slots {primaries}` prints slot ranges that share them evenly."
        )
    if _setting(server.client, "cluster-require-full-coverage") == "yes":
        yield "While one primary is down, the whole cluster stops. Set cluster-require-full-coverage no."


def _setting(client: Redis, name: str) -> str | None:
    try:
        config: Any = client.config_get(name)
    except exceptions.ResponseError:  # Hosted services often forbid CONFIG.
        return None
    value: str | None = config.get(name)
    return value
