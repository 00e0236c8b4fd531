"""Loading something slow, such as compiled code, while the process goes on with other work."""

import threading
from collections.abc import Callable
from contextlib import suppress


class BackgroundLoad:
    """Calls `load` once, in a thread, when it is first needed. `load` must not raise."""

    def __init__(self, load: Callable[[], None]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self._is_done = False
        self._waiting: dict[str, Callable[[], None]] = {}

    def is_done(self, task: str, resume: Callable[[], None]) -> bool:
        """If not, `resume` is called once it is, once for each task. One that fails does not stop the others."""
        with self._lock:
            if self._is_done:
                return True
            if not self._waiting:
                threading.Thread(target=self._run, daemon=True).start()
            self._waiting[task] = resume
            return False

    def _run(self) -> None:
        self._load()
        with self._lock:
            self._is_done = True
        while self._waiting:
            with suppress(Exception):
                self._waiting.popitem()[1]()
