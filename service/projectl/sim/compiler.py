"""Numba's `njit`, set up for this project: `njit` for general use, and leaner variants for inner code.

All keep their machine code on disk (see `cache`). It is compiled again after any change to the simulator, its
tables, the function's own folder, or the folder of a compiled function that its module imports.
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from numba.core import caching, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from .cache import SIM_FOLDER, CodeFile, folder_for, hash_of_folder, locked

Function = TypeVar("Function", bound=Callable[..., Any])


def njit(function: Function) -> Function:
    """Compile a function that Python and compiled code may call. It may allocate, and it releases the GIL."""
    return cast(Function, _Compiled(function, nogil=True))


def kernel(function: Function) -> Function:
    """Compile a function that only compiled code may call.

    It counts no references to its arrays, which makes it quicker to run and to compile than `njit`. So it can
    neither create an array (but see `scratch`) nor return one.
    """
    return cast(Function, _Kernel(function, _nrt=False, no_cpython_wrapper=True))


def entry(function: Function) -> Function:
    """A `kernel` that Python may call too. It releases the GIL."""
    return cast(Function, _Compiled(function, _nrt=False, nogil=True))


def inline(function: Function) -> Function:
    """A `kernel` that is always copied into its callers: for small ones, and those with a single caller."""
    return cast(Function, _Kernel(function, _nrt=False, no_cpython_wrapper=True, forceinline=True))


def macro(function: Function) -> Function:
    """A `kernel` that is compiled only as a part of its callers: for a short one that calls big ones.

    Numba optimises each function together with all that it calls, so every such level would add seconds.
    """
    return cast(Function, _Kernel(function, _nrt=False, no_cpython_wrapper=True, inline="always"))


def compiled_as(compiled: Callable[..., Any]) -> Callable[[Function], Function]:
    """Let compiled code that calls the decorated Python function call `compiled` instead."""

    def decorate(function: Function) -> Function:
        vars(function)["_numba_type_"] = cast(_Compiled, compiled)._numba_type_
        return function

    return decorate


class _Compiled(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], **options: bool | str) -> None:
        super().__init__(function, {}, {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options})
        # A notebook's cell or a prompt has no file, and so nothing by which to tell that its code has changed.
        self._has_file = os.path.isfile(inspect.getfile(function))
        for folder in (SIM_FOLDER, _folder_of_file(inspect.getfile(function))) if self._has_file else ():
            hash_of_folder(folder)

    @cached_property
    def _folder(self) -> Path | None:
        """Opens the cache at the first call, when the function's module has all its imports."""
        if not self._has_file:
            return None
        if folder := folder_for(frozenset(_source_folders(self.py_func, set()))):
            self._cache = _cache_in(folder, self.py_func.__module__)(self.py_func)
        else:
            _announce("no cache folder is writable, so set PROJECTL_CACHE_DIR to keep the result")
        return folder

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        # Numba would compile the function anew for each constant argument and each width of integer.
        return super().get_call_template(tuple(map(_widened, args)), {name: _widened(kws[name]) for name in kws})

    def compile(self, sig: Any) -> Any:
        if sig in self.overloads:
            return self.overloads[sig].entry_point
        # Numba's own lock comes first, so that threads take the two in one order.
        with global_compiler_lock:
            name = f"{self.py_func.__module__}.{self.py_func.__name__}.lock"
            with locked(self._folder / name) if self._folder else nullcontext():
                return super().compile(sig)


class _Kernel(_Compiled):
    def __call__(self, *args: object, **keywords: object) -> None:
        raise TypeError(f"{self.__name__} checks nothing, so only compiled code may call it. Call it from @njit.")

    def add_overload(self, cres: Any) -> None:
        if isinstance(cres.signature.return_type, types.Array):
            raise TypeError(f"{self.__name__} returns an array, which a kernel cannot. Use @njit for it.")
        super().add_overload(cres)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


@cache
def _folder_of_file(file: str) -> Path:
    return Path(file).resolve().parent


def _source_folders(function: Callable[..., Any], seen: set[str]) -> Iterator[Path]:
    """The function's folder, and those of all compiled functions that its module can reach."""
    if function.__module__ in seen or function.__module__.startswith(f"{__package__}."):
        return
    seen.add(function.__module__)
    yield _folder_of_file(inspect.getfile(function))
    for value in list(function.__globals__.values()):
        for member in list(vars(value).values()) if isinstance(value, ModuleType) else [value]:
            if issubclass(type(member), CPUDispatcher):
                yield from _source_folders(member.py_func, seen)


@cache
def _cache_in(folder: Path, module: str) -> Any:
    """Numba's function cache, moved to the folder. The folder's name already says that the sources are unchanged."""

    class Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> None:
            return None

        def get_disambiguator(self) -> str:
            # Cached code names its module, and one file may run as `__main__` or be imported under some name.
            return f"{module}-{self._lineno}"

    class Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Files

        def __init__(self, function: Callable[..., Any]) -> None:
            super().__init__(function)
            self._cache_file = CodeFile(folder / f"{self._impl.filename_base}.nbc")

        def load_overload(self, sig: Any, target_context: Any) -> Any:
            loaded = super().load_overload(sig, target_context)
            if loaded is None:
                _announce(f"it is kept in {folder.parent}")
            return loaded

        def save_overload(self, sig: Any, data: Any) -> None:
            with suppress(OSError):  # Numba first tries whether the folder can be written.
                super().save_overload(sig, data)

    return Cache


@cache
def _announce(keeping: str) -> None:
    print(f"Compiling code for Project L's simulator. This takes up to a minute, and {keeping}.", file=sys.stderr)
