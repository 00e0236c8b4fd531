"""`projectl backup`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from .backup_files import write_backup
from .server_options import ServerCommand, store_options

if TYPE_CHECKING:
    from ..runtime.stores import SettingFlags


@click.command(cls=ServerCommand)
@click.argument("file")
@store_options
def backup(file: str, data_dir: Path, redis_url: str | None, **flags: Unpack["SettingFlags"]) -> None:
    """Write every game, tournament, league, seek and player to FILE, whether or not the server is running.

    A name that ends in .gz is compressed, and - is standard output.
    """
    from ..runtime.stores import choose_store
    from ..store.backup import check, dump

    store = choose_store(data_dir, redis_url, flags)
    store.require_existing()
    with store.opened():
        count = write_backup(file, dump(store.settings), check)
    click.echo(f"Backed up {count} games, tournaments, leagues and players from {store.description}.", err=True)
