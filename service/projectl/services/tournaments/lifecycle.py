"""What clients do with a tournament: make it, cancel it, and play in it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...arena import Schedule, number_names
from ...domain.deadlines import to_text
from ...engine import Malformed, Refusal
from ...engine.lowlevel import MODES, Seed, make_setup
from ...store import Store, UnavailableError
from ...store.idempotency import Creation
from ...store.keys import new_id
from ...store.tournaments import Entrant, Plan, Tournament
from ..auth import require_token_in
from ..call import Call
from ..event_stream import wait_for
from ..games import random_seed
from ..idempotency import Created, create_once, creation_of
from ..tokens import TokenFactory
from .progress import advance, game_id_in
from .queries import load_tournament, show_tournament

OUTSIDE_TURN_SECONDS = 30


def create_tournament(store: Store, call: Call, **choices: Any) -> Created:
    def create(tokens: TokenFactory) -> Created | None:
        plan = _make_plan(new_id(call.receipt_key), tokens, **choices)
        call.charge(plan.games)
        if not store.tournaments.create(plan, creation_of(call, plan.id, 0, tokens)):
            return None
        _start_first_games(store, plan)
        return _answer(plan, tokens)

    def answer_again(creation: Creation, tokens: TokenFactory) -> Created:
        return _answer(load_tournament(store, creation.id).plan, tokens)

    return create_once(store, call, "tournament", create, answer_again)


def cancel_tournament(store: Store, tournament_id: str, call: Call) -> None:
    plan = load_tournament(store, tournament_id).plan
    _require_own_token(plan, call, "Send the owner token")
    if call.token_hash != plan.owner_hash:
        raise Refusal("forbidden", "Only the owner may cancel a tournament. Send the owner token.")
    store.tournaments.cancel(tournament_id)


def pending_games(store: Store, tournament_id: str, call: Call, wait: float = 0) -> dict[str, Any]:
    """The games that await the caller. Asking also tells the tournament that this entrant is ready."""
    tournament = load_tournament(store, tournament_id)
    plan = tournament.plan
    _require_own_token(plan, call, "Send the entrant's token")
    if call.token_hash == plan.owner_hash:
        raise Refusal("forbidden", "The owner token plays no games. Send the entrant's token.")
    entrant = [each.token_hash for each in plan.entrants].index(call.token_hash)
    if tournament.status == "waiting" and store.tournaments.note_ready(plan, entrant):
        _start_first_games(store, plan)

    def look() -> dict[str, Any]:
        now = load_tournament(store, tournament_id)
        return {"pending": _awaiting(store, now, call) if now.status == "running" else [], "status": now.status}

    def found(seen: dict[str, Any]) -> bool:
        return bool(seen["pending"]) or seen["status"] in ("finished", "cancelled")

    return wait_for(store, tournament_id, wait, look, found, entrant)


def _awaiting(store: Store, tournament: Tournament, call: Call) -> list[dict[str, Any]]:
    tables = store.games.load_many([game_id_in(tournament.plan, index) for index in tournament.open])
    # The most pressing deadline comes first.
    return [
        {"game_id": table.id, "seat": seat}
        for table in sorted(filter(None, tables), key=lambda table: table.deadline or "")
        for seat in table.position.view["to_act"]
        if table.seats[seat].token_hash == call.token_hash
    ]


def _make_plan(
    tournament_id: str,
    tokens: TokenFactory,
    *,
    bots: Sequence[str | dict[str, str]],
    games: int,
    players: int | None = None,
    seed: Seed | None = None,
    turn_seconds: int | None = None,
    **game: Any,
) -> Plan:
    outside = [isinstance(bot, dict) for bot in bots]
    if any(outside) and seed is not None:
        raise Malformed("seed", "With an outside bot every game gets a secret deal. Leave the seed out.")
    if players is None:
        players = MODES[game.get("mode") or ("solo" if game.get("difficulty") else "turns")].seats[0]
    setup = make_setup(players, **game)
    try:
        schedule = Schedule(len(bots), players, games, random_seed() if seed is None else str(seed))
    except ValueError as fault:
        raise Malformed("bots", str(fault)) from None
    names = number_names([bot["name"] if isinstance(bot, dict) else bot for bot in bots])
    return Plan(
        id=tournament_id,
        created_at=to_text(time.time()),
        owner_hash=tokens.hashed("owner"),
        entrants=[
            Entrant(name, bot, None) if isinstance(bot, str) else Entrant(name, None, tokens.hashed(index))
            for index, (name, bot) in enumerate(zip(names, bots, strict=True))
        ],
        players=players,
        games=schedule.games,
        mode=setup.mode.name,
        difficulty=setup.difficulty,
        rules=setup.rules._asdict(),
        rules_version=setup.rules_version,
        turn_seconds=turn_seconds or (OUTSIDE_TURN_SECONDS if any(outside) else None),
        seed=schedule.seed,
        secret=random_seed(),
    )


def _start_first_games(store: Store, plan: Plan) -> None:
    # The tournament stands either way, and the sweeper starts what is missing.
    with suppress(UnavailableError):
        advance(store, plan)


def _require_own_token(plan: Plan, call: Call, advice: str) -> None:
    require_token_in([plan.owner_hash, *(entrant.token_hash for entrant in plan.entrants)], call, advice)


def _answer(plan: Plan, tokens: TokenFactory) -> dict[str, Any]:
    return {
        "tournament": show_tournament(plan, plan.first_status, {}),
        "owner_token": tokens.token("owner"),
        "entrant_tokens": [None if entrant.bot else tokens.token(index) for index, entrant in enumerate(plan.entrants)],
    }
