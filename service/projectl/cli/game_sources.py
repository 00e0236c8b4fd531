"""Where a bot that stays online gets its games: from seeks and from a league, and which challenges suit it."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

import click

from projectl_sdk import ApiError, Client, ProjectLError
from projectl_sdk.errors import (
    Banned,
    Forbidden,
    GameOver,
    InsufficientScope,
    NotFound,
    NotYourTurn,
    SeekClosed,
    TooManyNoShows,
    Unauthorized,
)
from projectl_sdk.models import Game, Seek

from ..engine.lowlevel import printable

# About as many turns as a seat has in a long game.
_TURNS_A_GAME = 15


def say(message: str) -> None:
    click.echo(printable(message), err=True)


class StandingSeek:
    """One seek, which stands whenever the bot has room for a game."""

    def __init__(self, client: Client, **settings: Any) -> None:
        self._client, self._settings = client, settings
        self._id: str | None = None
        self._is_barred = False
        # An earlier run may have left a seek, and so may a request whose response was lost or cut short by Ctrl-C.
        self._may_have_strays = True

    def keep(self) -> None:
        """A seek that has become a game is replaced only by the next call, when that game has been counted."""
        try:
            seek = self._standing() or self._create()
        except TooManyNoShows as error:
            if not self._is_barred:
                say(str(error))
            self._is_barred = True
            return
        self._id, self._is_barred = seek.id if seek.status == "waiting" else None, False
        self._may_have_strays = False

    def withdraw(self) -> None:
        seek_ids = [self._id] if self._id else []
        if self._may_have_strays:
            name = self._client.get_me().name
            seek_ids = [seek.id for seek in self._client.iter_seeks(limit=100) if seek.player == name]
        for seek_id in seek_ids:
            with suppress(NotFound, SeekClosed):
                self._client.delete_seek(seek_id)
        self._id, self._may_have_strays = None, False

    def close(self, impatient_client: Client) -> None:
        self._client = impatient_client
        try:
            self.withdraw()
        except (Unauthorized, Banned, Forbidden, InsufficientScope):  # Such a token has no seek that stands.
            pass
        except (ProjectLError, KeyboardInterrupt):
            say("The seek could not be withdrawn. It can still be matched, until the server finds the bot offline.")

    def _standing(self) -> Seek | None:
        with suppress(NotFound):
            if self._id and (seek := self._client.get_seek(self._id)).status != "ended":
                return seek
        self._id = None
        return None

    def _create(self) -> Seek:
        self.withdraw()
        self._may_have_strays = True
        try:
            return self._client.create_seek(**self._settings)
        except ApiError as error:
            self._may_have_strays = error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
            if error.status == HTTPStatus.UNPROCESSABLE_ENTITY:  # The SDK's `host` would try again for ever.
                raise ValueError(f"The server refuses this seek. {error}") from None
            raise


def enter_league(client: Client, name: str, league_id: str, version: str | None, **options: Any) -> int:
    """Gives the entry's number. A game in which the last version never moved is given up, and counts for neither."""
    seated = [game for game in client.iter_my_games(status="active", limit=100) if game.league == league_id]
    before = client.get_league(league_id).standings if seated else []
    entry = client.enter_league(league_id, version=version, **options).entry
    if any(row.player == name and not row.retired and row.version != version for row in before):
        for game in seated:
            seat = next(each.seat for each in game.players if each.player == name)
            if not any(event.type == "action" and event.seat == seat for event in client.get_events(game.id).events):
                with suppress(GameOver, NotYourTurn):
                    client.resign(game.id)
    say(f"{name} has entered the league {client.get_league(league_id).name}.")
    return entry


def seconds_a_turn(game: Game) -> float:
    bank = game.clock and game.clock.initial_seconds / _TURNS_A_GAME + (game.clock.increment_seconds or 0)
    return min(game.turn_seconds or float("inf"), bank or float("inf"))
