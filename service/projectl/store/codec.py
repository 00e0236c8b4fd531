"""The stored JSON documents.

A document is flat: the fields of a model's parts, such as a game's settings and its clock, stand side by side in it.

Each names its format. A new field with a default needs no new format, because a reader keeps the fields that it does
not know and writes them back. Any other change raises `FORMAT_VERSION`, and adds a step to `MIGRATIONS`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import orjson

from ..domain.clock import Clock, TimeControl
from ..domain.errors import UNREADABLE, CorruptDataError, NewerFormatError
from ..domain.game import Game, GameSecrets, GameSettings
from ..domain.league import LeagueSpec
from ..domain.position import Position
from ..domain.progress import Progress
from ..domain.seat import Seat
from ..domain.seek import SeekSpec
from ..domain.stored import Stored
from ..domain.token import Consent, PlayerToken
from ..domain.tournament import Entrant, TournamentSpec

FORMAT_VERSION = 2

Document = dict[str, Any]
Model = TypeVar("Model", bound=Stored | Game)
Part = TypeVar("Part", bound=NamedTuple)

MIGRATIONS: dict[tuple[type, int], Callable[[Document], Document]] = {}
"""For a model and a format, the function that gives the same document in the next format. No entry means no change."""


def encode(model: Stored | Game) -> bytes:
    return orjson.dumps({"format": FORMAT_VERSION, **_plain(model)}, _plain, orjson.OPT_PASSTHROUGH_DATACLASS)


def decode(data: bytes, kind: type[Model]) -> Model:
    try:
        document = orjson.loads(data)
        if (found := document.pop("format")) != FORMAT_VERSION:
            document = _migrate(document, kind, found)
        return cast(Model, _READERS[kind](document) if kind in _READERS else _build(kind, document))
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable document: {fault!r}") from fault


def require_known_format(found: int) -> None:
    if found > FORMAT_VERSION:
        raise NewerFormatError(
            f"A newer release of projectl has written to this store. It has format {found}, and this release reads "
            f"up to format {FORMAT_VERSION}. Upgrade projectl."
        )


def _migrate(document: Document, kind: type, found: int) -> Document:
    require_known_format(found)
    if found < 1:
        raise ValueError(f"there is no format {found}")
    for version in range(found, FORMAT_VERSION):
        if step := MIGRATIONS.get((kind, version)):
            document = step(document)
    return document


def _plain(value: Stored | Game | Position) -> Any:
    if isinstance(value, Position):
        return value.snapshot
    if isinstance(value, Game):
        parts = (value.secrets, value.settings, value.progress, value.clock, value.settings.time_control)
        document: Document = {"id": value.id}
        for part in parts:
            document.update(zip(part._fields, part, strict=True))
        del document["time_control"], document["clock"], document["control"]
    else:
        document = vars(value).copy()
        del document["unknown"]
        if "time_control" in document:
            document |= document.pop("time_control")._asdict()
    return document | value.unknown


def _read_game(document: Document) -> Game:
    seats = tuple(_build(Seat, seat) for seat in document.pop("seats"))
    position = Position(snapshot=document.pop("position"))
    if len(position.view["players"]) != len(seats):
        raise ValueError("the seats do not match the position")
    control = _take(TimeControl, document)
    return Game(
        document.pop("id"),
        _take(GameSettings, document, time_control=control),
        _take(GameSecrets, document),
        _take(Progress, document, seats=seats, position=position, clock=_take(Clock, document, control=control)),
        unknown=document,
    )


def _read_tournament(document: Document) -> TournamentSpec:
    entrants = [_build(Entrant, entrant) for entrant in document.pop("entrants")]
    return _read_timed(TournamentSpec, document, entrants=entrants)


def _read_timed(kind: type[Model], document: Document, **given: object) -> Model:
    return _build(kind, document, time_control=_take(TimeControl, document), **given)


def _read_consent(document: Document) -> Consent:
    return _build(Consent, document, token=_build(PlayerToken, document.pop("token")))


_READERS: dict[type, Callable[[Document], object]] = {
    Consent: _read_consent,
    Game: _read_game,
    TournamentSpec: _read_tournament,
    SeekSpec: partial(_read_timed, SeekSpec),
    LeagueSpec: partial(_read_timed, LeagueSpec),
}


def _take(kind: type[Part], document: Document, **given: object) -> Part:
    """Build a part of a model from its fields, which leave the document."""
    for name in kind._fields:
        if name in document and name not in given:
            given[name] = document.pop(name)
    return kind(**given)  # type: ignore[call-overload, no-any-return]


def _build(kind: type[Model], document: Document, **given: object) -> Model:
    known = kind.__dataclass_fields__
    others = [name for name in document if name not in known or name in given or name == "unknown"]
    unknown = {name: document.pop(name) for name in others}
    return kind(**document, **given, unknown=unknown)  # type: ignore[arg-type]
