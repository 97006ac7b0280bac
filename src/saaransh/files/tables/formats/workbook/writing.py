"""An XLSX workbook of one sheet."""

import tempfile
from contextlib import ExitStack
from datetime import date, datetime
from itertools import chain
from typing import IO, Any

lazy from xlsxwriter import Workbook
lazy from xlsxwriter.exceptions import FileCreateError

from saaransh.errors import OutputError
from saaransh.files.tables.cells import cell_text, storable
from saaransh.files.tables.records import Sheet

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL_CHARS, _EXCEL_EXACT = 1_048_576, 16_384, 32_767, 10**15
_CREATED = datetime(2000, 1, 1)  # fixed, so that the same rows give the same bytes
_DATE_FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss"}


def write(stream: IO[bytes], sheet: Sheet) -> None:
    with tempfile.TemporaryDirectory(prefix="saaransh-") as folder, ExitStack() as stack:
        book = Workbook(stream, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": _CREATED})
        page = book.add_worksheet()
        stack.callback(page.row_data_fh.close)  # XlsxWriter leaves it open if a row fails
        page.freeze_panes(1, 0)
        if "summary" in sheet.names:
            at = sheet.names.index("summary")
            page.set_column(at, at, 100, book.add_format({"text_wrap": True}))
        dates = {
            kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()
        }
        for row, values in enumerate(chain([sheet.names], sheet.rows)):
            for column, value in enumerate(values):
                _write_cell(page, row, column, value, dates)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _write_cell(page: Any, row: int, column: int, value: Any, dates: dict[Any, Any]) -> None:
    text = storable(cell_text(value))
    if row >= _EXCEL_ROWS or column >= _EXCEL_COLUMNS:
        raise _unfit(f"A table of over {_EXCEL_ROWS:,} rows or {_EXCEL_COLUMNS:,} columns")
    if len(text.encode("utf-16-le")) > 2 * _EXCEL_CELL_CHARS:  # Excel counts an emoji as two
        raise _unfit(f"Row {row + 1:,} has a cell of over {_EXCEL_CELL_CHARS:,} characters, which")
    if isinstance(value, bool):
        page.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _EXCEL_EXACT:
        page.write_number(row, column, value)
    elif isinstance(value, date) and value.year > 1900 and not getattr(value, "tzinfo", None):
        page.write_datetime(
            row, column, value, dates[datetime if isinstance(value, datetime) else date]
        )
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, unless it comes in pieces.
        page.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        page.write_string(row, column, text)


def _unfit(what: str) -> OutputError:
    return OutputError(f"{what} does not fit in XLSX. Write CSV, JSON Lines or Parquet.")
