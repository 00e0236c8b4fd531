"""Redis URLs: redis-py's own, and those that list Sentinels or several nodes of a cluster."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url

Address = tuple[str, int]

Options = dict[str, object]
"""Keyword arguments of a redis-py connection."""


class RedisUrl(NamedTuple):
    place: str
    """The hosts or the socket, for messages. It never holds a password."""

    addresses: list[Address]
    """Empty for a unix socket."""

    options: Options
    service: str | None = None
    """The name under which the Sentinels at `addresses` know the primary. None if they are no Sentinels."""

    sentinel_options: Options | None = None


def parse_redis_url(url: str) -> RedisUrl:
    """Raises `ValueError`, whose text may quote a part of the password."""
    scheme, _, rest = url.partition("://")
    if scheme == "unix":
        options = _parse(url)
        return RedisUrl(str(options.get("path")), [], options)
    end = min((rest.index(mark) for mark in "/?#" if mark in rest), default=len(rest))
    user, at, hosts = rest[:end].rpartition("@")
    path, _, query = rest[end:].partition("?")
    scheme, has_sentinels = scheme.removesuffix("+sentinel"), scheme.endswith("+sentinel")
    addresses = [_address(host, 26379 if has_sentinels else 6379) for host in hosts.split(",")]
    if not has_sentinels:
        return RedisUrl(hosts, addresses, _parse(f"{scheme}://{user}{at}{hosts.partition(',')[0]}{path}?{query}"))
    service, _, database = path.strip("/").partition("/")
    if not service or "@" in path or not (database or "0").isdecimal():
        raise ValueError("The path of a Sentinel URL is /NAME or /NAME/DB.")
    options = _parse(f"{scheme}://{user}{at}/{database}?{query}")
    login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    return RedisUrl(hosts, addresses, options, unquote(service), {**options, **login, "db": 0})


def _parse(url: str) -> Options:
    return dict(parse_url(url))  # type: ignore[no-untyped-call]


def _address(host: str, default_port: int) -> Address:
    parts = urlsplit(f"//{host}")
    return unquote(parts.hostname or "localhost"), parts.port or default_port
