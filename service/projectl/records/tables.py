"""Games as the rows of two tables, one of games and one of plies."""

import json
from collections.abc import Iterator, Mapping

from ..engine import action_to_json, result, score
from ..engine.lowlevel import MAX_PLAYERS, points_of, starts_a_turn
from .notation.printer import rules_text, step_text
from .replay import Replay, turned_up

Cell = str | int | bool | None
Row = dict[str, Cell]
Columns = Mapping[str, type]

_SEAT_COLUMNS: Columns = {"name": str, "bot": str, "score": int, "rank": int}
GAME_COLUMNS: Columns = {
    "game": int,
    "file": str,
    "record": int,
    "mode": str,
    "difficulty": str,
    "rules": str,
    "players": int,
    "plies": int,
    "rounds": int,
    "finished": bool,
    "reason": str,
    "winner": int,
    "opponent_score": int,
    "tags": str,
    **{f"{name}_{seat}": kind for seat in range(MAX_PLAYERS) for name, kind in _SEAT_COLUMNS.items()},
}
PLY_COLUMNS: Columns = {
    "game": int,
    "ply": int,
    "round": int,
    "turn": int,
    "phase": str,
    "seat": int,
    "name": str,
    "bot": str,
    "type": str,
    "puzzle": str,
    "color": str,
    "piece": str,
    "give": str,
    "take": str,
    "notation": str,
    "action": str,
    "completed": int,
    "points": int,
    "score": int,
    "won": bool,
    "comment": str,
}


def game_row(replay: Replay, game: int, file: str, record: int) -> Row:
    """A column that the row lacks is empty."""
    state, outcome = replay.state, result(replay.state)
    row: Row = {
        "game": game,
        "file": file,
        "record": record,
        "mode": state.setup.mode.name,
        "difficulty": state.setup.difficulty,
        "rules": rules_text(state.setup.rules),
        "players": state.setup.players,
        "plies": len(replay.steps),
        "rounds": state.turn.round,
        "finished": state.is_over,
        "tags": _json(replay.tags),
    }
    for seat, (name, bot) in enumerate(replay.seats):
        row |= {f"name_{seat}": name, f"bot_{seat}": bot, f"score_{seat}": score(state, seat)}
    if outcome:
        row |= {"reason": outcome["reason"], "opponent_score": outcome["opponent_score"]}
        row |= {f"rank_{seat}": rank for seat, rank in enumerate(outcome["ranks"])}
        row["winner"] = outcome["winners"][0] if len(outcome["winners"]) == 1 else None
    return row


def ply_rows(replay: Replay, game: int) -> Iterator[Row]:
    outcome, before, turn = result(replay.state), replay.first, 1
    for ply, step in enumerate(replay.steps, 1):
        seat, action = step.seat, action_to_json(step.action)
        yield {
            "game": game,
            "ply": ply,
            "round": before.turn.round,
            "turn": turn,
            "phase": before.phase,
            "seat": seat,
            "name": replay.seats[seat].name,
            "bot": replay.seats[seat].bot,
            "type": action["type"],
            "puzzle": turned_up(step.effects)[0] if action["type"] == "take_blind" else action.get("puzzle"),
            "color": action.get("color"),
            "piece": action.get("piece"),
            "give": action.get("give"),
            "take": action.get("take"),
            "notation": step_text(before, step),
            "action": _json(action),
            "completed": sum(effect["type"] == "completed" for effect in step.effects),
            "points": points_of(step.state.players[seat]),
            "score": score(step.state, seat),
            "won": seat in outcome["winners"] if outcome else None,
            "comment": replay.comments.get(ply),
        }
        before, turn = step.state, turn + starts_a_turn(step.effects)


def _json(value: object) -> str:
    """Without a semicolon, at which a spreadsheet might split it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace(";", "\\u003b")
