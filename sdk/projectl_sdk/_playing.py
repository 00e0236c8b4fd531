"""The flows that play a seat: for one turn, for a game, and for a tournament."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from ._failures import ApiError
from ._flows import Flow, HoldOn, Together, callback, request
from ._following import WAIT_SECONDS, revision_of
from ._operations import Operations
from .errors import NotFound, NoUndoRequest, StaleVersion
from .models import Acted, Action, AnyEvent, Game, PendingGame, Resign, Tournament

Choice = Action | Mapping[str, Any] | str
Move = Choice | Sequence[Choice] | Resign
Choose = Callable[[Game, int], object]
Policy = bool | Callable[[Game, int], object] | None

_REFUSED_BY_THE_RULES = (409, 422)


class Seat(NamedTuple):
    """One seat of one game, and how it is played."""

    game_id: str
    number: int
    choose: Choose
    accept_undo: Policy
    legal_actions: bool

    def play_game(self, game: Game) -> Flow[Game]:
        while game.status != "finished":
            game = (yield from self._step(game)) or (yield from self._wait(game))
        return replace(game, legal_actions=None)

    def play_turn(self, game: Game) -> Flow[Game]:
        """One turn only, even where the next is the seat's own too: the clocks of its other games are running."""
        began = game.round
        while game.round <= began and (newer := (yield from self._step(game))):
            game = newer
        return replace(game, legal_actions=None)

    def _look(self) -> Flow[Game]:
        return look(self.game_id, self.legal_actions)

    def _step(self, game: Game) -> Flow[Game | None]:
        """Answers an undo request, or else acts once. None if the game needs nothing from the seat."""
        if (yield from self._answer_undo(game)):
            return (yield from self._look())
        if game.status != "active" or self.number not in game.to_act:
            return None
        # The owner token gets the legal actions of the first seat to act, which may be another.
        if self.legal_actions and not (game.legal_actions and game.legal_actions.seat == self.number):
            legal = yield from request(Operations.get_legal_actions, game.id, seat=self.number)
            game = replace(game, legal_actions=legal)
        move = yield from callback(self.choose, game, self.number)
        return (yield from self._post(move, game.revision)) or (yield from self._look())

    def _answer_undo(self, game: Game) -> Flow[bool]:
        """False if there was nothing to answer."""
        if not game.undo_request or self.number not in game.undo_request.waiting_for or self.accept_undo is None:
            return False
        policy = self.accept_undo
        agrees = (yield from callback(policy, game, self.number)) if callable(policy) else policy
        with suppress(StaleVersion, NoUndoRequest):
            if agrees:
                yield from request(Operations.accept_undo, game.id, seat=self.number, if_match=game.revision)
            else:
                yield from request(Operations.decline_undo, game.id, seat=self.number, if_match=game.revision)
        return True

    def _post(self, move: Move, chosen_at: str) -> Flow[Game | None]:
        """None if the move no longer fits the game, and another must be chosen.

        What other seats did meanwhile is no reason to choose again. Where seats act at once, a slow one would never
        get its move in.
        """
        revision = chosen_at
        while True:
            try:
                return (yield from self._send(move, revision)).game
            except StaleVersion:
                page = yield from request(Operations.get_events, self.game_id, revision=revision)
            except ApiError as error:
                if error.status in _REFUSED_BY_THE_RULES and revision != chosen_at:
                    return None
                raise
            if not page.events or any(map(self._outdates_a_move, page.events)):
                return None
            revision = revision_of(page.events[-1])
            if any(event.type == "undo_requested" for event in page.events):
                yield from self._answer_undo((yield from self._look()))

    def _send(self, move: Move, revision: str) -> Flow[Acted]:
        if isinstance(move, Resign) or move == {"type": "resign"} or _says_resign(move):
            return (yield from request(Operations.resign, self.game_id, seat=self.number, if_match=revision))
        actions = move if isinstance(move, Sequence) and not isinstance(move, str) else [move]
        include = "legal_actions" if self.legal_actions else None
        acted = yield from request(
            Operations.act, self.game_id, actions, seat=self.number, include=include, if_match=revision
        )
        acted.game.legal_actions = acted.legal_actions
        return acted

    def _outdates_a_move(self, event: AnyEvent) -> bool:
        return event.type in ("undone", "redone", "finished") or (event.type == "action" and event.seat == self.number)

    def _wait(self, game: Game) -> Flow[Game]:
        """The game once it may need the seat again, or once the server has lost what the seat last saw."""
        revision = game.revision
        while True:
            page = yield from request(Operations.get_events, game.id, revision=revision, wait=WAIT_SECONDS)
            if page.reset or not all(map(_is_within_a_turn, page.events)):
                return (yield from self._look())
            revision = revision_of(page.events[-1]) if page.events else revision


def play_game(game_id: str, seat: int | None, choose: Choose, accept_undo: Policy, legal_actions: bool) -> Flow[Game]:
    game, seat = yield from _first_look(game_id, seat, legal_actions)
    yield HoldOn()
    return (yield from Seat(game_id, seat, choose, accept_undo, legal_actions).play_game(game))


def play_turn(game_id: str, seat: int | None, choose: Choose, accept_undo: Policy, legal_actions: bool) -> Flow[Game]:
    game, seat = yield from _first_look(game_id, seat, legal_actions)
    return (yield from Seat(game_id, seat, choose, accept_undo, legal_actions).play_turn(game))


def look(game_id: str, legal_actions: bool) -> Flow[Game]:
    return request(Operations.get_game, game_id, include="legal_actions" if legal_actions else None)


def play_tournament(tournament_id: str, choose: Choose, games_at_once: int, legal_actions: bool) -> Flow[Tournament]:
    def take_turn(entry: PendingGame) -> Flow[None]:
        assert entry.game is not None
        game = replace(entry.game, legal_actions=entry.legal_actions if legal_actions else None)
        with suppress(NotFound):  # The game was deleted after it was listed.
            yield from Seat(entry.game_id, entry.seat, choose, False, legal_actions).play_turn(game)

    wait = 0
    while True:
        awaiting = yield from request(
            Operations.get_pending_games, tournament_id, include="legal_actions", games_at_once=games_at_once, wait=wait
        )
        yield HoldOn()
        if awaiting.status in ("finished", "cancelled"):
            return (yield from request(Operations.get_tournament, tournament_id))
        yield Together([take_turn(entry) for entry in awaiting.pending])
        wait = WAIT_SECONDS


def _first_look(game_id: str, seat: int | None, legal_actions: bool) -> Flow[tuple[Game, int]]:
    if seat is None:
        you = (yield from request(Operations.get_game, game_id, include="you")).you
        if not you or len(you.seats) != 1:
            raise ValueError("There is no token, or it has no one seat here. Give a seat's token, or `seat`.")
        seat = you.seats[0]
    game = yield from look(game_id, legal_actions)
    if not 0 <= seat < len(game.players):
        raise ValueError(f"This game has the seats 0 to {len(game.players) - 1}, not {seat}.")
    return game, seat


def _says_resign(move: Move) -> bool:
    return isinstance(move, str) and move.strip().lower() == "resign"


def _is_within_a_turn(event: AnyEvent) -> bool:
    return event.type == "action" and all(effect.type != "turn_started" for effect in event.effects)
