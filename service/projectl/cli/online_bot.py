"""`projectl play` with `--accept`, `--seek` or `--league`: a bot that stays online as a player.

The SDK's `host` plays the games. This decides which games there are.
"""

import signal
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from projectl_sdk import Client
from projectl_sdk.models import Game

from .game_sources import StandingSeek, say, seconds_a_turn
from .local_bot import Player

_SECONDS_BETWEEN_CHECKS = 5


class _Seen(NamedTuple):
    revision: str
    changed_at: float
    has_started: bool


class Sources(NamedTuple):
    least_turn_seconds: float | None = None
    """With None, challenges get no answer."""
    seek: StandingSeek | None = None
    league_id: str | None = None
    entry: int | None = None
    """Its number in that league."""


class OnlineBot:
    def __init__(self, client: Client, bot: Player, sources: Sources, games_at_once: int, idle_seconds: int) -> None:
        self._client, self._bot, self._sources = client, bot, sources
        self._games_at_once, self._idle_seconds = games_at_once, idle_seconds
        self._games: dict[str, _Seen] = {}
        self._is_online = self._keeps_a_challenger_waiting = False
        self._next_check = 0.0

    def play(self, accept_undo: bool, report: Callable[[Game], None]) -> None:
        """Plays until Ctrl-C or SIGTERM, until the token is revoked, or until its only source of games has ended."""

        def choose(game: Game, seat: int) -> Mapping[str, object] | str:
            self._say_online()
            self._note(game)  # The first turn may come before the next list of games.
            return self._bot.choose(game, seat)

        def end_game(game: Game) -> None:
            self._bot.end_game(game.id, game)
            self._next_check = 0
            report(game)

        if not (me := self._client.get_me()).bot:
            say(f'{me.name} was not created with "bot": true, so it is not listed among the bots.')
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self._client.host(
                choose,
                accept=self._answer,
                accept_undo=accept_undo,
                legal_actions=False,
                on_finished=end_game,
                until=self._find_games,
            )
        except KeyboardInterrupt:
            say(f"Stopped. Unfinished games: {len(self._games)}. The same command plays them on.")

    def _answer(self, game: Game, seat: int) -> bool | None:
        if self._sources.least_turn_seconds is None:
            return None
        if (seconds := seconds_a_turn(game)) < self._sources.least_turn_seconds:
            say(f"Declining game {game.id}, which gives {seconds:.1f} s a turn. --min-turn-seconds sets the least.")
            return False
        self._keeps_a_challenger_waiting = not self._has_room()
        return self._has_room() or None

    def _find_games(self, games: list[Game]) -> bool:
        """True once there can be no more."""
        self._say_online()
        self._note_all(games)
        least_seconds, seek, league_id, _ = self._sources
        is_challengers_turn, self._keeps_a_challenger_waiting = self._keeps_a_challenger_waiting, False
        if seek and (is_challengers_turn or not self._has_room()):
            seek.withdraw()
        elif time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
            if seek:
                seek.keep()
            elif league_id and least_seconds is None and not games:
                return self._is_out_of(league_id)
        return False

    def _say_online(self) -> None:
        if not self._is_online:
            say(f"{self._name()} is online, and plays up to {self._games_at_once} at once. Ctrl-C stops it.")
            self._is_online = True

    def _is_out_of(self, league_id: str) -> bool:
        league = self._client.get_league(league_id)
        if league.status == "cancelled":
            say("The league has been cancelled.")
        elif all(row.retired for row in league.standings if row.entry == self._sources.entry):
            say("The bot's entry in the league has been retired.")
        else:
            return False
        return True

    def _note_all(self, games: list[Game]) -> None:
        for game in games:
            self._note(game)
        self._games = {game.id: self._games[game.id] for game in games}
        for game_id in list(self._bot.games):
            if game_id not in self._games or self._is_idle(self._games[game_id]):
                self._bot.end_game(game_id, None)

    def _note(self, game: Game) -> None:
        seen = self._games.get(game.id)
        if seen is None or seen.revision != game.revision:
            self._games[game.id] = _Seen(game.revision, time.monotonic(), game.status == "active")
        if seen is None:
            self._next_check, name = 0, self._name()
            rivals = (each.name or each.player or "an open seat" for each in game.players if each.player != name)
            say(f"Playing game {game.id} against {', '.join(rivals) or 'the solo opponent'}")

    def _name(self) -> str:
        """The operator may change it."""
        return self._client.get_me().name

    def _has_room(self) -> bool:
        """A game that still waits for others takes none, since they may never come."""
        return sum(each.has_started and not self._is_idle(each) for each in self._games.values()) < self._games_at_once

    def _is_idle(self, seen: _Seen) -> bool:
        return time.monotonic() - seen.changed_at > self._idle_seconds
