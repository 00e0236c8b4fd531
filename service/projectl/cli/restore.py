"""`projectl restore`."""

from typing import Any

import click

from .backup_files import open_backup, read_lines
from .server_options import ServerCommand, store_options


@click.command(cls=ServerCommand)
@click.argument("file")
@store_options
def restore(file: str, **flags: Any) -> None:
    """Load the backup in FILE (- is standard input), whether or not the server is running.

    The whole file is checked first. A game or tournament that the store already has is left as it is.
    """
    from ..store.backup import BadBackup, check, load
    from .stores import choose_store, describe_store, store_at_hand

    settings, embedded = choose_store(**flags)
    try:
        with open_backup(file) as source:
            check(read_lines(source))
            with store_at_hand(settings, embedded):
                loaded = load(settings, read_lines(source))
    except BadBackup as error:
        raise click.ClickException(str(error)) from None
    store = describe_store(settings, embedded)
    click.echo(f"Restored {loaded.restored} games and tournaments to {store}; {loaded.skipped} were there already.")
