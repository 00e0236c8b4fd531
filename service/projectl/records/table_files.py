"""Writing a table as CSV, as Parquet or as a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from .tables import Cell, Columns, Row

WriteRows = Callable[[Iterable[Row]], None]

# Rows take far less memory as Arrow batches than as dicts, so they are converted long before they are written.
_ROWS_PER_BATCH, _BATCHES_PER_GROUP = 250, 20
_ROWS_PER_SHEET = 1_048_575
# A spreadsheet that splits at semicolons or tabs ignores the quotes, so a cell can start after one or a line end.
_FORMULA = re.compile(r"""\A(?=[\t\r]|\s*[=+@-])|(?<=[;\t\r\n])(?=[ "]*[=+@-])""")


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


@contextmanager
def xlsx_writer(file: IO[bytes], columns: Columns) -> Iterator[WriteRows]:
    """Text is always written as text. A table that is too long for one sheet goes on in the next."""
    import xlsxwriter

    def places() -> Iterator[tuple[Any, int]]:
        while True:
            sheet = workbook.add_worksheet()
            sheet.write_row(0, 0, columns, bold)
            sheet.freeze_panes(1, 0)
            yield from ((sheet, row) for row in range(1, _ROWS_PER_SHEET + 1))

    def write(rows: Iterable[Row]) -> None:
        for row, (sheet, number) in zip(rows, free_places, strict=False):
            for column, name in enumerate(columns):
                if (value := row.get(name)) is not None:
                    (sheet.write_string if isinstance(value, str) else sheet.write)(number, column, value)

    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as workbook:
        bold, free_places = workbook.add_format({"bold": True}), places()
        yield write


def _csv_cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    # The apostrophe keeps a spreadsheet from running the cell as a formula.
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
