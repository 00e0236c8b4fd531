"""`projectl play --accept`: a bot that stays online as a player, and plays whoever challenges it.

The server knows which games the player has, so nothing is kept between runs.
"""

import threading
import time
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from typing import NamedTuple

import click

from projectl_sdk import ApiError, Client, ProjectLError
from projectl_sdk.errors import Forbidden, NotFound, Unauthorized
from projectl_sdk.models import AnyFeedEvent, Game, ResetEvent

from ..domain.limits import GAMES_PER_PAGE
from ..engine.lowlevel import printable
from .local_bot import LocalBot

# The feed says nothing when a failover takes back a move, so the games are also listed this often.
_SECONDS_BETWEEN_LISTINGS = 10
_SECONDS_AFTER_AN_ERROR = 1


class _Seated(NamedTuple):
    seat: int
    revision: str
    changed_at: float


class OnlineBot:
    """It takes one turn at a time. Another thread reads the feed, so that the player stays online meanwhile."""

    def __init__(self, client: Client, bot: LocalBot, games_at_once: int, idle_seconds: int, accept_undo: bool) -> None:
        self._client, self._bot = client, bot
        self._games_at_once, self._idle_seconds, self._accept_undo = games_at_once, idle_seconds, accept_undo
        self._me = client.get_me()
        self._news: SimpleQueue[AnyFeedEvent | ResetEvent | ProjectLError] = SimpleQueue()
        self._games: dict[str, _Seated] = {}
        self._challenges: dict[str, None] = {}  # The oldest first.
        self._next_listing = 0.0

    def finished_games(self) -> Iterator[Game]:
        """Plays until Ctrl-C, or until the token is revoked."""
        if not self._me.bot:
            _say(f'{self._me.name} was not created with "bot": true, so it is not listed among the bots.')
        threading.Thread(target=self._read_feed, daemon=True).start()
        try:
            news = self._next_news(None)
            _say(f"{self._me.name} is online, and plays up to {self._games_at_once} at once. Ctrl-C stops it.")
            while True:
                try:
                    yield from self._catch_up(news)
                    self._accept_challenges()
                except ProjectLError as error:
                    _say(f"{error} Trying again.")
                    time.sleep(_SECONDS_AFTER_AN_ERROR)
                    self._next_listing = 0
                news = self._next_news(max(0, self._next_listing - time.monotonic()))
        except KeyboardInterrupt:
            _say(f"Stopped. Unfinished games: {len(self._games)}. The same command plays them on.")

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
            _say(f"Game {game_id}: {error}")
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
        if mine.open:
            self._challenges[game.id] = None
            return None
        self._challenges.pop(game.id, None)
        if game.id not in self._games:
            rivals = (player.name or player.player or "an open seat" for player in game.players if player is not mine)
            _say(f"Playing game {game.id} against {', '.join(rivals) or 'the solo opponent'}")
        if game.id not in self._games or self._games[game.id].revision != game.revision:
            self._games[game.id] = _Seated(mine.seat, game.revision, time.monotonic())
        return mine.seat

    def _forget(self, game_id: str, finished: Game | None) -> bool:
        """Whether the bot was playing it."""
        self._challenges.pop(game_id, None)
        self._bot.end_game(game_id, finished)
        return self._games.pop(game_id, None) is not None

    def _accept_challenges(self) -> None:
        while self._challenges and sum(not self._is_idle(each) for each in self._games.values()) < self._games_at_once:
            game_id = next(iter(self._challenges))
            del self._challenges[game_id]
            try:
                # The challenge may be old. Joining a public game that has withdrawn it would take any open seat.
                game = self._client.get_game(game_id)
                if any(player.open and player.player == self._me.name for player in game.players):
                    self._note(self._client.join_game(game_id).game)
            except ApiError as error:
                if error.status >= 500:  # The seat may have been taken, and only a listing can tell.
                    raise

    def _is_idle(self, seated: _Seated) -> bool:
        return time.monotonic() - seated.changed_at > self._idle_seconds


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
