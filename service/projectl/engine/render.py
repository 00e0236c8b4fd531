"""A position as plain text, at most 80 columns wide unless a name is long."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from textwrap import wrap
from typing import Any

from .cards import CARDS
from .checking import checked_view
from .modes import MODES
from .shapes import SIDE
from .view import Viewable

Shown = Mapping[str, Any]
Block = list[str]

COLUMNS = "abcde"

_WIDTH = 80
_CARD_WIDTH = 2 * SIDE - 1
_KEY = "Under a card's id, points and reward, . is a free cell and # is solid."
_PHASES = {"main": "", "last_rounds": "the end is triggered", "finishing_touches": "Finishing Touches", "over": "over"}
_REASONS = {"deck_empty": "the deck ran out", "round_limit": "the round limit", "forfeit": "forfeit"}
_LEFT_BY = {"resign": "resigned", "timeout": "ran out of time"}
# Control characters, line separators, marks that reorder text, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def draw_position(view: Viewable) -> str:
    """A state, a public view or the API's Game, drawn in ASCII, with its cells named as in the notation."""
    view = checked_view(view)
    parts = [[_heading(view), _KEY], *_market(view)]
    parts += [_player(view, player) for player in view["players"]]
    if view["result"]:
        parts.append(_result(view))
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def printable(text: str) -> str:
    """The text with an escape in place of each character that could steer a terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def _heading(view: Shown) -> str:
    mode = view["mode"].replace("_", " ").title() + (f" ({view['difficulty']})" if view["difficulty"] else "")
    last = f" of {view['last_round']}" if view["last_round"] else ""
    return ", ".join(filter(None, [mode, f"round {view['round']}{last}", _PHASES[view["phase"]]]))


def _market(view: Shown) -> Iterator[Block]:
    mode = MODES[view["mode"]]
    for name, _, _ in mode.rows:
        cards = [{"id": card} for card in view["rows"][name]]
        if "opponent" in view:
            yield _grid(cards, view["opponent"]["locks"])
        else:
            yield [f"{name.replace('_', ' ').capitalize()} row{_holder(view, name)}", *_cards(cards)]
    lines = []
    for deck in mode.decks:
        bottom = " ".join(view["recycled"][deck])
        size = _count(view["decks"][deck], "card")
        lines += _listing(f"{deck.capitalize()} deck", f"{size}, ending with {bottom}" if bottom else size, indent="")
    yield lines + _listing("Reserve", _pieces(view["reserve"]), indent="")
    if opponent := view.get("opponent"):
        heading = f"Opponent: {_count(opponent['points'], 'point')}, {opponent['supply']} in its supply"
        yield [heading, *_listing("Completed", " ".join(opponent["completed"]))]


def _holder(view: Shown, row: str) -> str:
    if "markers" not in view:
        return ""
    marker = "black" if row.endswith("_right") else "white"
    return f" (for seat {view['markers'][marker]}, with the {marker} marker)"


def _grid(cards: Sequence[Shown], locks: Sequence[int]) -> Block:
    lines = [_beside(" ", (_count(count, "lock") if count else "open" for count in locks))]
    for start in range(0, len(cards), len(locks)):
        lines += _cards(cards[start : start + len(locks)])
    return lines


def _player(view: Shown, player: Shown) -> Block:
    acting = player["seat"] in view["to_act"]
    facts = [_count(player["points"], "point")]
    if player["out"]:
        facts.append(_LEFT_BY[player["out"]])
    if acting:
        facts.append(f"{_count(player['actions_left'], 'action')} left")
    facts += ["Master used"] * player["master_used"] + ["no more blacks"] * (not player["may_take_black"])
    placed = "; ".join(
        " ".join([puzzle["id"], *(f"{letter}={each['piece']}" for letter, each in _lettered(puzzle))])
        for puzzle in player["puzzles"]
        if puzzle["placed"]
    )
    return [
        f"{'> ' if acting else ''}{_label(player)}: {', '.join(facts)}",
        *_listing("Supply", _pieces(player["supply"])),
        *(_listing("Completed", " ".join(player["completed"])) if player["completed"] else ()),
        *_cards(player["puzzles"]),
        *(_listing("Placed", placed) if placed else ()),
    ]


def _result(view: Shown) -> Block:
    result, lines = view["result"], []
    for player, rank, score, part in zip(
        view["players"], result["ranks"], result["scores"], result["parts"], strict=True
    ):
        parts = f"{part['completed']} completed - {part['unfinished']} unfinished - {part['touches']} for touches"
        lines.append((rank, f"{_label(player)}: {score} = {parts}"))
    if result["opponent_score"] is not None:
        lines.append((2 if result["winners"] else 1, f"Opponent: {result['opponent_score']}"))
    reason = _REASONS.get(result["reason"], result["reason"])
    return [f"Result ({reason})", *(f"  {rank}. {text}" for rank, text in sorted(lines))]


def _label(player: Shown) -> str:
    name = "open" if player.get("open") else player.get("name")
    return f"Seat {player['seat']}" + (f" ({printable(name)})" if name else "")


def _cards(puzzles: Sequence[Shown]) -> Block:
    """Side by side, without the rows that are solid on all of them."""
    if not puzzles:
        return []
    faces = [CARDS.get(puzzle["id"]) for puzzle in puzzles]
    grids = list(map(_cells, puzzles))
    return [
        _beside(" ", (f"{face.id} {face.points}p+{face.reward}" if face else "(empty)" for face in faces)),
        _beside(" ", (" ".join(COLUMNS) if face else "" for face in faces)),
        *(
            _beside(str(number), map(" ".join, rows))
            for number, rows in enumerate(zip(*grids, strict=True), 1)
            if any(cell != "#" for row in rows for cell in row)
        ),
    ]


def _cells(puzzle: Shown) -> list[list[str]]:
    cells = [list(row) for row in (CARDS[puzzle["id"]].grid if puzzle["id"] else [""] * SIDE)]
    for letter, piece in _lettered(puzzle):
        for row, column in piece["cells"]:
            cells[row][column] = letter
    return cells


def _lettered(puzzle: Shown) -> Iterator[tuple[str, Shown]]:
    return zip(ascii_uppercase, puzzle.get("placed", ()), strict=False)


def _beside(label: str, texts: Iterable[str]) -> str:
    return f"{label} {'   '.join(text.ljust(_CARD_WIDTH) for text in texts)}"


def _pieces(counts: Mapping[str, int]) -> str:
    return " ".join(f"[{shape}]" + f"x{count}" * (count != 1) for shape, count in counts.items())


def _listing(title: str, text: str, indent: str = "  ") -> Block:
    return wrap(f"{title}: {text or 'none'}", _WIDTH, initial_indent=indent, subsequent_indent=indent + "  ")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
