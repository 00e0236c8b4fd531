"""`projectl play human`: a person at the terminal, in the place of a bot."""

import sys

import click

from projectl_sdk import Client, seconds_left
from projectl_sdk.models import Game

from ..engine import Malformed, Refusal, sample_state
from ..engine.lowlevel import printable
from ..records import position_text
from ..records.notation.live import play_batch
from .commentary import Commentary

ACTIONS_HELP = """\
Give one action, or up to three with commas between them. A cell is a column and a row, like d3.
  take W11, blind white    take a puzzle from a row, or from the top of a deck
  recycle black            put a row under its deck
  get 1, swap 2 for 3L     take a piece, or trade one
  3L on W30 b3b4c4         place a piece; name only enough cells to tell the ways apart
  master 2 on W12 b3c3 & 1 on B14 a5
  finish 1 on B14 a5 & 2 on B14 b5c5
  finish                   make no Finishing Touches
  resign"""


class Human:
    """It writes to standard error, as bots do, so that standard output has only the result."""

    name = "human"

    def __init__(self, client: Client) -> None:
        self.games: dict[str, int] = {}
        """The person's seat in each."""
        self._commentary = Commentary(client)

    def choose(self, game: Game, seat: int) -> str:
        self.games[game.id] = seat
        self._show(game, seat)
        while True:
            left = seconds_left(game, seat)
            click.echo(f"Your move{'' if left is None else f', within {left:.0f} s'} (or help): ", nl=False, err=True)
            if not (text := sys.stdin.readline()):
                raise click.Abort
            if (text := text.strip()).lower() == "resign":
                return text
            if text.lower() in ("", "?", "help"):
                click.echo(f"{ACTIONS_HELP}\nCtrl-C leaves without resigning.", err=True)
                continue
            try:
                play_batch(sample_state(game), seat, [text])
                return text
            except (Malformed, Refusal) as fault:
                click.echo(printable(fault.detail), err=True)

    def end_game(self, game_id: str, game: Game | None) -> None:
        seat = self.games.pop(game_id, 0)
        if game:
            self._show(game, seat)

    def close(self) -> None:
        pass

    def _show(self, game: Game, seat: int) -> None:
        click.echo("\n".join(["", *self._commentary.news(game, seat), position_text(game, seat)]), err=True)
