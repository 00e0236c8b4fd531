"""A cache with a limit in bytes, for values whose size users decide."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_ENTRY_BYTES = 500

V = TypeVar("V")


class SizedCache(Generic[V]):
    """The value that was used least recently goes first."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()
        self.held_bytes = 0

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: V, size: int) -> V:
        """Put a value again when it has grown."""
        with self._lock:
            self.held_bytes -= self._entries.pop(key, (None, 0))[1]
            if (size := size + _ENTRY_BYTES) <= self._most_bytes:
                self._entries[key] = value, size
                self.held_bytes += size
            while self.held_bytes > self._most_bytes:
                self.held_bytes -= self._entries.popitem(last=False)[1][1]
        return value

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self.held_bytes -= self._entries.pop(key, (None, 0))[1]
