"""`projectl worker`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from ..logs import configure_logging
from .server_options import MAX_PROCESSES, ServerCommand, option, process_options, store_options

if TYPE_CHECKING:
    from ..runtime.stores import SettingFlags


@click.command(cls=ServerCommand)
@option("--bot-workers", type=click.IntRange(1, MAX_PROCESSES), metavar="N", default=1, help="Bot processes.")
@store_options
@process_options
def worker(bot_workers: int, data_dir: Path, redis_url: str | None, **flags: Unpack["SettingFlags"]) -> None:
    """Run bot workers alone. Without --redis-url they join the `projectl serve` that runs on --data-dir."""
    from ..runtime.children import bot_children
    from ..runtime.stores import choose_store
    from ..runtime.supervisor import Supervisor

    store = choose_store(data_dir, redis_url, flags)
    configure_logging(store.settings.log_level)
    if store.embedded and not store.embedded.is_running():
        raise click.ClickException(
            f"No store is running in {store.description}. Start `projectl serve` first, or give --redis-url."
        )
    with Supervisor() as supervisor:
        store.check()
        supervisor.start(*bot_children(store.settings, bot_workers))
        running = f"Bot workers are running: {bot_workers}, for the games in {store.description}."
        click.echo(f"{running} Press Ctrl-C to stop.")
        supervisor.watch()
