"""`projectl serve`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from ..logs import configure_logging
from ..runtime.listener import is_answering, local_url, reserve
from .server_options import MAX_PROCESSES, ServerCommand, api_options, option, process_options, store_options

if TYPE_CHECKING:
    from ..runtime.stores import SettingFlags


@click.command(cls=ServerCommand)
@option("--host", default="127.0.0.1", help="The address to listen on. 0.0.0.0 lets other machines in.")
@option("--port", type=click.IntRange(0, 65535), metavar="PORT", default=8000, help="0 takes a free one.")
@option("--workers", type=click.IntRange(1, MAX_PROCESSES), metavar="N", default=1, help="API processes.")
@option("--bot-workers", type=click.IntRange(0, MAX_PROCESSES), metavar="N", default=2, help="Bot processes.")
@store_options
@api_options
@process_options
def serve(
    host: str,
    port: int,
    workers: int,
    bot_workers: int,
    data_dir: Path,
    redis_url: str | None,
    **flags: Unpack["SettingFlags"],
) -> None:
    """Start the API, the bot workers and, without --redis-url, an embedded store. Ctrl-C stops them all."""
    from gunicorn.systemd import sd_notify

    from ..runtime.children import api_child, bot_children
    from ..runtime.stores import choose_store
    from ..runtime.supervisor import Supervisor

    store = choose_store(data_dir, redis_url, flags)
    configure_logging(store.settings.log_level)
    # The listener closes before the children stop, so that a proxy turns to another instance at once.
    with Supervisor() as supervisor, reserve(host, port) as listener:
        if store.embedded:
            store.embedded.start(supervisor)
        store.check()
        api = api_child(store.settings, listener, workers)
        supervisor.start(api, *bot_children(store.settings, bot_workers))
        if not supervisor.wait_for(api, lambda: is_answering(listener)):
            raise click.ClickException("The API did not start. The log above says why.")
        _announce(local_url(listener), store.description, bot_workers)
        sd_notify("READY=1", logging.getLogger(__name__))
        supervisor.watch()


def _announce(url: str, store: str, bot_workers: int) -> None:
    bots = bot_workers or "none here; bots wait for `projectl worker`"
    click.echo(
        f"Project L is running at {url}\n"
        f"  Play and watch  {url}/\n"
        f"  API reference   {url}/docs\n"
        f"  Games kept in   {store}\n"
        f"  Bot workers     {bots}\n"
        "Press Ctrl-C to stop."
    )
