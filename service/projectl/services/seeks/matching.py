"""Turning seeks into games. Every step may be run twice, or cut off and run again."""

import secrets
from math import inf

from ...domain.game import GameSettings
from ...domain.player import Player
from ...domain.seat import Seat
from ...domain.seek import Match, Seek, SeekSpec
from ...domain.times import parse_time
from ...engine.lowlevel import make_setup
from ...store import Store, server_time
from ...store.keys import new_id
from ...store.schedule import LEASE_SECONDS, Due
from ..games.lifecycle import random_seed, with_an_end
from ..games.matched import start_matched_game
from ..players.queries import ONLINE_SECONDS

_EXAMINED_AT_EACH_END = 100
_FEW_SEEKS = 30

# Each lost race means that other seeks were matched. The sweeper tries again for one that loses this often.
_ATTEMPTS = 20


def match(store: Store, seek_id: str) -> Seek | None:
    """Make the seek a game if others suit it, and give it as it then stands."""
    for _ in range(_ATTEMPTS):
        seek = store.seeks.find(seek_id)
        if seek is None or seek.status != "waiting":
            return seek
        if seek.match:
            _start_game(store, seek.match)
        elif table := _find_table(store, seek.spec):
            ids = secrets.SystemRandom().sample([each.id for each in table], len(table))
            store.seeks.claim({"game_id": new_id(), "seeks": ids})
        elif seek.spec.accepts:
            store.seeks.end(seek_id)
        else:
            return seek
    return store.seeks.find(seek_id)


def check_seek(store: Store, seek_id: str) -> None:
    """End the seek if its player has gone. Otherwise look again when the player's time online or its token ends."""
    seek, now = store.seeks.find(seek_id), server_time.now()
    if seek is None or seek.status != "waiting":
        store.schedule.forget(Due.SEEK, seek_id)
        return
    player, token_ends_at = _seeker(store, seek.spec)
    if seek.match:
        match(store, seek_id)
    elif player and player.online_until > now:
        if _may_have_been_missed(store, seek.spec, now):
            seek = match(store, seek_id)
        if seek and seek.is_open:
            until = min(player.online_until, token_ends_at)
            store.schedule.postpone(Due.SEEK, {seek_id: max(until, now + LEASE_SECONDS)})
    elif player is None or not _was_cut_off(store, seek.spec, player, now):
        store.seeks.end(seek_id)


def _may_have_been_missed(store: Store, spec: SeekSpec, now: float) -> bool:
    """Each new seek looks at the others, so looking again only mends accidents. Among many seeks that is too costly."""
    since = now - 2 * ONLINE_SECONDS
    is_new = parse_time(spec.created_at) > since
    return is_new or store.seeks.count_open() <= _FEW_SEEKS or bool(store.uptime.outages(spec.id, since, now))


def _find_table(store: Store, own: SeekSpec) -> list[SeekSpec] | None:
    if own.accepts:
        others = [seek.spec for seek in store.seeks.find_many([own.accepts]) if seek.is_open]
    else:
        others = store.seeks.in_pool(own.pool, _EXAMINED_AT_EACH_END)
    blocks: set[tuple[str, str]] = set()
    while table := next(own.tables(others, blocks), None):
        absent = [each for each in table[1:] if not _is_present(store, each)]
        blocked = store.blocks.among([each.player_id for each in table])
        if not (absent or blocked):
            return table
        others, blocks = [each for each in others if each not in absent], blocks | blocked
    return None


def _seeker(store: Store, spec: SeekSpec) -> tuple[Player | None, float]:
    """The player, or None once it may no longer have this seek, and when the seek's token ends."""
    player, held = store.tokens.find(spec.player_id, spec.token_id) or (None, None)
    may_seek = player and not player.is_banned and player.may_seek_at <= server_time.now()
    end = held.token.expires_at if held else None
    return player if may_seek else None, parse_time(end) if end else inf


def _is_present(store: Store, spec: SeekSpec) -> bool:
    player, _ = _seeker(store, spec)
    return player is not None and player.online_until > server_time.now()


def _was_cut_off(store: Store, spec: SeekSpec, player: Player, now: float) -> bool:
    """Whether the player may be offline only because the server has just been down."""
    outages = store.uptime.outages(spec.id, now - ONLINE_SECONDS, now)
    return any(outage.start < player.online_until for outage in outages)


def _start_game(store: Store, claimed: Match) -> None:
    specs = [seek.spec for seek in store.seeks.find_many(claimed["seeks"])]
    first, seats = specs[0], [Seat(spec.player, player=spec.player, player_id=spec.player_id) for spec in specs]
    settings = GameSettings(
        visibility="public",
        undo="off" if first.rated else "consent",
        time_control=first.time_control,
        rated=first.rated,
        client=first.client,
        from_seeks=True,
    )
    setup = make_setup(first.players)
    start_matched_game(store, claimed["game_id"], setup, seats, with_an_end(settings), token_secret=random_seed())
    store.seeks.mark_matched(claimed)
