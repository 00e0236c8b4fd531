"""The flags that become `Settings`. Each has a `PROJECTL_*` variable, and a bad value gets one line."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from ..runtime.errors import StartError
from ..settings import Settings, parse_rate_limit

_F = TypeVar("_F", bound=Callable[..., Any])
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://(\[[0-9a-f:]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")

MAX_PROCESSES = 256


class ServerCommand(click.Command):
    """A command that starts processes or opens a store. It reports a bad flag without the usage text."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            brief = click.ClickException(error.format_message())
            brief.exit_code = error.exit_code  # type: ignore[misc]
            raise brief from None

    def invoke(self, ctx: click.Context) -> Any:
        if os.name != "posix":
            raise click.ClickException(f"projectl {self.name} needs Linux or macOS. On Windows, use WSL or Docker.")
        try:
            return super().invoke(ctx)
        except StartError as error:
            raise click.ClickException(str(error)) from None


def option(flag: str, check: Callable[[Any], Any] | None = None, **attributes: Any) -> Callable[[_F], _F]:
    """A flag with its variable. `check` returns the value to use, or raises `ValueError`."""

    def callback(ctx: click.Context, param: click.Parameter, value: Any) -> Any:
        try:
            return value if check is None or value is None else check(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    variable = "PROJECTL_" + flag.removeprefix("--").replace("-", "_").upper()
    attributes.setdefault("show_default", True)
    return click.option(flag, envvar=variable, show_envvar=True, callback=callback, **attributes)


def _together(*options: Callable[[Any], Any]) -> Callable[[_F], _F]:
    def decorate(command: _F) -> _F:
        for add in reversed(options):
            command = add(command)
        return command

    return decorate


def _redis_url(text: str) -> str:
    if not text.strip().startswith(("redis://", "rediss://", "unix://", "redis+sentinel://", "rediss+sentinel://")):
        # Not quoted: it may hold a password.
        raise ValueError("it must start with redis://, rediss://, unix://, redis+sentinel:// or rediss+sentinel://.")
    return text.strip()


def _data_dir(text: str) -> Path:
    if not text:
        raise ValueError("name a folder.")
    return Path(os.path.realpath(os.path.expanduser(text)))


def _key_prefix(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", text):
        raise ValueError(f"{text!r} is no prefix. Use 1 to 64 letters, digits, '_', '-', '.' and ':'.")
    return text


def _rate_limit(text: str) -> str:
    parse_rate_limit(text)
    return text


def _cors_origins(text: str) -> str:
    if text in ("*", "off"):
        return text
    origins = [origin.strip().lower().removesuffix("/") for origin in text.split(",")]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise ValueError(f"{origin!r} is no origin. Use *, off, or origins like https://example.org, with commas.")
    return ",".join(origins)


def _retention_days(days: float) -> float:
    if math.isnan(days) or not 0 < days <= 36_500:
        raise ValueError(f"{days:g} is not above 0 and at most 36500. Leave it out to keep all games.")
    return days


store_options = _together(
    option(
        "--redis-url",
        _redis_url,
        metavar="URL",
        help="redis://, rediss://, unix:// or redis+sentinel://HOSTS/NAME. Else the embedded store.",
    ),
    option(
        "--data-dir",
        _data_dir,
        metavar="DIR",
        default=lambda: str(user_data_path("projectl")),
        show_default="your user data folder",
        help="Where the embedded store keeps its files.",
    ),
    option("--redis-cluster", is_flag=True, help="--redis-url names a node of a Redis Cluster."),
    option("--queue-url", _redis_url, metavar="URL", help="A plain Redis for the job queue. A cluster needs one."),
    option(
        "--min-replicas",
        type=click.IntRange(0, 100),
        metavar="N",
        default=Settings.min_replicas,
        help="Answer a write only once N replicas have it.",
    ),
    option("--key-prefix", _key_prefix, default=Settings.key_prefix, help="Starts every key in Redis."),
)

process_options = _together(
    option("--retention-days", _retention_days, type=float, help="Delete what has not changed for this long."),
    option(
        "--log-level",
        type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
        default=Settings.log_level,
        help="info logs every request.",
    ),
)

api_options = _together(
    option("--rate-limit", _rate_limit, default=Settings.rate_limit, help="auto, off, or a rate like 600/minute."),
    option(
        "--trusted-proxies",
        type=click.IntRange(0, 10),
        metavar="N",
        default=Settings.trusted_proxies,
        help="Proxies in front that add to X-Forwarded-For.",
    ),
    option("--cors-origins", _cors_origins, default=Settings.cors_origins, help="*, off, or origins with commas."),
    option("--no-sign-up", is_flag=True, help="Only `projectl admin create` makes new players."),
)
