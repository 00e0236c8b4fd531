"""`projectl worker`."""

from typing import Any

import click

from ..logs import configure_logging
from .server_options import MAX_PROCESSES, ServerCommand, option, process_options, store_options


@click.command(cls=ServerCommand)
@option("--bot-workers", type=click.IntRange(1, MAX_PROCESSES), metavar="N", default=1, help="Bot processes.")
@store_options
@process_options
def worker(bot_workers: int, **flags: Any) -> None:
    """Run bot workers alone. Without --redis-url they join the `projectl serve` that runs on --data-dir."""
    from ..runtime.children import bot_children
    from ..runtime.supervisor import Supervisor
    from .stores import check_store, choose_store, describe_store

    settings, embedded = choose_store(**flags)
    store = describe_store(settings, embedded)
    configure_logging(settings.log_level)
    if embedded and not embedded.is_running():
        raise click.ClickException(
            f"No store is running in {store}. Start `projectl serve` first, or give --redis-url."
        )
    with Supervisor() as supervisor:
        check_store(settings)
        supervisor.start(*bot_children(settings, bot_workers))
        click.echo(f"Bot workers are running: {bot_workers}, for the games in {store}. Press Ctrl-C to stop.")
        supervisor.watch()
