"""The options of a game, their limits and the presets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .errors import Malformed, one_of, quoted
from .reserve import UPGRADE_STEPS

RulesJson = dict[str, bool | int | str | None]
"""Each option by its name."""


class Rules(NamedTuple):
    """Every option, resolved. The defaults are the `standard` preset."""

    pieces_per_shape: int = 15
    recycle: bool = True
    blind_take: bool = True
    may_pass: bool = False
    upgrade: str = "any_lower"
    refill: str = "immediate"
    final_round: bool = True
    black_limit: bool = True
    finishing_touches: str = "supply"
    unfinished_penalty: bool = True
    black_cards: int | None = None
    max_rounds: int = 100


class Option(NamedTuple):
    """What an option takes, and how to present it. `type` is `boolean`, `integer` or `choice`."""

    title: str
    description: str
    type: str = "boolean"
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False


OPTIONS = {
    "pieces_per_shape": Option(
        "Pieces per shape",
        "How many pieces of each shape the game has: at least one for each player.",
        "integer",
        minimum=1,
        maximum=99,
    ),
    "recycle": Option("Recycle", "A player may put a row under its deck and deal it anew. Never in solo."),
    "blind_take": Option("Blind take", "A player may take the top puzzle of a deck unseen."),
    "may_pass": Option("Pass freely", "A player may pass an action even when another one is legal."),
    "upgrade": Option(
        "Upgrade levels",
        "What a returned piece buys. any_lower: any level up to one higher. adjacent: one lower, the same "
        "or one higher. same_or_next: the same or one higher. next: one higher.",
        "choice",
        tuple(UPGRADE_STEPS),
    ),
    "refill": Option(
        "Refill",
        "When an empty slot gets a new puzzle: at once, after the turn or after the round.",
        "choice",
        ("immediate", "end_of_turn", "end_of_round"),
    ),
    "final_round": Option("Final round", "One more round follows the round that triggers the end."),
    "black_limit": Option(
        "One black a turn", "Once the end is triggered, a player takes at most one black puzzle a turn."
    ),
    "finishing_touches": Option(
        "Finishing Touches",
        "Where the pieces for Finishing Touches come from; none skips them.",
        "choice",
        ("supply", "reserve", "none"),
    ),
    "unfinished_penalty": Option("Unfinished penalty", "An unfinished puzzle costs its points at the end."),
    "black_cards": Option(
        "Black puzzles",
        "How many black puzzles are in the game: from 5 (7 in Line Clear, 1 in solo) to 20 (24 with six "
        "players). null goes by the number of players.",
        "integer",
        minimum=1,
        maximum=24,
        nullable=True,
    ),
    "max_rounds": Option(
        "Round limit", "After this many rounds play moves to Finishing Touches.", "integer", (), 1, 500
    ),
}

_BEFORE_RULEBOOK_2 = Rules(recycle=False, blind_take=False, may_pass=True, black_limit=False, unfinished_penalty=False)
PRESETS = {
    "standard": Rules(),
    "first_edition": _BEFORE_RULEBOOK_2._replace(
        pieces_per_shape=10, upgrade="same_or_next", finishing_touches="reserve"
    ),
    "quick": _BEFORE_RULEBOOK_2._replace(
        upgrade="next", refill="end_of_turn", final_round=False, finishing_touches="none"
    ),
}


def resolve_rules(preset: str, changes: Mapping[str, Any]) -> Rules:
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Malformed("preset", f"{quoted(preset)} is no preset. Use {one_of(PRESETS)}.")
    if not isinstance(changes, Mapping):
        raise Malformed("rules", "Must be an object of options.")
    for name, value in changes.items():
        if name not in OPTIONS:
            raise Malformed(f"rules.{str(name)[:40]}", f"{quoted(name)} is no option. Use {one_of(OPTIONS)}.")
        if wanted := _wanted_instead(OPTIONS[name], value):
            raise Malformed(f"rules.{name}", f"Must be {wanted}, not {quoted(value)}.")
    return PRESETS[preset]._replace(**changes)


def _wanted_instead(option: Option, value: object) -> str | None:
    if option.type == "boolean":
        return None if isinstance(value, bool) else "true or false"
    if option.type == "choice":
        return None if value in option.choices else one_of(option.choices)
    assert option.minimum is not None and option.maximum is not None
    if (value is None and option.nullable) or (type(value) is int and option.minimum <= value <= option.maximum):
        return None
    return f"a whole number from {option.minimum} to {option.maximum}"
