"""The compiled search behind `champion`, reviews and hints, which a server may lack and loads only on demand."""

import logging
from collections.abc import Callable, Iterable

from .. import analysis
from ..bots.catalog import BOT_INFO
from ..compute.loading import BackgroundLoad
from ..domain.errors import RequestError

_log = logging.getLogger("projectl.worker")


def require_installed(what: str) -> None:
    if not analysis.is_installed():
        advice = 'Its operator can add it with: pip install "projectl[sim]"'
        raise RequestError("not_installed", f"{what} needs the extra `sim`, which this server lacks. {advice}")


def require_bots_installed(bots: Iterable[object]) -> None:
    for bot in bots:
        if isinstance(bot, str) and BOT_INFO[bot].is_compiled:
            require_installed(f"The bot {bot}")


def are_loaded(task: str, resume: Callable[[], None]) -> bool:
    """If not, a thread loads them and then calls `resume`, once for each task.

    Compiling can take a minute. That must count against no job's time limit, and keep no other game waiting.
    """
    return not analysis.is_installed() or _search.is_done(task, resume)


def _load() -> None:
    try:
        analysis.warm_up()
    except Exception:  # The jobs then fail with the same cause, and are handled like any that fail.
        _log.exception("Cannot load the compiled search")


_search = BackgroundLoad(_load)
