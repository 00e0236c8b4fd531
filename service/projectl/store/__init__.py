"""The only code that knows Redis keys, scripts and stored formats."""

from ..domain.errors import CorruptDataError, UnavailableError
from .redis.preflight import inspect_redis
from .store import Store

# Their names in the first release.
Damaged = CorruptDataError
Unavailable = UnavailableError

__all__ = ["CorruptDataError", "Damaged", "Store", "Unavailable", "UnavailableError", "inspect_redis"]
