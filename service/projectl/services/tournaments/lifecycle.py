"""What clients do with a tournament: create it, cancel it, and play in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, NotRequired, TypedDict

from ...arena import Schedule, number_names
from ...compute.pacing import paced
from ...domain import limits
from ...domain.clock import ClockJson, TimeControl
from ...domain.errors import RequestError, UnavailableError
from ...domain.game import Game
from ...domain.times import format_time
from ...domain.tournament import Entrant, Tournament, TournamentSpec, TournamentStatus
from ...engine import Malformed
from ...engine.lowlevel import MODES, Seed, make_setup
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ..auth import Caller, require_token_in
from ..event_stream import wait_for
from ..extras import require_bots_installed
from ..games.lifecycle import random_seed
from ..games.queries import included
from ..games.serializers import GameJson, IncludedJson, game_json
from ..idempotency import create_once, creation_of, stored_key
from ..tokens import TokenFactory
from .progress import advance
from .queries import TournamentJson, tournament_json
from .standings import Standings


class OutsideBot(TypedDict):
    name: str


class CreatedTournamentJson(TypedDict):
    tournament: TournamentJson
    owner_token: Annotated[str, "Cancels the tournament."]
    entrant_tokens: Annotated[list[str | None], "Indexed like `bots`; null for built-in ones."]


class PendingGameJson(IncludedJson):
    game_id: Annotated[str, "A game in which the entrant is to act."]
    seat: Annotated[int, "Its seat there."]
    game: NotRequired[GameJson]


class PendingJson(TypedDict):
    pending: Annotated[list[PendingGameJson], "The nearest deadline first."]
    status: Annotated[TournamentStatus, "The tournament's. Stop asking at `finished` or `cancelled`."]


def create_tournament(
    store: Store,
    caller: Caller,
    *,
    bots: Sequence[str | OutsideBot],
    games: int,
    players: int | None = None,
    seed: Seed | None = None,
    turn_seconds: int | None = None,
    clock: ClockJson | None = None,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, object] | None = None,
    tags: dict[str, str] | None = None,
) -> CreatedTournamentJson:
    def create(tokens: TokenFactory) -> CreatedTournamentJson | None:
        require_bots_installed(bots)
        has_outside_bot = not all(isinstance(bot, str) for bot in bots)
        if has_outside_bot and seed is not None:
            raise Malformed("seed", "With an outside bot every game gets a secret deal. Leave the seed out.")
        seats = players or MODES[mode or ("solo" if difficulty else "turns")].seats[0]
        setup = make_setup(seats, mode=mode, difficulty=difficulty, preset=preset, rules=rules)
        try:
            schedule = Schedule(len(bots), seats, games, random_seed() if seed is None else str(seed))
        except ValueError as fault:
            raise Malformed("bots", str(fault)) from None
        control = TimeControl.of(turn_seconds, clock)
        spec = TournamentSpec(
            id=new_id(stored_key(caller)),
            created_at=format_time(server_time.now()),
            owner_hash=tokens.hashed("owner"),
            entrants=_entrants(bots, tokens),
            players=seats,
            games=schedule.games,
            mode=setup.mode.name,
            difficulty=setup.difficulty,
            rules=setup.rules._asdict(),
            rules_version=setup.rules_version,
            time_control=control.or_turns_of(limits.BOT_TURN_SECONDS) if has_outside_bot else control,
            seed=schedule.seed,
            secret=random_seed(),
            tags=tags or {},
            client=caller.client,
        )
        caller.charge("games", spec.games)
        if not store.tournaments.create(spec, creation_of(caller, spec.id, 0, tokens)):
            return None
        _start_games(store, spec)
        return _created_json(spec, tokens)

    def respond_again(creation: Creation, tokens: TokenFactory) -> CreatedTournamentJson:
        return _created_json(store.tournaments.get(creation.id).spec, tokens)

    return create_once(store, caller, create, respond_again)


def cancel_tournament(store: Store, tournament_id: str, caller: Caller) -> None:
    spec = store.tournaments.get(tournament_id).spec
    _require_tournament_token(spec, caller, "Send the owner token")
    if caller.token_hash != spec.owner_hash:
        raise RequestError("forbidden", "Only the owner may cancel a tournament. Send the owner token.")
    store.tournaments.cancel(tournament_id)


def pending_games(
    store: Store,
    tournament_id: str,
    caller: Caller,
    wait: float = 0,
    games_at_once: int | None = None,
    include: str | None = None,
) -> PendingJson:
    """The games that await the caller. Asking also tells the tournament that this entrant is ready."""
    tournament = store.tournaments.get(tournament_id)
    spec = tournament.spec
    _require_tournament_token(spec, caller, "Send the entrant's token")
    if caller.token_hash == spec.owner_hash:
        raise RequestError("forbidden", "The owner token plays no games. Send the entrant's token.")
    entrant = [each.token_hash for each in spec.entrants].index(caller.token_hash)
    has_new_room = games_at_once not in (None, tournament.games_at_once.get(entrant, 1))
    if games_at_once and has_new_room:
        store.tournaments.set_games_at_once(tournament_id, entrant, games_at_once)
    if (tournament.status == "waiting" and store.tournaments.note_ready(spec, entrant)) or has_new_room:
        _start_games(store, spec)

    def read() -> PendingJson:
        caller.authenticate(store)  # The token may have ended during the wait.
        now = store.tournaments.get(tournament_id)
        return {
            "pending": _awaiting(store, now, caller, include) if now.status == "running" else [],
            "status": now.status,
        }

    def found(seen: PendingJson) -> bool:
        return bool(seen["pending"]) or seen["status"] in ("finished", "cancelled")

    return wait_for(store, tournament_id, wait, read, found, (entrant, include))


def _awaiting(store: Store, tournament: Tournament, caller: Caller, include: str | None) -> list[PendingGameJson]:
    games = store.games.find_many([tournament.spec.game_id(index) for index in tournament.open])
    # The most pressing deadline comes first.
    return [
        _pending_json(store, game, seat, caller, include)
        for game in paced(sorted(filter(None, games), key=lambda game: game.clock.deadline or ""))
        for seat in game.position.view["to_act"]
        if game.seats[seat].token_hash == caller.token_hash
    ]


def _pending_json(store: Store, game: Game, seat: int, caller: Caller, include: str | None) -> PendingGameJson:
    if not include:
        return {"game_id": game.id, "seat": seat}
    return {"game_id": game.id, "seat": seat, "game": game_json(game), **included(store, game, caller, include, seat)}


def _entrants(bots: Sequence[str | OutsideBot], tokens: TokenFactory) -> list[Entrant]:
    names = number_names([bot if isinstance(bot, str) else bot["name"] for bot in bots])
    return [
        Entrant(name, bot, None) if isinstance(bot, str) else Entrant(name, None, tokens.hashed(index))
        for index, (name, bot) in enumerate(zip(names, bots, strict=True))
    ]


def _start_games(store: Store, spec: TournamentSpec) -> None:
    # The tournament stands either way, and the sweeper starts what is missing.
    with suppress(UnavailableError):
        advance(store, spec)


def _require_tournament_token(spec: TournamentSpec, caller: Caller, advice: str) -> None:
    require_token_in([spec.owner_hash, *(entrant.token_hash for entrant in spec.entrants)], caller, advice)


def _created_json(spec: TournamentSpec, tokens: TokenFactory) -> CreatedTournamentJson:
    return {
        "tournament": tournament_json(spec, spec.first_status, 0, Standings(spec).rows()),
        "owner_token": tokens.token("owner"),
        "entrant_tokens": [None if entrant.bot else tokens.token(index) for index, entrant in enumerate(spec.entrants)],
    }
