"""A look at the given Redis before anything starts: can it serve, and will it keep what it is given?"""

from typing import Any
from urllib.parse import urlsplit

from redis import Redis
from redis.exceptions import AuthenticationError, ResponseError

from ..domain.errors import UnavailableError
from ..settings import Settings
from .connection import REDIS_FAILURES, Connection, plain_client


def inspect_redis(settings: Settings) -> list[str]:
    """Warnings about settings that can lose games. Raises `UnavailableError` with one line, free of any password."""
    if settings.redis_cluster and not settings.queue_url:
        raise UnavailableError("The job queue cannot live on a Redis Cluster. Give a plain Redis with --queue-url.")
    if settings.queue_url and _look_at(settings.queue_url)[0].get("cluster_enabled"):
        raise UnavailableError(f"{_place(settings.queue_url)} is a cluster node. --queue-url needs a plain Redis.")
    info, snapshots = _look_at(settings.redis_url)
    place = _place(settings.redis_url)
    if bool(info.get("cluster_enabled")) != settings.redis_cluster:
        advice = "no cluster node. Drop" if settings.redis_cluster else "a cluster node. Add"
        raise UnavailableError(f"{place} is {advice} --redis-cluster.")
    if int(str(info.get("redis_version", 7)).partition(".")[0]) < 7:
        raise UnavailableError(f"{place} runs version {info['redis_version']}. Use Redis 7.0 or later, or Valkey.")
    Connection(settings).call("PING")
    warnings = []
    if not info.get("aof_enabled"):
        loss = "has no persistence: a restart loses every game"
        if snapshots:
            loss = "has no append-only persistence: a crash loses all since its last snapshot"
        warnings.append(f"{place} {loss}. Set appendonly yes and appendfsync always.")
    if info.get("maxmemory") and info.get("maxmemory_policy", "noeviction") != "noeviction":
        warnings.append(f"{place} may evict keys ({info['maxmemory_policy']}). Set maxmemory-policy noeviction.")
    return warnings


def _look_at(url: str) -> tuple[dict[str, Any], bool]:
    try:
        with plain_client(url) as client:
            info: Any = client.info()
            return info, _takes_snapshots(client)
    except AuthenticationError:
        raise UnavailableError(f"{_place(url)} refused the password. Give it as redis://:PASSWORD@host.") from None
    except REDIS_FAILURES as failure:
        raise UnavailableError(f"Cannot reach {_place(url)}: {failure}") from None
    except (ValueError, TypeError):
        # The cause may quote a part of the password.
        raise UnavailableError(
            "The Redis URL is not valid. Use redis://[:password@]host[:port][/db], rediss://... or unix:///path, "
            "and percent-encode the password."
        ) from None


def _takes_snapshots(client: Redis) -> bool:
    try:
        config: Any = client.config_get("save")
    except ResponseError:  # Hosted services often forbid CONFIG.
        return True
    return bool(config.get("save"))


def _place(url: str) -> str:
    parts = urlsplit(url)
    return f"Redis at {parts.path if parts.scheme == 'unix' else parts.netloc.rpartition('@')[2]}"
