"""Where everything stands in the picture of a position. The mode, the seats and the caption set its size."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NotRequired, cast

from ..engine import SHAPES, View
from ..engine.lowlevel import ACTIONS_PER_TURN, COLORS, FINISHING_TOUCHES, MAIN, MAX_PUZZLES, OpponentView, PlayerView
from .art import CARD_HEIGHT, CARD_WIDTH, card_art, deck_art, empty_slot, panel, piece_art
from .scene import Group, Scene, Strokes, Text, group, one_line, shortened, text_width, wrapped
from .theme import CARD_STOCKS, FELT, GOLD, INK, LINE, MUTED, ON_FELT, PAGE, PANEL, SEATS, SUNK, darker, mixed

WIDTH = 920

_GAP = 12
_HEADING = 48
_BOARD_WIDTH, _BOARD_HEIGHT = (WIDTH - 3 * _GAP) // 2, 204
_RESERVE_WIDTH, _RESERVE_HEIGHT = 160, 196
_CAPTION_SIZE, _CAPTION_LEADING, _MOST_CAPTION_LINES = 15, 21, 40
_LEFT_BY = {"resign": "resigned", "timeout": "timed out"}

Items = Iterator[Group | Text]


class _Player(PlayerView):
    name: NotRequired[str | None]
    bot: NotRequired[str | None]
    open: NotRequired[bool]


class _Position(View):
    """A public view. The API's Game and a Replay's view add these fields, and the players' names."""

    ply: NotRequired[int]
    status: NotRequired[str]


def position_scene(position: Mapping[str, object], caption: str, caption_lines: int | None = None) -> Scene:
    """The frames of an animation give `caption_lines`, so that they are all of one size."""
    view, caption = cast(_Position, position), one_line(caption)
    opponent, seats = view.get("opponent"), len(view["players"])
    market_height = 430 if opponent else 294
    items = [*_heading(view), panel(WIDTH - 2 * _GAP, market_height, 16, FELT).at(_GAP, _HEADING)]
    items += _solo_market(view, opponent) if opponent else _market(view)
    items += _reserve(view, WIDTH - 2 * _GAP - _RESERVE_WIDTH - 4, _HEADING + (market_height - _RESERVE_HEIGHT) // 2)

    top = _HEADING + market_height + _GAP
    for index in range(seats + bool(opponent)):
        x, y = _GAP + index % 2 * (_BOARD_WIDTH + _GAP), top + index // 2 * (_BOARD_HEIGHT + _GAP)
        items += _opponent(view, opponent, x, y) if opponent and index else _board(view, index, x, y)
    bottom = top + ceil(seats / 2) * (_BOARD_HEIGHT + _GAP)

    # The estimate of a width is for bold type, which a caption is not.
    lines = wrapped(caption, _CAPTION_SIZE * 0.9, WIDTH - 4 * _GAP, caption_lines or _MOST_CAPTION_LINES)
    for index, line in enumerate(lines):
        items.append(Text(2 * _GAP, bottom + 14 + index * _CAPTION_LEADING, line, _CAPTION_SIZE, INK))
    room = (caption_lines or len(lines)) * _CAPTION_LEADING
    title = f"{' vs '.join(_name(view, seat) for seat in range(seats))}: {_stage(view)}"
    return Scene(WIDTH, bottom + (room and room + 8), PAGE, items, title, caption)


def _heading(view: _Position) -> Items:
    yield Text(_GAP + 4, 32, "Project L", 20, INK, bold=True)
    is_ending = view["phase"] != MAIN and not view["result"]
    yield _chip(_stage(view), GOLD if is_ending else SUNK, 14).at(134, 12)
    if "ply" in view:
        yield Text(WIDTH - _GAP - 4, 31, f"Move {view['ply']}", 14, MUTED, anchor="end")


def _stage(view: _Position) -> str:
    if view.get("status") == "waiting":
        return "Waiting for players"
    if view["result"]:
        return "Finished"
    if view["phase"] == FINISHING_TOUCHES:
        return "Finishing Touches"
    if (turns := view.get("turns_left")) is not None:
        return _counted(turns, "more turn") if turns else "Last turn"
    if view["last_round"] is None:
        return f"Round {view['round']}"
    return "Last round" if view["round"] == view["last_round"] else f"Round {view['round']} of {view['last_round']}"


def _market(view: _Position) -> Items:
    markers = view.get("markers")
    scale, left, top = (0.9, 28, _HEADING + 52) if markers else (1.1, 44, _HEADING + _GAP)
    step = round(CARD_WIDTH * scale) + (6 if markers else 12)
    first, right = left + step + 14, left + 4 * step + 28
    for index, color in enumerate(COLORS):
        y = top + index * (round(CARD_HEIGHT * scale) + 10)
        yield deck_art(color, view["decks"][color]).at(left, y, scale)
        for x, row in ((first, color), (right, f"{color}_right")):
            yield from (
                _slot(card).at(x + slot * step, y, scale) for slot, card in enumerate(view["rows"].get(row) or ())
            )
        if markers:
            x, stock, seat = (
                (first, right)[index],
                CARD_STOCKS[color],
                markers["white" if color == "white" else "black"],
            )
            yield panel(18, 18, 9, stock.stock, stock.edge).at(x, top - 30)
            yield _name_text(view, seat, x + 26, top - 16, 14, ON_FELT, 3 * step - 36)


def _solo_market(view: _Position, opponent: OpponentView) -> Items:
    left, top, columns = 270, _HEADING + 44, len(opponent["locks"])
    color = "white" if view.get("whites_on_top") else "black"
    yield deck_art(color, view["decks"]["solo"]).at(100, top + CARD_HEIGHT + 8)
    for column, locks in enumerate(opponent["locks"]):
        label, ink = (_counted(locks, "lock"), ON_FELT) if locks else ("open", GOLD)
        yield Text(left + column * 112 + 50, top - 14, label, 14, ink, bold=True, anchor="middle")
    for slot, card in enumerate(view["rows"]["grid"]):
        yield _slot(card).at(left + slot % columns * 112, top + slot // columns * (CARD_HEIGHT + 8))


def _slot(card: str | None) -> Group:
    return card_art(card) if card else empty_slot(darker(FELT, 0.15))


def _reserve(view: _Position, x: int, y: int) -> Items:
    yield panel(_RESERVE_WIDTH, _RESERVE_HEIGHT, 12, darker(FELT, 0.15)).at(x, y)
    yield Text(x + _RESERVE_WIDTH / 2, y + 24, "RESERVE", 13, ON_FELT, bold=True, anchor="middle")
    for index, shape in enumerate(SHAPES):
        middle, line, piece = x + 32 + index % 3 * 48, y + 50 + index // 3 * 52, piece_art(shape)
        count = view["reserve"].get(shape, 0)
        yield piece.at(middle - piece.width * 5.5, line - piece.height * 5.5, 11)
        yield Text(middle, line + 28, str(count), 13, ON_FELT if count else GOLD, bold=True, anchor="middle")


def _board(view: _Position, seat: int, x: int, y: int) -> Items:
    player, result = cast(_Player, view["players"][seat]), view["result"]
    acting = seat in view["to_act"] and view.get("status") != "waiting"
    badges = [_chip("bot", SUNK)] if player.get("bot") else []
    if player["out"]:
        badges.append(_chip(_LEFT_BY[player["out"]], SUNK))
    if result and seat in result["winners"]:
        badges.append(_chip("winner", GOLD))
    if acting and view["phase"] != FINISHING_TOUCHES:
        badges.append(_pips(player["actions_left"], SEATS[seat]))
    points = result["scores"][seat] if result else player["points"]
    yield from _frame(x, y, SEATS[seat], acting, badges, points)
    yield _name_text(view, seat, x + 32, y + 27, 16, INK, 320 - sum(badge.width + 6 for badge in badges))

    puzzles = [
        card_art(each["id"], tuple((put["piece"], tuple((r, c) for r, c in put["cells"])) for put in each["placed"]))
        for each in player["puzzles"]
    ]
    yield from _cards([*map(card_art, player["completed"]), *puzzles] if result else puzzles, x, y)
    left = x + _GAP
    for shape in SHAPES:
        if count := player["supply"].get(shape):
            piece, label = piece_art(shape), f"x{count}" if count > 1 else ""
            cell = 11 if len(player["supply"]) < 7 else 7
            yield piece.at(left, y + 182 - piece.height * cell / 2, cell)
            left += round(piece.width * cell) + 2
            if label:
                yield Text(left, y + 186, label, 12, MUTED)
            left += 8 * len(label) + cell - 2


def _opponent(view: _Position, opponent: OpponentView, x: int, y: int) -> Items:
    result, taken = view["result"], opponent["completed"]
    badges = [
        _chip(view["difficulty"] or "", SUNK),
        *([_chip("winner", GOLD)] if result and not result["winners"] else []),
    ]
    yield from _frame(x, y, SEATS[1], False, badges, opponent["points"])
    yield Text(x + 32, y + 27, "Opponent", 16, INK, bold=True)
    yield from _cards([*map(card_art, taken if result else taken[-MAX_PUZZLES:])], x, y)
    yield Text(x + _GAP, y + 186, f"{_counted(opponent['supply'], 'lock')} in hand", 13, MUTED)


def _frame(x: int, y: int, color: str, acting: bool, badges: Sequence[Group], points: int) -> Items:
    yield panel(_BOARD_WIDTH, _BOARD_HEIGHT, 14, PANEL, color if acting else LINE, 2 if acting else 1).at(x, y)
    yield panel(13, 13, 4, color).at(x + _GAP, y + 15)
    right = x + _BOARD_WIDTH - _GAP
    yield Text(right, y + 29, "pts", 12, MUTED, anchor="end")
    yield Text(right - 23, y + 29, str(points), 22, INK, bold=True, anchor="end")
    edge = right - 66.0
    for badge in reversed(badges):
        edge -= badge.width + 6
        yield badge.at(edge, y + 21 - badge.height / 2)


def _cards(cards: Sequence[Group], x: int, y: int) -> Items:
    """Four slots or, at the end of a game, as many rows of smaller cards as it takes."""
    rows = next(rows for rows in range(1, len(cards) + 2) if len(cards) <= MAX_PUZZLES * rows * rows)
    slots = [*cards, *[empty_slot(mixed(PANEL, SUNK, 0.5))] * (MAX_PUZZLES - len(cards))]
    for index, card in enumerate(slots):
        row, column = divmod(index, MAX_PUZZLES * rows)
        yield card.at(x + _GAP + column * 106 / rows, y + 42 + row * 122 / rows, 1 / rows)


def _pips(left: int, color: str) -> Group:
    dots = (
        Strokes((((7 + 15 * index, 7),),), 12, color if index < left else LINE) for index in range(ACTIONS_PER_TURN)
    )
    return group(15 * ACTIONS_PER_TURN, 14, *dots)


def _chip(label: str, color: str, size: int = 12) -> Group:
    width, height = round(text_width(label, size)) + 16, 2 * size - 2
    text = Text(width / 2, height / 2 + size * 0.35, label, size, INK, bold=True, anchor="middle")
    return group(width, height, *panel(width, height, height / 2, color).shapes, text)


def _name(view: _Position, seat: int) -> str:
    player = cast(_Player, view["players"][seat])
    return one_line(player.get("name") or ("Open seat" if player.get("open") else f"Seat {seat}"))


def _name_text(view: _Position, seat: int, x: float, y: float, size: int, color: str, width: float) -> Text:
    return Text(x, y, shortened(_name(view, seat), size, width), size, color, bold=True, fallback=f"Seat {seat}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
