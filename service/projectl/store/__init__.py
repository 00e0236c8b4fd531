"""The only code that knows Redis keys, scripts and stored formats."""

from .errors import Damaged, Unavailable
from .inspection import inspect_redis
from .store import Store

__all__ = ["Damaged", "Store", "Unavailable", "inspect_redis"]
