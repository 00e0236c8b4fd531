"""Backups that are taken during the fault test, and what the servers restored from them show."""

from typing import NamedTuple

from tests.support.processes import PROJECTL, Process, Redis, Serve, run_projectl
from tests.support.restores import inconsistencies
from tests.support.retrying_client import Patient

MOST_RESTORED = 3


class Backup(NamedTuple):
    process: Process
    earlier: list
    """The paths of the games, tournaments and leagues that existed when it began."""


class Backups:
    def __init__(self, folder, stack):
        self._folder, self._stack, self._taken = folder, stack, []

    def start(self, flags, history):
        earlier = [
            *(f"/v1/games/{game_id}" for game_id in list(history.told)),
            *list(history.tournaments),
            *list(history.leagues),
        ]
        process = Process(self._folder / str(len(self._taken)), [*PROJECTL, "backup", "backup.gz", *flags])
        self._taken.append(Backup(self._stack.push(process.launch()), earlier))

    def check(self, history):
        """Adds to the history what is wrong with some of those that a fault did not end."""
        whole = [backup for backup in self._taken if backup.process.popen.wait(120) == 0]
        history.backups_taken = len(whole)
        for backup in self._taken:
            if backup not in whole and (backup.process.folder / "backup.gz").exists():
                history.restores.append([f"a backup that failed has left a file in {backup.process.folder}"])
        for backup in whole[:: -max(1, len(whole) // MOST_RESTORED)][:MOST_RESTORED]:
            history.restores.append(list(_restore(backup, history)))


def _restore(backup, history):
    folder = backup.process.folder
    with Redis(folder / "redis") as redis:
        restored = run_projectl("restore", folder / "backup.gz", "--redis-url", redis.url)
        if restored.returncode:
            yield f"it was refused: {restored.stderr}"
            return
        with Serve(folder / "server", "--redis-url", redis.url, "--log-level", "warning") as server:
            client = Patient(server.url)
            yield from (f"{path} is missing" for path in backup.earlier if not client.send("GET", path).ok)
            tokens = {name: account.token for name, account in history.accounts.items()}
            yield from inconsistencies(client, tokens, history.told, history.tournaments)
