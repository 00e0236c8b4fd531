"""Pictures of games. A finished game's are kept, since they are the ones that get shared."""

from hashlib import sha256
from typing import Literal

from orjson import Fragment

from ... import __version__
from ...compute.cache import SizedCache
from ...domain.game import Game
from ...engine import action_from_json
from ...records import Step
from ...records.narration import sentence
from ...store import Store
from .. import offload
from .queries import game_at, record_json, require_ply
from .serializers import game_json

Format = Literal["svg", "png", "gif"]

_kept = SizedCache[bytes](32 << 20)


def picture_id(game: Game, kind: Format, ply: int | None) -> str:
    """Two pictures with the same id are the same."""
    require_ply(game, ply or 0)
    return sha256(f"{__version__} {game.id} {game.revision} {kind} {ply}".encode()).hexdigest()[:32]


def picture(store: Store, game: Game, kind: Format, ply: int | None, client: str) -> bytes:
    key = picture_id(game, kind, ply)
    if kept := _kept.get(key):
        return kept
    if kind == "gif":
        drawn = offload.run(kind, Fragment(record_json(store, game)), ply, client)
    else:
        view = game_json(game) if ply is None else game_at(store, game, ply)
        drawn = offload.run(kind, [view, _caption(store, game, view["ply"])], None, client)
    return _kept.put(key, drawn, len(drawn)) if game.status == "finished" else drawn


def _caption(store: Store, game: Game, ply: int) -> str:
    if not ply:
        return ""
    history = store.logs.history(game)
    event = history.event_of(history.moves[ply - 1])
    step = Step(event["seat"], action_from_json(event["action"]), history.state_at(ply), event["effects"])
    return sentence(game.seats[step.seat].name, step, event.get("comment", ""))
