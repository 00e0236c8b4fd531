"""From the flags to the `Settings` of a store that answers."""

import logging
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from ..domain.errors import NewerFormatError
from ..settings import Settings
from ..store import Store, UnavailableError, inspect_redis
from .embedded import EmbeddedStore
from .errors import StartError
from .supervisor import Stopped, Supervisor

log = logging.getLogger("projectl.store")


class SettingFlags(TypedDict):
    """The flags that are fields of `Settings` as they stand. Not every command has the last ones."""

    redis_cluster: bool
    queue_url: str | None
    min_replicas: int
    key_prefix: str
    rate_limit: NotRequired[str]
    trusted_proxies: NotRequired[int]
    cors_origins: NotRequired[str]
    no_sign_up: NotRequired[bool]
    retention_days: NotRequired[float | None]
    log_level: NotRequired[str]


class ChosenStore(NamedTuple):
    settings: Settings
    embedded: EmbeddedStore | None
    """None if the settings name another Redis."""

    @property
    def description(self) -> str:
        """Where the games are, without the password that a URL may hold before its host or in its query."""
        if self.embedded:
            return str(self.embedded.data_dir).encode(errors="replace").decode()
        address, _, query = self.settings.redis_url.partition("?")
        return "the given Redis" if "@" in query else re.sub(r"//.*@", "//", address, flags=re.DOTALL)

    def require_existing(self) -> None:
        if self.embedded and not self.embedded.exists():
            raise StartError(f"There is no store in {self.description}. Give the server's --data-dir or --redis-url.")

    def check(self, *, warn: bool = True) -> None:
        try:
            warnings = inspect_redis(self.settings)
            Store(self.settings).format.require_known()
        except (UnavailableError, NewerFormatError) as error:
            raise StartError(str(error)) from None
        for warning in warnings if warn else ():
            log.warning(warning)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """For a short job. An embedded store that is not running is started for it, and stopped afterwards."""
        with Supervisor() as supervisor:
            try:
                if self.embedded and not self.embedded.is_running():
                    self.embedded.start(supervisor)
                for number in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(number, signal.default_int_handler)
                self.check(warn=False)
                yield
            except UnavailableError as error:
                raise StartError(str(error)) from None
            except Stopped:
                raise KeyboardInterrupt from None


def choose_store(data_dir: Path, redis_url: str | None, flags: SettingFlags) -> ChosenStore:
    if flags["redis_cluster"] and not redis_url:
        raise StartError("--redis-cluster needs --redis-url, with the address of a node.")
    if flags["redis_cluster"] and not flags["queue_url"]:
        raise StartError("--redis-cluster needs --queue-url: the job queue lives on a plain Redis.")
    if flags["min_replicas"] and not redis_url:
        raise StartError("--min-replicas needs --redis-url: the embedded store has no replicas.")
    if redis_url:
        return ChosenStore(Settings(redis_url, **flags), None)
    embedded = EmbeddedStore(data_dir)
    return ChosenStore(Settings(embedded.url, **flags), embedded)
