"""`projectl play` with `--accept`, `--seek` or `--league`: a bot that stays online as a player.

The server knows which games the player has, so nothing is kept between runs.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from projectl_sdk import ApiError, Client, ProjectLError
from projectl_sdk.errors import Forbidden, NotFound, Unauthorized
from projectl_sdk.models import AnyFeedEvent, Game, ResetEvent

from ..domain.limits import GAMES_PER_PAGE
from .game_sources import Challenges, StandingSeek, say
from .local_bot import LocalBot

# The feed says nothing when a failover takes back a move, so the games are also listed this often.
_SECONDS_BETWEEN_LISTINGS = 10
_SECONDS_AFTER_AN_ERROR = 1


class _Seated(NamedTuple):
    seat: int
    revision: str
    changed_at: float
    has_started: bool


class Sources(NamedTuple):
    challenges: Challenges | None = None
    seek: StandingSeek | None = None
    league_id: str | None = None


class OnlineBot:
    """It takes one turn at a time. Another thread reads the feed, so that the player stays online meanwhile."""

    def __init__(
        self, client: Client, bot: LocalBot, sources: Sources, games_at_once: int, idle_seconds: int, accept_undo: bool
    ) -> None:
        self._client, self._bot, self._sources = client, bot, sources
        self._games_at_once, self._idle_seconds, self._accept_undo = games_at_once, idle_seconds, accept_undo
        self._me = client.get_me()
        self._news: SimpleQueue[AnyFeedEvent | ResetEvent | ProjectLError] = SimpleQueue()
        self._games: dict[str, _Seated] = {}
        self._next_listing = 0.0

    def finished_games(self) -> Iterator[Game]:
        """Plays until Ctrl-C, until the token is revoked, or until its only source of games is cancelled."""
        if not self._me.bot:
            say(f'{self._me.name} was not created with "bot": true, so it is not listed among the bots.')
        threading.Thread(target=self._read_feed, daemon=True).start()
        try:
            news = self._next_news(None)
            say(f"{self._me.name} is online, and plays up to {self._games_at_once} at once. Ctrl-C stops it.")
            while True:
                try:
                    is_listing = time.monotonic() >= self._next_listing
                    yield from self._catch_up(news)
                    yield from self._find_games(is_listing or (news is not None and news.type != "your_turn"))
                    if is_listing and self._has_nothing_left():
                        say("The league has been cancelled.")
                        return
                except ProjectLError as error:
                    say(f"{error} Trying again.")
                    time.sleep(_SECONDS_AFTER_AN_ERROR)
                    self._next_listing = 0
                news = self._next_news(max(0, self._next_listing - time.monotonic()))
        except KeyboardInterrupt:
            with suppress(ProjectLError, KeyboardInterrupt):
                if self._sources.seek:
                    self._sources.seek.withdraw()
            say(f"Stopped. Unfinished games: {len(self._games)}. The same command plays them on.")

    def _read_feed(self) -> None:
        while True:
            try:
                for event in self._client.follow_feed():
                    self._news.put(event)
            except Unauthorized as error:
                self._news.put(error)
                return
            except ProjectLError:  # The next feed opens with a reset, so nothing is missed.
                time.sleep(_SECONDS_AFTER_AN_ERROR)

    def _next_news(self, seconds: float | None) -> "AnyFeedEvent | ResetEvent | None":
        try:
            news = self._news.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(news, ProjectLError):
            raise news
        return news

    def _catch_up(self, news: "AnyFeedEvent | ResetEvent | None") -> Iterator[Game]:
        due = {} if news is None or news.type == "reset" else {news.game_id: news.seat}
        if isinstance(news, ResetEvent) or time.monotonic() >= self._next_listing:
            due |= self._list_games()
        for game_id, seat in due.items():
            yield from self._visit(game_id, seat)

    def _list_games(self) -> dict[str, int]:
        """The seats that need a visit, by game."""
        due = {game_id: seated.seat for game_id, seated in self._games.items()}
        for status in ("waiting", "active"):  # In this order, a game that starts meanwhile is not missed.
            for game in reversed(list(self._client.iter_my_games(status=status, limit=GAMES_PER_PAGE))):
                due.pop(game.id, None)
                asked = game.undo_request.waiting_for if game.undo_request else []
                if (seat := self._note(game)) is not None and seat in game.to_act + asked:
                    due[game.id] = seat
        for game_id, seated in self._games.items():
            if self._is_idle(seated):
                self._bot.end_game(game_id, None)
        self._next_listing = time.monotonic() + _SECONDS_BETWEEN_LISTINGS
        return due

    def _visit(self, game_id: str, seat: int) -> Iterator[Game]:
        """Does what the game needs, and yields it if it has just finished."""
        try:
            game = self._client.play_turn(
                game_id, self._bot.choose, seat=seat, accept_undo=self._accept_undo, legal_actions=False
            )
        except (NotFound, Forbidden):  # It was deleted, or it is private and the seat was freed.
            self._forget(game_id, None)
        except ApiError as error:  # One game's trouble must not stop the others. The next listing comes back to it.
            say(f"Game {game_id}: {error}")
        else:
            if game.status != "finished":
                self._note(game)
            elif self._forget(game_id, game):
                yield game

    def _note(self, game: Game) -> int | None:
        """Files an unfinished game under the games or the challenges. Gives the seat, if the player has taken one."""
        mine = next((player for player in game.players if player.player == self._me.name), None)
        if mine is None:
            self._forget(game.id, None)
            return None
        challenges = self._sources.challenges
        if mine.open:
            if challenges:
                challenges.note(game)
            return None
        if challenges:
            challenges.forget(game.id)
        if game.id not in self._games:
            rivals = (player.name or player.player or "an open seat" for player in game.players if player is not mine)
            say(f"Playing game {game.id} against {', '.join(rivals) or 'the solo opponent'}")
        if game.id not in self._games or self._games[game.id].revision != game.revision:
            self._games[game.id] = _Seated(mine.seat, game.revision, time.monotonic(), game.status == "active")
        return mine.seat

    def _forget(self, game_id: str, finished: Game | None) -> bool:
        """Whether the bot was playing it."""
        if self._sources.challenges:
            self._sources.challenges.forget(game_id)
        self._bot.end_game(game_id, finished)
        return self._games.pop(game_id, None) is not None

    def _find_games(self, may_have_changed: bool) -> Iterator[Game]:
        challenges, seek, _ = self._sources
        while challenges and self._has_room() and (game := challenges.accept_one()):
            self._note(game)
        while seek and may_have_changed and self._has_room() and (game_id := seek.keep()):
            if (game := self._client.get_game(game_id)).status == "active" and (seat := self._note(game)) is not None:
                yield from self._visit(game_id, seat)
        if seek and not self._has_room():
            seek.withdraw()

    def _has_room(self) -> bool:
        """A game that still waits for others takes none, since they may never come."""
        return sum(each.has_started and not self._is_idle(each) for each in self._games.values()) < self._games_at_once

    def _has_nothing_left(self) -> bool:
        challenges, seek, league_id = self._sources
        if challenges or seek or league_id is None or self._games:
            return False
        return self._client.get_league(league_id).status == "cancelled"

    def _is_idle(self, seated: _Seated) -> bool:
        return time.monotonic() - seated.changed_at > self._idle_seconds
