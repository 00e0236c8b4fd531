"""`projectl restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from .backup_files import open_backup
from .server_options import ServerCommand, store_options

if TYPE_CHECKING:
    from ..runtime.stores import SettingFlags


@click.command(cls=ServerCommand)
@click.argument("file")
@store_options
def restore(file: str, data_dir: Path, redis_url: str | None, **flags: Unpack["SettingFlags"]) -> None:
    """Load the backup in FILE (- is standard input), whether or not the server is running.

    The whole file is checked first. Whatever the store already has is left as it is.
    """
    from ..runtime.stores import choose_store
    from ..store.backup import BadBackup, ScratchError, load

    store = choose_store(data_dir, redis_url, flags)
    try:
        with open_backup(file) as lines:
            loaded = load(store.settings, lines, store.opened())
    except (BadBackup, ScratchError) as error:
        raise click.ClickException(str(error)) from None
    restored = f"Restored {loaded.restored} games, tournaments, leagues and players to {store.description}"
    click.echo(f"{restored}; {loaded.skipped} were there already.")
    if loaded.left_out:
        click.echo(f"Left out {loaded.left_out} games that tournaments started while the backup was being written.")
