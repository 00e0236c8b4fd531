"""From the flags to the `Settings` of a store that answers."""

import logging
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ..runtime.embedded import EmbeddedStore
from ..runtime.supervisor import Stopped, Supervisor
from ..settings import Settings
from ..store import UnavailableError, inspect_redis

log = logging.getLogger("projectl.store")


def choose_store(data_dir: Path, redis_url: str | None, **flags: Any) -> tuple[Settings, EmbeddedStore | None]:
    """The settings, and the embedded store if they point to it."""
    if flags["redis_cluster"] and not redis_url:
        raise click.ClickException("--redis-cluster needs --redis-url, with the address of one node.")
    if flags["redis_cluster"] and not flags["queue_url"]:
        raise click.ClickException("--redis-cluster needs --queue-url: the job queue lives on a plain Redis.")
    if flags["min_replicas"] and not redis_url:
        raise click.ClickException("--min-replicas needs --redis-url: the embedded store has no replicas.")
    if redis_url:
        return Settings(redis_url, **flags), None
    embedded = EmbeddedStore(data_dir)
    return Settings(embedded.url, **flags), embedded


def check_store(settings: Settings, *, warn: bool = True) -> None:
    try:
        warnings = inspect_redis(settings)
    except UnavailableError as error:
        raise click.ClickException(str(error)) from None
    for warning in warnings if warn else ():
        log.warning(warning)


@contextmanager
def store_at_hand(settings: Settings, embedded: EmbeddedStore | None) -> Iterator[None]:
    """For a short job on a store. An embedded one that is not running is started for it, and stopped after."""
    with Supervisor() as supervisor:
        try:
            if embedded and not embedded.is_running():
                embedded.start(supervisor)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.default_int_handler)
            check_store(settings, warn=False)
            yield
        except UnavailableError as error:
            raise click.ClickException(str(error)) from None
        except Stopped:
            raise click.Abort from None


def describe_store(settings: Settings, embedded: EmbeddedStore | None) -> str:
    """Where the games are, without the password that a URL may hold before its host or in its query."""
    if embedded:
        return click.format_filename(embedded.data_dir)
    address, _, query = settings.redis_url.partition("?")
    return "the given Redis" if "@" in query else re.sub(r"//.*@", "//", address, flags=re.DOTALL)
