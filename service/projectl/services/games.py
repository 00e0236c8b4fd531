"""Creating, importing, forking and deleting games."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict, Unpack

from ..bots import BUILT_IN
from ..domain import limits
from ..domain.errors import RequestError
from ..domain.game import Game, GameSettings, Position, Seat, bot_seed_of
from ..engine import Malformed, State
from ..engine.lowlevel import Deal, PartialDeal, Seed, hide_unseen, make_deal, make_setup, start
from ..records import Step, read_record
from ..store import Store
from ..store.idempotency import Creation
from ..store.keys import new_id
from .auth import Caller, TokenFactory, readable_game, require_owner
from .idempotency import create_once, creation_of, stored_key
from .serializers import CreatedGameJson, game_json
from .transaction import GameTransaction


class SeatChoice(TypedDict, total=False):
    name: str | None
    bot: str | None
    open: bool


class _NewGame(NamedTuple):
    seats: list[Seat]
    deal: Deal
    first: State
    deal_known: bool
    settings: GameSettings
    steps: Iterable[Step] = ()


def create_game(
    store: Store,
    caller: Caller,
    *,
    seats: Sequence[SeatChoice],
    seed: Seed | None = None,
    deal: PartialDeal | None = None,
    shuffle_seats: bool = False,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, object] | None = None,
    **settings: Unpack[GameSettings],
) -> CreatedGameJson:
    def prepare() -> _NewGame:
        if seed is not None and deal is not None:
            raise Malformed("deal", "A deal takes the place of a seed. Send one of them.")
        setup = make_setup(len(seats), mode=mode, difficulty=difficulty, preset=preset, rules=rules)
        cards = make_deal(setup, random_seed() if seed is None else seed, deal)
        order = secrets.SystemRandom().sample(seats, len(seats)) if shuffle_seats else seats
        caller.charge(1)
        return _NewGame(_seats(order), cards, start(setup, cards), seed is not None or deal is not None, settings)

    return _create(store, caller, prepare)


def import_record(store: Store, caller: Caller, record: object) -> CreatedGameJson:
    def prepare() -> _NewGame:
        actions = record.get("actions") if isinstance(record, dict) else None
        _charge_for_replay(caller, len(actions) if isinstance(actions, list) else 0)
        replay = read_record(record, random_seed())
        seats = _seats([{"name": seat.name} for seat in replay.seats])
        for seat, recorded in zip(seats, replay.seats, strict=True):
            seat.recorded_bot = recorded.bot
        return _NewGame(seats, replay.deal, replay.first, replay.deal_known or replay.state.is_over, {}, replay.steps)

    return _create(store, caller, prepare)


def fork_game(
    store: Store,
    game_id: str,
    caller: Caller,
    *,
    ply: int | None = None,
    seats: Sequence[SeatChoice] | None = None,
    **settings: Unpack[GameSettings],
) -> CreatedGameJson:
    def prepare() -> _NewGame:
        source = readable_game(store, game_id, caller)
        kept = source.ply if ply is None else ply
        if kept > source.ply:
            raise Malformed("ply", f"The game is at ply {source.ply}. Name that one or an earlier one.")
        if seats is not None and len(seats) != len(source.seats):
            raise Malformed("seats", f"A fork has as many seats as its source: {len(source.seats)}.")
        _charge_for_replay(caller, kept)
        history, deal, over = store.games.history(source), source.deal, source.position.is_over
        if not over:
            deal = make_deal(source.state.setup, random_seed(), hide_unseen(deal, history.state_at(kept)))
        inherited: GameSettings = {
            "undo": source.undo,
            "turn_seconds": source.turn_seconds,
            "visibility": "private" if source.visibility == "private" else "unlisted",
        }
        taken = _seats([_choice_like(seat) for seat in source.seats] if seats is None else seats)
        return _NewGame(taken, deal, history.first_state(deal), over, inherited | settings, history.replay(kept, deal))

    return _create(store, caller, prepare)


def delete_game(store: Store, game_id: str, caller: Caller) -> None:
    game = store.games.get(game_id)
    require_owner(game, caller)
    store.games.delete(game)


def random_seed() -> str:
    return secrets.token_hex(16)


def _create(store: Store, caller: Caller, prepare: Callable[[], _NewGame]) -> CreatedGameJson:
    def create(tokens: TokenFactory) -> CreatedGameJson | None:
        seats, deal, first, deal_known, settings, steps = prepare()
        game = Game(new_id(stored_key(caller)), seats, deal, Position(first), bot_seed_of(first), **settings)
        game.owner_hash, game.invite_hash = tokens.hashed("owner"), tokens.hashed("invite")
        for index, seat in enumerate(seats):
            seat.token_hash = tokens.hashed(index) if seat.owned else None
        transaction = GameTransaction.create(store, game, deal_known)
        transaction.record_steps(steps)
        stored = transaction.commit(creation=creation_of(caller, game.id, game.version, tokens))
        return _created_json(game, tokens) if stored else None

    def respond_again(creation: Creation, tokens: TokenFactory) -> CreatedGameJson:
        game = store.games.find(creation.id)
        if game is None:
            raise RequestError(
                "not_found", "The game that this Idempotency-Key created has been deleted. Use a new key."
            )
        return _created_json(store.games.history(game).game_at(creation.version), tokens)

    return create_once(store, caller, create, respond_again)


def _created_json(game: Game, tokens: TokenFactory) -> CreatedGameJson:
    return {
        "game": game_json(game),
        "owner_token": tokens.token("owner"),
        "invite_token": tokens.token("invite"),
        "seat_tokens": [tokens.token(index) if seat.owned else None for index, seat in enumerate(game.seats)],
    }


def _charge_for_replay(caller: Caller, actions: int) -> None:
    caller.charge(1 + actions // limits.ACTIONS_COUNTED_AS_A_GAME)


def _seats(choices: Sequence[SeatChoice]) -> list[Seat]:
    seats = []
    for index, choice in enumerate(choices):
        bot = choice.get("bot")
        name = choice.get("name") or bot or f"seat {index}"
        seats.append(Seat(None, open=True) if choice.get("open") else Seat(name, bot, owned=not bot))
    return seats


def _choice_like(seat: Seat) -> SeatChoice:
    bot = seat.bot or seat.recorded_bot
    return {"name": seat.name, "bot": bot if bot in BUILT_IN else None, "open": seat.open}
