"""A task that a process repeats in the background."""

import threading
from collections.abc import Callable

from .pacing import Pacer


def run_periodically(
    task: Callable[[], object],
    seconds: float,
    stop: threading.Event,
    report: Callable[[Exception], None],
    is_paced: bool = False,
) -> None:
    """Of failures in a row, only the first is reported."""

    def loop() -> None:
        if is_paced:
            Pacer()
        failing = False
        while not stop.is_set():
            try:
                task()
                failing = False
            except Exception as fault:
                if not failing:
                    report(fault)
                failing = True
            stop.wait(seconds)

    threading.Thread(target=loop, daemon=True).start()
