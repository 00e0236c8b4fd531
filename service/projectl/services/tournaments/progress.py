"""Starting a tournament's games, and counting them. Every step may be run twice, or cut off and run again."""

from contextlib import suppress
from functools import lru_cache

from ...domain.errors import CorruptDataError
from ...domain.game import Game
from ...domain.tournament import FEW_GAMES, TournamentSpec
from ...store import Store
from ...store.schedule import Due
from ..games.transaction import GameTransaction


def advance(store: Store, spec: TournamentSpec, finished: Game | None = None) -> None:
    """Count a finished game, if one is given, and start as many as there is room for."""
    for index in _claim(store, spec, finished):
        _new_game(store, spec, index).commit()


def count_game(store: Store, game: Game, take_next: bool = False) -> GameTransaction | None:
    """With `take_next`, it may give a new game of built-in bots, not yet stored, for the caller to play and commit."""
    if not (game.settings.tournament and (spec := _spec_of(store, game.settings.tournament["id"]))):
        return None
    claimed = _claim(store, spec, game)
    taken = claimed.pop() if claimed and take_next and not spec.outside_bots else None
    for index in claimed:
        _new_game(store, spec, index).commit()
    return None if taken is None else _new_game(store, spec, taken)


def recover(store: Store, tournament_id: str) -> None:
    """Make up for whatever a killed process left half done."""
    tournament = store.tournaments.find(tournament_id)
    if tournament is None or tournament.status != "running":
        store.schedule.forget(Due.TOURNAMENT, tournament_id)
        return
    spec = tournament.spec
    games = store.games.find_many([spec.game_id(index) for index in tournament.open])
    for game in games:
        if game and game.position.is_over:  # On a cluster, its node could lose the finish while the count stays.
            store.games.confirm(game.id)
    for index, game in zip(tournament.open, games, strict=True):
        if game is None:
            _start_missing_game(store, spec, index)
        elif game.position.is_over:
            advance(store, spec, game)
    if spec.outside_bots or not tournament.open:
        advance(store, spec)


@lru_cache(maxsize=16)
def _spec_of(store: Store, tournament_id: str) -> TournamentSpec | None:
    """A spec never changes, and a worker needs it after every game."""
    tournament = store.tournaments.find(tournament_id)
    return tournament.spec if tournament else None


def _claim(store: Store, spec: TournamentSpec, finished: Game | None) -> list[int]:
    outcome = spec.outcome_of(finished) if finished else None
    if not spec.outside_bots:
        # Enough to keep every worker busy, and few enough that games finish as the tournament goes.
        return store.tournaments.advance(spec, max(FEW_GAMES, 2 * store.queues.workers()), spec.games, outcome)
    if outcome:
        store.tournaments.advance(spec, 0, 0, outcome)
    # Games that others open or count meanwhile can only make this an underestimate.
    now = store.tournaments.find(spec.id)
    up_to = now.room_until() if now else 0
    return store.tournaments.advance(spec, spec.games, up_to) if now and up_to > now.opened else []


def _start_missing_game(store: Store, spec: TournamentSpec, index: int) -> None:
    game_id = spec.game_id(index)
    store.format.require_known()  # What a later release has written may only look missing or corrupt.
    if store.games.has_newer_format(game_id):
        return
    with suppress(CorruptDataError):
        if _new_game(store, spec, index).commit() or store.games.find(game_id):
            return
    # What is there cannot be read, and would hold the tournament up for ever.
    store.games.discard([game_id])
    _new_game(store, spec, index).commit()


def _new_game(store: Store, spec: TournamentSpec, index: int) -> GameTransaction:
    return GameTransaction.create(store, spec.game(index), deal_known=not spec.outside_bots)
