"""From a game to its notation."""

import re
from collections.abc import Iterator, Sequence

from ...engine import State, TakeBlind, result
from ...engine.lowlevel import COLORS, PRESETS, Rules, cards_kept, default_mode, seen_cards, starts_a_turn
from ..format import RecordSeat
from ..replay import Replay, Step, turned_up
from .header import FIRST_RULES_VERSION
from .scanner import enclose, folded
from .terms import action_text

_BARE_NAME = re.compile(r"\w+([ -]\w+)*")
_BARE_TAG = re.compile(r"[\w.-]+")


def replay_text(replay: Replay) -> str:
    sections = (_header(replay), _turns(replay), _undrawn(replay))
    return "\n".join(text for lines in sections if (text := "".join(f"{line}\n" for line in lines)))


def step_text(before: State, step: Step) -> str:
    """A ply's action in the notation, without the cards that are dealt after it."""
    drawn = turned_up(step.effects)[0] if isinstance(step.action, TakeBlind) else None
    return action_text(before, step.seat, step.action, drawn)


def rules_text(rules: Rules) -> str:
    """The nearest preset, and each option that differs from it."""
    changes = {
        name: [
            f"{option}={str(value).lower()}"
            for option, value in rules._asdict().items()
            if value != getattr(preset, option)
        ]
        for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return ", ".join([nearest, *changes[nearest]])


def _header(replay: Replay) -> Iterator[str]:
    setup = replay.first.setup
    yield f"Seats: {', '.join(map(_seat, replay.seats))}"
    for name, value in replay.tags.items():
        yield f"[{_bare_or_quoted(name, _BARE_TAG)} {_quoted(value)}]"
    if setup.mode.name != "turns" or setup.mode != default_mode(setup.players):
        yield f"Mode: {setup.mode.name}"
    if setup.difficulty:
        yield f"Difficulty: {setup.difficulty}"
    if setup.rules != PRESETS["standard"]:
        yield f"Rules: {rules_text(setup.rules)}"
    if setup.rules_version != FIRST_RULES_VERSION:
        yield f"Version: {setup.rules_version}"
    if tuple(len(replay.deal[color]) for color in COLORS) != cards_kept(setup):
        yield f"Decks: {', '.join(f'{len(replay.deal[color])} {color}' for color in COLORS)}"
    dealt = seen_cards(replay.first)
    yield f"Deal: {' '.join(card for color in COLORS for card in replay.deal[color] if card in dealt)}"
    if outcome := result(replay.state):
        yield f"Result: {', '.join(map(str, outcome['scores']))}"


def _turns(replay: Replay) -> Iterator[str]:
    labels, seen, texts = _labels(replay.seats), seen_cards(replay.first), []
    for ply, step in enumerate(replay.steps, 1):
        before = replay.at(ply - 1)
        new = [card for card in turned_up(step.effects) if card not in seen]
        seen.update(new)
        text = step_text(before, step)
        words = [text, *(f"+{card}" for card in new if not text.endswith(card))]
        if comment := replay.comments.get(ply):
            words.append(enclose(comment, "{", "}"))
        texts.append(" ".join(words))
        if comment or starts_a_turn(step.effects) or ply == len(replay.steps) or replay.steps[ply].seat != step.seat:
            yield f"{before.turn.round}. {labels[step.seat]}: {', '.join(texts)}"
            texts = []


def _undrawn(replay: Replay) -> Iterator[str]:
    seen, words = seen_cards(replay.state), []
    for cards in replay.deal.values():
        rest = [card for card in cards if card not in seen]
        while rest and rest[-1] in replay.guessed:
            rest.pop()
        words += [f"{card[0]}?" if card in replay.guessed else card for card in rest]
    if words:
        yield f"Undrawn: {' '.join(words)}"


def _labels(seats: Sequence[RecordSeat]) -> list[str]:
    """What starts each seat's lines: its name, where that is plain and cannot be taken for another seat."""
    names = [folded(name or "") for name, _ in seats]
    return [
        name
        if name
        and _BARE_NAME.fullmatch(name)
        and names.count(key) == 1
        and not re.fullmatch(r"seat\d", key.replace(" ", ""))
        else f"seat {seat}"
        for seat, ((name, _), key) in enumerate(zip(seats, names, strict=True))
    ]


def _seat(seat: RecordSeat) -> str:
    if seat.name is None:
        return "-"
    name = _bare_or_quoted(seat.name, _BARE_NAME)
    if seat.bot is None:
        return name
    return f"{name} (bot)" if seat.bot == seat.name else f"{name} (bot {_bare_or_quoted(seat.bot, _BARE_NAME)})"


def _bare_or_quoted(text: str, bare: re.Pattern[str]) -> str:
    return text if bare.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    return enclose(text, '"', '"')
