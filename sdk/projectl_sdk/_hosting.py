"""The flows that play all of a player's games. The server knows which those are, so nothing is kept between runs."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ._failures import ApiError, ProjectLError
from ._flows import Flow, callback, request
from ._following import Feed
from ._operations import Operations
from ._playing import Choose, Policy, Seat, look
from .errors import Banned, Forbidden, InsufficientScope, NotFound, Unauthorized
from .models import FeedEvent, Game, Player, ResetEvent

News = list[FeedEvent | ResetEvent]

SECONDS_AFTER_AN_ERROR = 1
# The feed says nothing when a failover takes back a move, so the games are also listed this often.
_SECONDS_BETWEEN_LISTINGS = 10
_FINISHED_GAMES_REMEMBERED = 1_000

_log = logging.getLogger("projectl_sdk")


@dataclass
class Host:
    """A client reads the feed beside the rest, so that the player stays online during a long turn.

    It hands the news to `note`, and then runs `plan`, a `visit` for each game that is due, and `settle`.
    """

    choose: Choose
    accept: Policy
    accept_undo: Policy
    legal_actions: bool
    on_finished: Callable[[Game], object] | None
    until: Callable[[list[Game]], object] | None

    _feed: Feed = field(default_factory=Feed)
    _name: str = ""
    _games: dict[str, Game] = field(default_factory=dict)
    _invitations: dict[str, tuple[Game, int]] = field(default_factory=dict)
    _finished: dict[str, int] = field(default_factory=dict)
    _due: dict[str, None] = field(default_factory=dict)
    _busy: set[str] = field(default_factory=set)
    _next_listing: float = 0
    _has_listed: bool = False
    _reports_under_way: int = 0

    def start(self) -> Flow[News]:
        return self._feed.read()

    def listen(self) -> Flow[News | None]:
        """None after a failure that may pass."""
        try:
            return (yield from self._feed.read())
        except ProjectLError as error:
            _report("The feed", error)
            return None

    def note(self, news: Iterable[FeedEvent | ResetEvent]) -> None:
        for event in news:
            if isinstance(event, ResetEvent):
                self._next_listing = 0
            elif event.type not in ("rematch_offered", "voided"):
                self._due[event.game_id] = None

    def seconds_to_wait(self) -> float:
        return 0 if self._due.keys() - self._busy else max(0, self._next_listing - time.monotonic())

    def plan(self) -> Flow[list[str]]:
        """The games to visit now. None of them is given again until its visit has ended."""
        if time.monotonic() >= self._next_listing:
            try:
                yield from self._list_games()
                self._next_listing = time.monotonic() + _SECONDS_BETWEEN_LISTINGS
            except ProjectLError as error:
                _report("The list of games", error)
                self._next_listing = time.monotonic() + SECONDS_AFTER_AN_ERROR
        ready = [game_id for game_id in self._due if game_id not in self._busy]
        for game_id in ready:
            del self._due[game_id]
        self._busy.update(ready)
        return ready

    def visit(self, game_id: str) -> Flow[None]:
        """One game's trouble must not stop the others. The next listing comes back to it."""
        try:
            game = yield from self._look(game_id)
            if game and self._own_seat(game) is None:  # The operator may have renamed the player.
                self._name = (yield from request(Operations.get_me)).name
            if game and (own := self._own_seat(game)) and not own.open:
                game = yield from self._play_turn(game, own.seat)
            if game and self._file(game) and self.on_finished:
                yield from self._report_finished(self.on_finished, game)
        except ProjectLError as error:
            if _is_refusal(error):
                raise
            _report(f"Game {game_id}", error)
        finally:
            self._busy.discard(game_id)

    def settle(self) -> Flow[bool]:
        """True when it is time to stop. It joins one game at most, so that `until` has seen it before the next."""
        if not self._has_listed or self._reports_under_way:
            return False
        try:
            if self.until and (yield from callback(self.until, list(self._games.values()))):
                return True
            for game, seat in list(self._invitations.values()):
                if (yield from self._answer(game, seat)):
                    break
        except ProjectLError as error:
            _report("Between turns", error)
        return False

    def _look(self, game_id: str) -> Flow[Game | None]:
        try:
            return (yield from look(game_id, self.legal_actions))
        except (NotFound, Forbidden):  # It was deleted, or it is private and the seat was freed.
            self._forget(game_id)
            return None

    def _play_turn(self, game: Game, seat: int) -> Flow[Game | None]:
        """A refusal is the fault of `choose`, unless the game has changed or gone meanwhile."""
        try:
            return (yield from Seat(game.id, seat, self.choose, self.accept_undo, self.legal_actions).play_turn(game))
        except ApiError as error:
            if not _is_refusal(error) or error.status == 422:
                raise
            if (latest := (yield from self._look(game.id))) and latest.revision == game.revision:
                raise
            self._due[game.id] = None
            return latest

    def _report_finished(self, report: Callable[[Game], object], game: Game) -> Flow[None]:
        self._reports_under_way += 1
        try:
            yield from callback(report, game)
        finally:
            self._reports_under_way -= 1

    def _answer(self, game: Game, seat: int) -> Flow[bool]:
        """True if it has joined."""
        agrees = (yield from callback(self.accept, game, seat)) if callable(self.accept) else self.accept
        if agrees is None:
            return False
        self._invitations.pop(game.id, None)
        try:
            if not agrees:
                yield from request(Operations.decline_invitation, game.id)
                return False
            # The invitation may be old. Joining a public game that has withdrawn it would take any open seat.
            game = yield from look(game.id, legal_actions=False)
            if self._own_seat(game) is None:
                return False
            self._file((yield from request(Operations.join_game, game.id)).game)
        except ApiError as error:
            if error.status >= 500 or _is_fatal(error):
                raise
            return False
        self._due[game.id] = None
        return True

    def _list_games(self) -> Flow[None]:
        self._name = (yield from request(Operations.get_me)).name
        unlisted = {*self._games, *self._invitations}
        for status in ("waiting", "active"):  # In this order, a game that starts meanwhile is not missed.
            for game in reversed((yield from _my_games(status))):
                unlisted.discard(game.id)
                self._file(game)
                asked = game.undo_request.waiting_for if game.undo_request else []
                if (own := self._own_seat(game)) and own.seat in game.to_act + asked:
                    self._due[game.id] = None
        self._due |= dict.fromkeys(unlisted)
        self._has_listed = True

    def _file(self, game: Game) -> bool:
        """Puts it among the games or the invitations. True the first time that it is seen to have finished."""
        own = self._own_seat(game)
        if own is None or game.status == "finished":
            self._forget(game.id)
            if own is None or game.id in self._finished:
                return False
            self._finished[game.id] = game.version
            if len(self._finished) > _FINISHED_GAMES_REMEMBERED:
                del self._finished[next(iter(self._finished))]
            return True
        if own.open:
            self._invitations[game.id] = game, own.seat
        elif game.version > self._finished.get(game.id, 0):  # A listing can be older than the last visit.
            self._invitations.pop(game.id, None)
            self._finished.pop(game.id, None)
            self._games[game.id] = game
        return False

    def _forget(self, game_id: str) -> None:
        self._games.pop(game_id, None)
        self._invitations.pop(game_id, None)

    def _own_seat(self, game: Game) -> Player | None:
        return next((each for each in game.players if each.player == self._name), None)


def _my_games(status: str) -> Flow[list[Game]]:
    games: list[Game] = []
    cursor = None
    while True:
        page = yield from request(Operations.list_my_games, status=status, cursor=cursor, limit=100)
        games += page.games
        if (cursor := page.next_cursor) is None:
            return games


def _is_refusal(error: ProjectLError) -> bool:
    """One that another try would get too."""
    return isinstance(error, ApiError) and error.status < 500 and error.status != 429


def _is_fatal(error: ProjectLError) -> bool:
    return isinstance(error, Unauthorized | Banned | InsufficientScope)


def _report(subject: str, error: ProjectLError) -> None:
    if _is_fatal(error):
        raise error
    _log.warning("%s: %s Trying again.", subject, error)
