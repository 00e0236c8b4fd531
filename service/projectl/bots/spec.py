"""How the command line names a bot: `my.py:Search,depth=4,name=deep`."""

import json
import os
import re
import shlex
from typing import NamedTuple

from ..engine.lowlevel import quoted

_COMMAND = "cmd:"
# The longest command line on Windows. The time of `shlex` and of failed JSON grows with the square of the length.
_LONGEST = 32_767
_PARAMETER = re.compile(r",\s*([^\W\d]\w*)\s*=\s*")
_QUOTED_OR_PARAMETER = re.compile(rf"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|{_PARAMETER.pattern}""")
_PYTHON_WORDS = {"True": True, "False": False, "None": None}


class BotNotLoaded(ValueError):
    """The name leads to no bot. The message is one line, and says why."""


class BotSpec(NamedTuple):
    """`target` is a built-in name, `module:Class`, `file.py:Class` or `cmd:...`."""

    target: str
    parameters: dict[str, object]
    name: str

    @property
    def command(self) -> list[str]:
        """The words of a program's command line. A Python bot has none."""
        if not self.target.startswith(_COMMAND):
            return []
        return list(map(os.path.expanduser, shlex.split(self.target.removeprefix(_COMMAND), posix=os.name == "posix")))


def parse_spec(text: str) -> BotSpec:
    """Without a `name` parameter, the bot's name is the whole text. Raises `BotNotLoaded`."""
    if len(text) > _LONGEST:
        raise BotNotLoaded(f"A bot is named in at most {_LONGEST:,} characters. Put long values into a file.")
    position = _end_of_target(text)
    target, name = text[:position], text
    parameters: dict[str, object] = {}
    while position < len(text):
        found = _PARAMETER.match(text, position)
        if found is None:
            raise BotNotLoaded(f"{quoted(text[position:])} in {text!r} is no parameter. Write ,NAME=VALUE.")
        if found[1] in parameters:
            raise BotNotLoaded(f"{text!r} gives {found[1]} twice.")
        value, position = _read_value(text, found.end())
        parameters[found[1]] = value
        if found[1] == "name":
            name = value if isinstance(value, str) else text[found.end() : position]
    if not name.strip() and "name" in parameters:
        raise BotNotLoaded(f"{text!r} has an empty name.")
    parameters.pop("name", None)
    spec = BotSpec(target, parameters, name)
    try:
        if target.startswith(_COMMAND) and not spec.command:
            raise ValueError("It is empty")
    except ValueError as error:
        raise BotNotLoaded(f"{target!r} is no command. {error}. Write it like 'cmd:node bot.mjs'.") from None
    return spec


def _end_of_target(text: str) -> int:
    """A comma may also be part of a path, or of a quoted argument of a command."""
    if text.startswith(_COMMAND):
        return next((found.start() for found in _QUOTED_OR_PARAMETER.finditer(text) if found[1]), len(text))
    comma = text.find(",", max(text.find(".py:"), 0))
    return len(text) if comma < 0 else comma


def _read_value(text: str, start: int) -> tuple[object, int]:
    """JSON if it is that, or else the text up to the next comma; and where it ends."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
        if text[end : end + 1] in ("", ","):
            return value, end
    except (ValueError, RecursionError):
        pass
    word = text[start:].partition(",")[0]
    return _PYTHON_WORDS.get(word, word), start + len(word)
