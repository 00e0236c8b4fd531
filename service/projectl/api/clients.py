"""Telling which client a request comes from."""

import logging
from functools import lru_cache
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

from ..services.allowances import LIMITED
from ..settings import Settings

_LOCAL = "local"

_log = logging.getLogger("projectl.api")


class Clients:
    def __init__(self, settings: Settings) -> None:
        self._rate_limit = settings.rate_limit
        self._proxies = settings.trusted_proxies
        self._warns_of_proxy = settings.rate_limit != "off" and not settings.trusted_proxies

    def name_of(self, environ: WSGIEnvironment) -> str:
        address = environ.get("REMOTE_ADDR", "")
        if forwarded := environ.get("HTTP_X_FORWARDED_FOR"):
            # Each trusted proxy appends one entry. What stands further left is the client's own claim.
            hops = forwarded.split(",")
            if 0 < self._proxies <= len(hops):
                address = hops[-self._proxies].strip()[:64]
            elif self._warns_of_proxy:
                self._warns_of_proxy = False
                _log.warning("X-Forwarded-For is ignored. Behind a proxy, set --trusted-proxies.")
        return _name_of(address, self._rate_limit)


@lru_cache(maxsize=4096)
def _name_of(address: str, rate_limit: str) -> str:
    network = _network_of(address)
    if rate_limit == "off" or (rate_limit == "auto" and network == _LOCAL):
        return sha256((address if network == _LOCAL else network).encode()).hexdigest()[:8]
    return LIMITED + sha256(network.encode()).hexdigest()[:16]


def _network_of(text: str) -> str:
    """An IPv4 address, or the /64 that an IPv6 host can roam in. A unix socket has no address, and is local."""
    if text.count(":") == 1 or text.startswith("["):  # Some proxies add the port.
        text = text.rpartition(":")[0].strip("[]")
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown" if text else _LOCAL
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return _LOCAL
    return str(IPv6Network((int(address), 64), strict=False) if address.version == 6 else address)
