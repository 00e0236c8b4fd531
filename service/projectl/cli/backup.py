"""`projectl backup`."""

from typing import Any

import click

from .backup_files import write_backup
from .server_options import ServerCommand, store_options


@click.command(cls=ServerCommand)
@click.argument("file")
@store_options
def backup(file: str, **flags: Any) -> None:
    """Write every game and tournament to FILE, whether or not the server is running.

    A name that ends in .gz is compressed, and - is standard output.
    """
    from ..store.backup import check, dump
    from .stores import choose_store, describe_store, store_at_hand

    settings, embedded = choose_store(**flags)
    store = describe_store(settings, embedded)
    if embedded and not embedded.exists():
        raise click.ClickException(f"There is no store in {store}. Give the server's --data-dir or --redis-url.")
    with store_at_hand(settings, embedded):
        count = write_backup(file, dump(settings), check)
    click.echo(f"Backed up {count} games and tournaments from {store}.", err=True)
