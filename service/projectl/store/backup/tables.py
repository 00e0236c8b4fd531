"""Dictionaries in a temporary file, so that a restore needs the same memory for any number of games."""

import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Generic, TypeVar

Value = TypeVar("Value")


class ScratchError(Exception):
    """The temporary file cannot be written."""


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """Without a name, SQLite makes a private file once its cache is full, and unlinks it at once."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("PRAGMA journal_mode = OFF")
            yield database
    except sqlite3.OperationalError as error:
        raise ScratchError(f"Cannot write a temporary file: {error}. Set TMPDIR to a folder with room.") from None


class Table(Generic[Value]):
    """Values by their owner's id, and by a key where an owner has many."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._execute, self._name = database.execute, name
        self._execute(f"CREATE TABLE {name} (owner TEXT, key TEXT, value BLOB, PRIMARY KEY (owner, key))")

    def put(self, owner: str, value: Value, key: str = "") -> None:
        self._execute(f"REPLACE INTO {self._name} VALUES (?, ?, ?)", (owner, key, pickle.dumps(value)))

    def get(self, owner: str, key: str = "") -> Value | None:
        row = self._execute(f"SELECT value FROM {self._name} WHERE owner = ? AND key = ?", (owner, key)).fetchone()
        return pickle.loads(row[0]) if row else None

    def items_of(self, owner: str) -> Iterator[tuple[str, Value]]:
        rows = self._execute(f"SELECT key, value FROM {self._name} WHERE owner = ?", (owner,))
        return ((key, pickle.loads(value)) for key, value in rows)

    def owners(self) -> Iterator[str]:
        return (owner for (owner,) in self._execute(f"SELECT DISTINCT owner FROM {self._name}"))

    def values(self) -> Iterator[Value]:
        return (pickle.loads(value) for (value,) in self._execute(f"SELECT value FROM {self._name}"))
