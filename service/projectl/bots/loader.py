"""Finding a bot's class by name. This imports code, so it is for the command line: the server never calls it."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from ..engine.lowlevel import one_of
from ..search import NotInstalled
from .base import Chooser
from .catalog import BUILT_IN
from .folder import BotFolder
from .spec import BotNotLoaded, BotSpec, parse_spec

BotFactory = Callable[[], Chooser]

_shared_folder = cache(BotFolder)


def load_bot(spec: str) -> BotFactory:
    """The class for a built-in name, `module:Class` or `path/to/file.py:Class`. Raises `BotNotLoaded`.

    With parameters, as in `my.py:Search,depth=4`, it is the class with those arguments bound.
    """
    parsed = parse_spec(spec)
    if parsed.command:
        raise BotNotLoaded(f"{spec!r} is a program, and has no class. Run it with projectl arena or projectl play.")
    return load_from(_shared_folder(folder_of(parsed)), parsed)


def folder_of(spec: BotSpec) -> Path:
    """Where a Python bot's own modules are."""
    source = spec.target.rpartition(":")[0]
    return Path(source).resolve().parent if source.endswith(".py") else Path.cwd()


def load_from(folder: BotFolder, spec: BotSpec) -> BotFactory:
    bot_class = BUILT_IN.get(spec.target) or _find_class(folder, spec.target)
    _check_parameters(bot_class, spec)
    factory: BotFactory = partial(bot_class, **spec.parameters) if spec.parameters else bot_class
    if spec.target in BUILT_IN:
        try:
            factory()  # It also compiles what the bot needs, before any clock runs.
        except NotInstalled as error:
            raise BotNotLoaded(str(error)) from None
        except (TypeError, ValueError) as error:
            raise BotNotLoaded(f"{spec.target} cannot take these parameters: {error}") from None
    return factory


def _find_class(folder: BotFolder, target: str) -> type[Chooser]:
    source, _, name = target.rpartition(":")
    if not source or not name.isidentifier():
        forms = [*BUILT_IN, "module:Class", "path/to/file.py:Class", "cmd:PROGRAM"]
        raise BotNotLoaded(f"{target!r} is no bot. Use {one_of(forms)}.")
    module = _import(folder, source)
    found = getattr(module, name, None)
    if not isinstance(found, type):
        bots = [key for key, value in vars(module).items() if _can_play(value)]
        advice = f"Use {' or '.join(bots)}." if bots else "It defines no class with a choose method."
        raise BotNotLoaded(f"{source!r} has no class {name}. {advice}")
    if not _can_play(found):
        raise BotNotLoaded(f"{target!r} cannot play. Give it a method choose(self, view, seat).")
    return found


def _can_play(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None)) and not inspect.isabstract(value)


def _check_parameters(bot_class: type, spec: BotSpec) -> None:
    try:
        declared = inspect.signature(bot_class).parameters.values()
    except ValueError:  # A class that inherits from a built-in type may have no signature.
        return
    named = {each.name: each for each in declared if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    unknown = [name for name in spec.parameters if name not in named]
    if unknown and not any(each.kind is each.VAR_KEYWORD for each in declared):
        raise BotNotLoaded(f"{spec.target!r} has no parameter {unknown[0]}. It takes {one_of([*named, 'name'])}.")
    if needed := [name for name, each in named.items() if each.default is each.empty and name not in spec.parameters]:
        raise BotNotLoaded(
            f"{spec.target!r} lacks an argument. Give {', '.join(needed)} a default, or add ,{needed[0]}=VALUE."
        )


def _import(folder: BotFolder, source: str) -> ModuleType:
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise BotNotLoaded(f"There is no file {source!r}.")
    try:
        return folder.import_file(Path(source).resolve()) if is_file else folder.import_module(source)
    except (Exception, SystemExit) as error:
        cause = " ".join(str(error).split())
        raise BotNotLoaded(f"Cannot import {source!r}: {type(error).__name__}: {cause}") from error
