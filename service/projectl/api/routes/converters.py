"""The variables of paths. Each converter describes its variable in the OpenAPI document."""

from typing import ClassVar

from werkzeug.routing import BaseConverter, IntegerConverter


class Described(BaseConverter):
    description: ClassVar[str]
    example: ClassVar[object]
    schema: ClassVar[dict[str, object]] = {"type": "string"}


class GameId(Described):
    description = "The game's id."
    example = "5f0c1e9a7b2d4c68a3e1f7d09b6c2a41"


class TournamentId(Described):
    description = "The tournament's id."
    example = "c47d2b90e6a1435f8d07b3e9a5c1f628"


class SeekId(Described):
    description = "The seek's id."
    example = "00a3e61c5d8b47f29c0e7b4d1a6f3852"


class LeagueId(Described):
    description = "The league's id."
    example = "7e2b9d04c1a8465fb3d60e9a2c5f8174"


class PlayerName(Described):
    description = "The player's name, in any case."
    example = "greedy"


class TokenId(Described):
    description = "The token's id."
    example = "3f9a1c0b7d5e2a64"


class Ply(Described, IntegerConverter):
    description = "How many actions have been made."
    example = 0
    schema: ClassVar[dict[str, object]] = {"type": "integer", "minimum": 0}


CONVERTERS = {
    "game": GameId,
    "tournament": TournamentId,
    "seek": SeekId,
    "league": LeagueId,
    "player": PlayerName,
    "token": TokenId,
    "ply": Ply,
}
