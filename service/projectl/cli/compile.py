"""`projectl compile`."""

from importlib.util import find_spec

import click

from .. import analysis


@click.command()
def compile() -> None:
    """Compile the search, the simulator and the environments now, so that no game or program waits for that later.

    The code is kept in PROJECTL_CACHE_DIR, or else in your user cache folder. What is there already is not compiled
    again, and what is not installed is left out.
    """
    if not analysis.is_installed():
        click.echo('Nothing to compile, because Numba is not installed. To add it: pip install "projectl[sim]"')
        return
    from .. import sim

    analysis.warm_up()  # First, because a server that has just started needs only this.
    sim.warm_up()
    if find_spec("gymnasium") and find_spec("pettingzoo"):
        from .. import env

        env.warm_up()
