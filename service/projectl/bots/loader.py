"""Finding a bot's class by name. This imports code, so it is for the command line: the server never calls it."""

import importlib
import importlib.util
import inspect
import sys
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from .base import Chooser
from .catalog import BUILT_IN


class BotNotLoaded(ValueError):
    """The name leads to no bot. The message is one line, and says why."""


def load_bot(spec: str) -> type[Chooser]:
    """The class for a built-in name, `module:Class` or `path/to/file.py:Class`. Raises `BotNotLoaded`."""
    if spec in BUILT_IN:
        return BUILT_IN[spec]
    source, _, name = spec.rpartition(":")
    if not source or not name.isidentifier():
        raise BotNotLoaded(f"{spec!r} is no bot. Use {', '.join(BUILT_IN)}, module:Class or path/to/file.py:Class.")
    module = _import(source)
    found = getattr(module, name, None)
    if not isinstance(found, type):
        bots = [key for key, value in vars(module).items() if _can_play(value)]
        advice = f"Use {' or '.join(bots)}." if bots else "It defines no class with a choose method."
        raise BotNotLoaded(f"{source!r} has no class {name}. {advice}")
    if not _can_play(found):
        raise BotNotLoaded(f"{spec!r} cannot play. Give it a method choose(self, view, seat).")
    if needed := _required_arguments(found):
        raise BotNotLoaded(f"{spec!r} is made without arguments. Give {', '.join(needed)} a default.")
    return found


def _can_play(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None)) and not inspect.isabstract(value)


def _required_arguments(kind: type) -> list[str]:
    try:
        parameters = inspect.signature(kind).parameters.values()
    except ValueError:  # A class that inherits from a built-in type may have no signature.
        return []
    named = (each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return [each.name for each in named if each.default is each.empty]


def _import(source: str) -> ModuleType:
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise BotNotLoaded(f"There is no file {source!r}.")
    _make_importable(Path.cwd())
    try:
        return _import_file(Path(source).resolve()) if is_file else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        cause = " ".join(str(error).split())
        raise BotNotLoaded(f"Cannot import {source!r}: {type(error).__name__}: {cause}") from error


def _import_file(path: Path) -> ModuleType:
    # A name of its own, so that a bot's `random.py` or a second `bot.py` replaces no other module.
    name = f"projectl_bot_{sha256(bytes(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        _make_importable(path.parent)
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec is not None and spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()
