"""The flags that `arena` and `play` share."""

import json
from collections.abc import Callable
from math import isnan
from typing import TypedDict, TypeVar

import click

from ..bots import BUILT_IN
from ..engine.lowlevel import MODES, PRESETS

Command = TypeVar("Command", bound=Callable[..., object])

_DIFFICULTIES = [difficulty for mode in MODES.values() for difficulty in mode.difficulties]


BOT_HELP = (
    f"A BOT is {', '.join(BUILT_IN)}, module:Class, path/to/file.py:Class, or a program like 'cmd:node bot.mjs'. "
    "Parameters and a name may follow it: my.py:Search,depth=4,name=deep."
)


def turn_seconds_option(meaning: str) -> Callable[[Command], Command]:
    return seconds_option("--turn-seconds", 60, meaning)


def seconds_option(flag: str, default: float, meaning: str) -> Callable[[Command], Command]:
    seconds = click.FloatRange(0, min_open=True)
    return click.option(flag, type=seconds, default=default, show_default=True, callback=_refuse_nan, help=meaning)


class GameOptions(TypedDict):
    mode: str | None
    difficulty: str | None
    preset: str
    rules: dict[str, object]


def game_options(command: Command) -> Command:
    """Adds the flags of `GameOptions`."""
    options = [
        click.option("--mode", type=click.Choice(list(MODES)), help="By default it follows from the players."),
        click.option("--difficulty", type=click.Choice(_DIFFICULTIES), help="Of the solo opponent."),
        click.option("--preset", type=click.Choice(list(PRESETS)), default="standard", show_default=True),
        click.option(
            "--rule",
            "rules",
            multiple=True,
            metavar="NAME=VALUE",
            callback=_read_rules,
            help="Change one option, like may_pass=true. Repeat it for more.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def means_solo(options: GameOptions) -> bool:
    return options["mode"] == "solo" or (options["mode"] is None and options["difficulty"] is not None)


def _refuse_nan(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


def _read_rules(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, object]:
    rules = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"{text!r} has no value. Write NAME=VALUE, like may_pass=true.")
        try:
            rules[name.strip()] = json.loads(value.lower())
        except (ValueError, RecursionError):
            rules[name.strip()] = value.strip()
    return rules
