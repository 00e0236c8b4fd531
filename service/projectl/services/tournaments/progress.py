"""Starting a tournament's games, and counting them. Every step may be run twice, or cut off and run again."""

import hmac
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...arena import Schedule
from ...domain.events import Journal
from ...domain.game import Seat, Table
from ...engine.lowlevel import make_deal, make_setup, start
from ...store import CorruptDataError, Store
from ...store.tournaments import Plan
from ..opening import lay_table, open_game
from ..saving import save

_FEW_GAMES = 4


def schedule_of(plan: Plan) -> Schedule:
    return Schedule(len(plan.entrants), plan.players, plan.games, plan.seed)


def game_id_in(plan: Plan, index: int) -> str:
    return _derive(plan, f"id {index}")


def advance(store: Store, plan: Plan, finished: Table | None = None) -> None:
    """Count a finished game, if one is given, and start as many as there is room for."""
    for index in _claim(store, plan, finished):
        _start_game(store, plan, index)


def count_game(store: Store, table: Table, take_next: bool = False) -> Journal | None:
    """With `take_next`, it may give a new game of built-in bots, not yet stored, for the caller to play and save."""
    if not (table.tournament and (plan := _plan_of(store, table.tournament["id"]))):
        return None
    claimed = _claim(store, plan, table)
    taken = claimed.pop() if claimed and take_next and not plan.outsiders else None
    for index in claimed:
        _start_game(store, plan, index)
    return None if taken is None else _new_game(plan, taken)


@lru_cache(maxsize=16)
def _plan_of(store: Store, tournament_id: str) -> Plan | None:
    """A plan never changes, and a worker needs it after every game."""
    tournament = store.tournaments.load(tournament_id)
    return tournament.plan if tournament else None


def _claim(store: Store, plan: Plan, finished: Table | None) -> list[int]:
    # Enough to keep every worker busy, and few enough that games finish as the tournament goes.
    at_once = _FEW_GAMES if plan.outsiders else max(_FEW_GAMES, 2 * store.queues.workers())
    return store.tournaments.advance(plan, at_once, _report(plan, finished) if finished else None)


def tend(store: Store, tournament_id: str) -> None:
    """Make up for whatever a killed process left half done."""
    tournament = store.tournaments.load(tournament_id)
    if tournament is None or tournament.status != "running":
        store.schedule.forget("tournament", tournament_id)
        return
    plan = tournament.plan
    tables = store.games.load_many([game_id_in(plan, index) for index in tournament.open])
    for index, table in zip(tournament.open, tables, strict=True):
        if table is None:
            _start_missing_game(store, plan, index)
        elif table.position.is_over:
            advance(store, plan, table)
    if not tournament.open:
        advance(store, plan)


def _start_missing_game(store: Store, plan: Plan, index: int) -> None:
    game_id = game_id_in(plan, index)
    try:
        if _start_game(store, plan, index) or store.games.load(game_id)[0]:
            return
    except CorruptDataError:
        pass
    # What is there cannot be read, and would hold the tournament up for ever.
    store.games.discard(game_id)
    _start_game(store, plan, index)


def _start_game(store: Store, plan: Plan, index: int) -> bool:
    return save(store, _new_game(plan, index))


def _new_game(plan: Plan, index: int) -> Journal:
    pairing = schedule_of(plan).pairing(index)
    setup = make_setup(plan.players, mode=plan.mode, difficulty=plan.difficulty, rules=plan.rules)
    setup = replace(setup, rules_version=plan.rules_version)
    # An outside bot could remember a deal from the last rotation.
    deal = make_deal(setup, _derive(plan, f"deal {index}") if plan.outsiders else pairing.deal_seed)
    entrants = [plan.entrants[entrant] for entrant in pairing.seats]
    table = lay_table(
        game_id_in(plan, index),
        [Seat(entrant.name, entrant.bot, token_hash=entrant.token_hash) for entrant in entrants],
        deal,
        start(setup, deal),
        bot_seed=pairing.bot_seed,
        undo="off",
        turn_seconds=plan.turn_seconds,
        tournament={"id": plan.id, "index": index},
    )
    return open_game(table, deal_known=not plan.outsiders)


def _report(plan: Plan, table: Table) -> tuple[int, dict[str, Any]]:
    assert table.tournament is not None
    index, result = table.tournament["index"], table.position.view["result"]
    assert result is not None
    pairing = schedule_of(plan).pairing(index)
    outcome = {"scores": result["scores"], "ranks": result["ranks"], "winners": result["winners"]}
    return index, {"deal": pairing.deal, "seats": pairing.seats, **outcome}


def _derive(plan: Plan, purpose: str) -> str:
    return hmac.digest(plan.secret.encode(), purpose.encode(), "sha256").hex()[:32]
