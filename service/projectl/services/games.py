"""New games: made afresh, imported from a record, or forked from another game."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..bots import BUILT_IN
from ..domain import limits
from ..domain.game import Seat, Table
from ..domain.history import History
from ..engine import Malformed, Refusal, State
from ..engine.lowlevel import Deal, PartialDeal, Seed, hide_unseen, make_deal, make_setup, start
from ..records import Step, read_record
from ..store import Store
from ..store.idempotency import Creation
from ..store.keys import new_id
from .auth import load_readable
from .call import Call
from .idempotency import Created, create_once, creation_of
from .opening import lay_table, open_game
from .saving import save
from .serializers import show_game
from .tokens import TokenFactory

SeatChoice = dict[str, Any]
"""Any of `name`, `bot` and `open`."""


class _Blueprint(NamedTuple):
    seats: list[Seat]
    deal: Deal
    first: State
    deal_known: bool
    settings: dict[str, Any]
    steps: Iterable[Step] = ()


def create_game(
    store: Store,
    call: Call,
    *,
    seats: Sequence[SeatChoice],
    seed: Seed | None = None,
    deal: PartialDeal | None = None,
    shuffle_seats: bool = False,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: dict[str, Any] | None = None,
    **settings: Any,
) -> Created:
    def design() -> _Blueprint:
        if seed is not None and deal is not None:
            raise Malformed("deal", "A deal takes the place of a seed. Send one of them.")
        setup = make_setup(len(seats), mode=mode, difficulty=difficulty, preset=preset, rules=rules)
        cards = make_deal(setup, random_seed() if seed is None else seed, deal)
        order = secrets.SystemRandom().sample(seats, len(seats)) if shuffle_seats else seats
        call.charge(1)
        return _Blueprint(_seats(order), cards, start(setup, cards), seed is not None or deal is not None, settings)

    return _create_game_once(store, call, design)


def import_record(store: Store, call: Call, record: object) -> Created:
    def design() -> _Blueprint:
        actions = record.get("actions") if isinstance(record, dict) else None
        _charge_for_replay(call, len(actions) if isinstance(actions, list) else 0)
        replay = read_record(record, random_seed())
        seats = _seats([{"name": seat.name} for seat in replay.seats])
        for seat, recorded in zip(seats, replay.seats, strict=True):
            seat.recorded_bot = recorded.bot
        return _Blueprint(seats, replay.deal, replay.first, replay.deal_known or replay.state.is_over, {}, replay.steps)

    return _create_game_once(store, call, design)


def fork_game(
    store: Store,
    game_id: str,
    call: Call,
    *,
    ply: int | None = None,
    seats: Sequence[SeatChoice] | None = None,
    **settings: Any,
) -> Created:
    def design() -> _Blueprint:
        source = load_readable(store, game_id, call)
        kept = source.ply if ply is None else ply
        if kept > source.ply:
            raise Malformed("ply", f"The game is at ply {source.ply}. Name that one or an earlier one.")
        if seats is not None and len(seats) != len(source.seats):
            raise Malformed("seats", f"A fork has as many seats as its source: {len(source.seats)}.")
        _charge_for_replay(call, kept)
        history, deal, over = History.of(store, source), source.deal, source.position.is_over
        if not over:
            deal = make_deal(source.state.setup, random_seed(), hide_unseen(deal, history.state_at(kept)))
        inherited = {
            "undo": source.undo,
            "turn_seconds": source.turn_seconds,
            "visibility": "private" if source.visibility == "private" else "unlisted",
        }
        taken = _seats([_choice_like(seat) for seat in source.seats] if seats is None else seats)
        return _Blueprint(
            taken, deal, history.first_state(deal), over, inherited | settings, history.replay(kept, deal)
        )

    return _create_game_once(store, call, design)


def random_seed() -> str:
    return secrets.token_hex(16)


def _create_game_once(store: Store, call: Call, design: Callable[[], _Blueprint]) -> Created:
    def create(tokens: TokenFactory) -> Created | None:
        plan = design()
        for index, seat in enumerate(plan.seats):
            seat.token_hash = tokens.hashed(index) if seat.owned else None
        hashes = {"owner_hash": tokens.hashed("owner"), "invite_hash": tokens.hashed("invite")}
        table = lay_table(new_id(call.receipt_key), plan.seats, plan.deal, plan.first, **hashes, **plan.settings)
        journal = open_game(table, plan.deal_known, plan.steps)
        saved = save(store, journal, creation=creation_of(call, table.id, table.version, tokens))
        return _answer(table, tokens) if saved else None

    def answer_again(creation: Creation, tokens: TokenFactory) -> Created:
        table, _ = store.games.load(creation.id)
        if table is None:
            raise Refusal("not_found", "The game that this Idempotency-Key created has been deleted. Use a new key.")
        return _answer(History.of(store, table).table_at(creation.version), tokens)

    return create_once(store, call, "game", create, answer_again)


def _answer(table: Table, tokens: TokenFactory) -> Created:
    return {
        "game": show_game(table),
        "owner_token": tokens.token("owner"),
        "invite_token": tokens.token("invite"),
        "seat_tokens": [tokens.token(index) if seat.owned else None for index, seat in enumerate(table.seats)],
    }


def _charge_for_replay(call: Call, actions: int) -> None:
    call.charge(1 + actions // limits.ACTIONS_COUNTED_AS_A_GAME)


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
