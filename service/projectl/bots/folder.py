"""Importing from a bot's folder, so that two bots in one process can each have their own `strategy.py`."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import ClassVar

# This module poses as a package, whose submodules are named for the paths of files. See `_FileFinder`.
__path__: list[str] = []


class BotFolder:
    """The modules that one bot has imported. While another bot is active, those that it also has are set aside."""

    _known: ClassVar[list["BotFolder"]] = []
    """The active one is the last."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._search_path = [str(path)]
        self._names = {module.name for module in iter_modules(self._search_path)}
        self._files: dict[str, Path] = {}
        self._set_aside: dict[str, ModuleType] = {}
        self._modules_before: set[str] = set()
        self._path_before: set[str] = set()

    def activate(self) -> None:
        """Make `import` find this bot's modules."""
        if self._known[-1:] == [self]:
            return
        if self._known:
            self._known[-1]._note_imports()
        others = [other for other in self._known if other is not self]
        for other in others:
            other._make_way_for(self)
        self._known[:] = [*others, self]
        sys.modules.update(self._set_aside)
        self._set_aside.clear()
        rivals = {entry for other in others for entry in other._search_path}
        shared = [entry for entry in sys.path if entry not in self._search_path and entry not in rivals]
        last = [entry for entry in sys.path if entry not in self._search_path and entry in rivals]
        # The folder comes first, as for a script, unless a file like `random.py` would hide the standard library's.
        is_first = self._names.isdisjoint(sys.stdlib_module_names)
        sys.path[:] = (self._search_path + shared if is_first else shared + self._search_path) + last
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        self._modules_before, self._path_before = set(sys.modules), set(sys.path)

    def import_module(self, name: str) -> ModuleType:
        self._names.add(name.partition(".")[0])
        self.activate()
        importlib.invalidate_caches()
        return importlib.import_module(name)

    def import_file(self, path: Path) -> ModuleType:
        """By a name that the bot's child processes can import too, as a process pool needs."""
        self._names.add(path.stem)
        self.activate()
        importlib.invalidate_caches()
        is_free = "." not in path.stem and _origin(path.stem) == str(path)
        return importlib.import_module(path.stem if is_free else f"{__name__}.{bytes(path).hex()}")

    def _note_imports(self) -> None:
        self._search_path[:0] = [entry for entry in sys.path if entry not in self._path_before]
        for name in sys.modules.keys() - self._modules_before:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            package = name if name.startswith(f"{__name__}.") else name.partition(".")[0]
            is_shared = "site-packages" in file.parts or package in self._modules_before
            if file.is_relative_to(self._path) and not is_shared:
                self._files[package] = file.relative_to(self._path)

    def _make_way_for(self, rival: "BotFolder") -> None:
        for package, file in self._files.items():
            if package not in self._set_aside and (package in rival._names or (rival._path / file).exists()):
                names = [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]
                self._set_aside.update({name: sys.modules.pop(name) for name in names})


def _origin(name: str) -> str | None:
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:  # A module like `__main__` may have no spec.
        return None
    return spec.origin if spec else None


class _FileFinder:
    """Finds a file whose own name is taken, like `random.py`, by its path in hexadecimal."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, digits = name.rpartition(".")
        if package != __name__:
            return None
        return importlib.util.spec_from_file_location(name, os.fsdecode(bytes.fromhex(digits)))


sys.meta_path.append(_FileFinder())
