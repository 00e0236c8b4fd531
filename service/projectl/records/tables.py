"""Games as the rows of two tables, one of games and one of plies, and writers for CSV and Parquet."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO

from ..engine import action_to_json, result, score
from ..engine.lowlevel import MAX_PLAYERS, points_of, starts_a_turn
from .notation.printer import rules_text, step_text
from .replay import Replay, turned_up

Cell = str | int | bool | None
Row = dict[str, Cell]
Columns = Mapping[str, type]
WriteRows = Callable[[Iterable[Row]], None]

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

# Rows take far less memory as Arrow batches than as dicts, so they are converted long before they are written.
_ROWS_PER_BATCH, _BATCHES_PER_GROUP = 250, 20
_FORMULA_MARKS = ("=", "+", "-", "@")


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


@contextmanager
def csv_writer(file: IO[bytes], columns: Columns) -> Iterator[WriteRows]:
    def write(rows: Iterable[Iterable[Cell]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        file.write(text.getvalue().encode())

    write([columns])
    yield lambda rows: write([_csv_cell(row.get(name)) for name in columns] for row in rows)


@contextmanager
def parquet_writer(file: IO[bytes], columns: Columns) -> Iterator[WriteRows]:
    """It needs pyarrow, and holds one row group in memory."""
    import pyarrow
    import pyarrow.parquet

    types = {str: pyarrow.string(), int: pyarrow.int32(), bool: pyarrow.bool_()}
    schema = pyarrow.schema([(name, types[kind]) for name, kind in columns.items()])
    waiting: list[Row] = []
    batches: list[pyarrow.RecordBatch] = []

    def write(rows: Iterable[Row], is_last: bool = False) -> None:
        waiting.extend(rows)
        if is_last or len(waiting) >= _ROWS_PER_BATCH:
            batches.append(pyarrow.RecordBatch.from_pylist(waiting, schema))
            waiting.clear()
        if is_last or len(batches) == _BATCHES_PER_GROUP:
            writer.write_table(pyarrow.Table.from_batches(batches, schema))
            batches.clear()

    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        yield write
        write([], is_last=True)


def _csv_cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    # The apostrophe keeps a spreadsheet from running the cell as a formula.
    is_formula = isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_MARKS) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if is_formula else value


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
