"""The `projectl` command."""

from importlib import import_module

import click

from .. import __version__

# Each is the function of that name in the module of that name, imported only when it is run.
_COMMANDS = {
    "serve": "Start the API, the bot workers and, if need be, an embedded store.",
    "worker": "Run bot workers alone.",
    "replay": "Verify and draw recorded games.",
    "analyse": "Review recorded games, turn by turn.",
    "study": "Report on one player's many games.",
    "convert": "Convert records between JSON and the text notation.",
    "export": "Write records as tables of games and plies.",
    "arena": "Play bots against each other and rate them.",
    "train": "Train weights for the search by self-play.",
    "play": "Let a bot play on a server, or play in the terminal.",
    "mcp": "Let a language model play on a server.",
    "backup": "Write all that a server has stored to a file.",
    "restore": "Load a backup into a store.",
    "admin": "Look after a server's players and games.",
    "compile": "Compile the search and the simulator ahead of time.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            from ..search import NotInstalled

            raise (click.ClickException(str(error)) if isinstance(error, NotInstalled) else error) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="projectl")
def main() -> None:
    """A game server for Project L, Boardcubator's polyomino board game."""


__all__ = ["main"]
