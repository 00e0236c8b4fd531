"""The RQ worker that plays the built-in bots, with the sweeper beside it."""

from .process import run_worker

__all__ = ["run_worker"]
