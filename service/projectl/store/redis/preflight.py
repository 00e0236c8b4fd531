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
from .rights import Needs, missing_right, needs_of_games, needs_of_queue
from .url import RedisUrl, parse_redis_url

_OLD_REDIS_ADVICE = "Use Redis 7.0 or later, or Valkey."
_CERTIFICATE_ADVICE = (
    "Reach it under a name that its certificate holds, or give that name as ?{option}=NAME. "
    "Sentinels name a primary by its IP address, unless they have resolve-hostnames and announce-hostnames."
)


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
        _check_rights(server, keys, needs_of_games(keys, settings.min_replicas > 0))
        warnings = list(_warnings(server, settings))
        if settings.redis_cluster:
            warnings += _cluster_warnings(server, settings.redis_url, keys)
    with _server_at(settings.queue_url or settings.redis_url) as server:
        if server.mode == "cluster":
            raise UnavailableError(f"{server.place} is a cluster node. --queue-url needs a plain Redis.")
        _check_rights(server, keys, needs_of_queue(keys))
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
                raise UnavailableError(f"{place} runs version {hello['version']}. {_OLD_REDIS_ADVICE}")
            yield _Server(client, place, hello["mode"], hello.get("role") == "replica")


@contextmanager
def _explained(place: str, is_sentinel: bool = False) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthenticationError:
        how = "the Sentinels' own as ?sentinel_password=PASSWORD" if is_sentinel else "it as redis://:PASSWORD@host"
        raise UnavailableError(f"{place} refused the password. Give {how}.") from None
    except exceptions.NoPermissionError as error:
        raise UnavailableError(f"{place} denies its user a right: {error}. Grant +@all -@dangerous.") from None
    except exceptions.ResponseError as error:
        advice = f" {_OLD_REDIS_ADVICE}" if _is_unknown(error, "HELLO") else ""
        cause = str(error).partition(", with args")[0].rstrip(".")
        raise UnavailableError(f"{place} answered with an error: {cause}.{advice}") from None
    except REDIS_FAILURES as failure:
        option = "sentinel_ssl_server_name" if is_sentinel else "ssl_server_name"
        advice = (
            f" {_CERTIFICATE_ADVICE.format(option=option)}" if "certificate is not valid for" in str(failure) else ""
        )
        raise UnavailableError(f"Cannot reach {place}: {failure}{advice}") from None
    except (ValueError, TypeError):
        # The cause may quote a part of the password.
        raise UnavailableError(
            "The Redis URL is not valid. Use redis://[:password@]host[:port][/db], rediss://..., unix:///path or "
            "redis+sentinel://[:password@]host[:port],.../name[/db], and percent-encode the password."
        ) from None


def _is_unknown(error: exceptions.ResponseError, command: str) -> bool:
    return str(error).startswith("unknown command") and command in str(error).upper()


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
    with _explained(place, is_sentinel=True):
        sentinel, hello = _first_to_answer(sentinel_clients(url))
        with sentinel:
            if hello["mode"] != "sentinel":
                raise UnavailableError(f"Redis at {url.place} is no Sentinel. Name the Sentinels, or use redis://.")
            if url.service not in (known := _services(sentinel)):
                raise UnavailableError(
                    f"{place} knows no primary {url.service!r}. It has: {', '.join(known) or 'none'}."
                )


def _check_rights(server: _Server, keys: Keys, needs: Needs) -> None:
    if missing := missing_right(server.client, keys, needs):
        raise UnavailableError(f"{server.place} does not let its user run {missing}")


def _warnings(server: _Server, settings: Settings) -> Iterator[str]:
    place = server.place
    if server.is_replica and not settings.redis_cluster:
        yield f"{place} is a replica. Writes get 503 until this address leads to the primary."
    try:
        info: Any = server.client.info()
    except exceptions.ResponseError:
        yield f"{place} forbids INFO, so its persistence and eviction cannot be checked. Grant its user +info."
        return
    replicas = info.get("connected_slaves", 0)
    if not info.get("aof_enabled"):
        yield from _persistence_warnings(server, is_replicated=bool(replicas or settings.min_replicas))
    if info.get("maxmemory") and info.get("maxmemory_policy", "noeviction") != "noeviction":
        yield f"{place} may evict keys ({info['maxmemory_policy']}). Set maxmemory-policy noeviction."
    if replicas < settings.min_replicas and not server.is_replica:
        yield f"{place} has {replicas} replicas. Writes get 503 until it has the {settings.min_replicas} required."
    elif replicas and not settings.min_replicas:
        yield f"{place} has replicas, and a failover can lose acknowledged actions. Give --min-replicas 1."


def _persistence_warnings(server: _Server, is_replicated: bool) -> Iterator[str]:
    """For a Redis that reports no append-only file. A hosted one may have no such setting, and rely on replicas."""
    if not _is_hosted(server.client):
        loss = "has no append-only persistence: a crash loses all since its last snapshot"
        if _setting(server.client, "save") == "":
            loss = "has no persistence: a restart loses every game"
        yield f"{server.place} {loss}. Set appendonly yes and appendfsync always."
    elif not is_replicated:
        yield (
            f"{server.place} reports neither append-only persistence nor a replica, so a crash may lose games. "
            "Turn on persistence if its host offers that, or add a replica and give --min-replicas 1."
        )


def _is_hosted(client: Redis) -> bool:
    """Hosted services remove CONFIG. On a Redis of one's own, a user at most lacks the right to it."""
    try:
        client.config_get("appendonly")
    except exceptions.ResponseError as error:
        return _is_unknown(error, "CONFIG")
    return False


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
