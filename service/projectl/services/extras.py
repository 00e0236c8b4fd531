"""The compiled search behind `champion`, reviews and hints, which a server may lack and loads only on demand."""

import logging
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from .. import analysis
from ..domain.errors import RequestError, UnavailableError

COMPILED_BOTS = ("champion",)

_log = logging.getLogger("projectl.worker")

_lock = threading.Lock()
_loaded = threading.Event()
_waiting: dict[str, Callable[[], None]] = {}


def require_installed(what: str) -> None:
    if not analysis.is_installed():
        advice = 'Its operator can add it with: pip install "projectl[sim]"'
        raise RequestError("not_installed", f"{what} needs the extra `sim`, which this server lacks. {advice}")


def require_bots_installed(bots: Iterable[object]) -> None:
    for bot in bots:
        if bot in COMPILED_BOTS:
            require_installed(f"The bot {bot}")


def are_loaded(task: str, resume: Callable[[], None]) -> bool:
    """If not, a thread loads them and then calls `resume`, once for each task.

    Compiling can take a minute. That must count against no job's time limit, and keep no other game waiting.
    """
    with _lock:
        if _loaded.is_set() or not analysis.is_installed():
            return True
        if not _waiting:
            threading.Thread(target=_load, daemon=True).start()
        _waiting[task] = resume
        return False


def _load() -> None:
    try:
        analysis.warm_up()
    except Exception:  # The jobs then fail with the same cause, and are handled like any that fail.
        _log.exception("Cannot load the compiled search")
    with _lock:
        _loaded.set()
    while _waiting:
        with suppress(UnavailableError):
            _waiting.popitem()[1]()
