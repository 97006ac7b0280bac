"""XLSX: every visible sheet that holds the table, one after another."""

import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, time
from itertools import chain
from typing import IO, Any, NamedTuple
lazy import zipfile

lazy from openpyxl import load_workbook
lazy from xlsxwriter import Workbook
lazy from xlsxwriter.exceptions import FileCreateError

from saaransh.errors import InputError, OutputError, SaaranshError
from saaransh.files.tables.cells import cell_text, storable
from saaransh.files.tables.columns import HEADER_SEARCH_ROWS, Roles
from saaransh.files.tables.records import Records, Sheet, check_gap
from saaransh.files.tables.source import Source
from saaransh.limits import MAX_WORKBOOK_BYTES, check_unpacked

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL_CHARS, _EXCEL_EXACT = 1_048_576, 16_384, 32_767, 10**15
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_CREATED = datetime(2000, 1, 1)  # fixed, so that the same rows give the same bytes


class _Part(NamedTuple):
    """A sheet, as far as its first rows show."""

    page: Any
    header: int  # counted from 0
    roles: set[str]  # those that it has, of those that are read
    has_rows: bool


def read(source: Source, roles: Roles) -> Records:
    with source.open() as stream:
        try:
            yield from _records(_open(stream, source.name), source, roles)
        except SaaranshError:
            raise
        except Exception as error:  # openpyxl lets through whatever its parsers raise
            raise InputError(
                f"{source.name} is not a readable XLSX workbook: it is damaged, has a password "
                "or is in another format. Save it again as XLSX or CSV."
            ) from error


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
        for row, values in enumerate(chain([sheet.names], sheet.rows)):
            for column, value in enumerate(values):
                _write_cell(page, row, column, value)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _open(stream: IO[bytes], table: str) -> Any:
    way_out = "Save it as CSV, which may be of any size."
    check_unpacked(zipfile.ZipFile(stream), MAX_WORKBOOK_BYTES, table, way_out)
    with warnings.catch_warnings(action="ignore"):  # about styles and the like, which we skip
        return load_workbook(stream, read_only=True, data_only=True, keep_links=False)


def _records(book: Any, source: Source, roles: Roles) -> Records:
    parts = _find_table(book, source.name, roles)
    source.rows = sum(part.page.max_row or 0 for part in parts)
    for part in parts:
        records = _sheet_records(part, source.name)
        header = next(records)
        if part is parts[0]:
            yield header
        yield from records


def _sheet_records(part: _Part, table: str) -> Records:
    part.page.reset_dimensions()  # some programs state them wrongly, which would cut it short
    rows = enumerate(_values(part.page, min_row=part.header + 1), part.header + 1)
    last_filled, cells = next(rows, (1, []))
    names = tuple(cell_text(cell).strip() for cell in cells)
    yield last_filled, names, ()
    for line, cells in rows:
        if any(cell_text(cell).strip() for cell in cells):
            last_filled = line
            yield line, names, cells
        else:
            check_gap(table, last_filled, line)


def _find_table(book: Any, table: str, roles: Roles) -> list[_Part]:
    """The visible sheets that have the main column, or else the one sheet that comes closest."""
    pages = sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")
    parts = [_survey(page, roles) for page in pages]
    main = set(roles.needs[:1])
    found = [
        part
        for part in parts
        if main <= part.roles and part.has_rows and part.page.sheet_state == "visible"
    ]
    if any(part.roles != found[0].roles for part in found):
        sheets = "; ".join(f"{p.page.title!r} has {', '.join(sorted(p.roles))}" for p in found)
        raise InputError(
            f"The sheets of {table} have different columns: {sheets}. "
            "Give them the same columns, or hide the sheets that should not be read."
        )
    return found or [max(parts, key=lambda p: (main <= p.roles, len(p.roles), p.has_rows))]


def _survey(page: Any, roles: Roles) -> _Part:
    rows = _values(page, min_row=1, max_row=HEADER_SEARCH_ROWS, min_col=1, max_col=1000)
    top = [[cell_text(cell) for cell in row if cell is not None] for row in rows] or [[]]
    if (at := roles.find_header(top)) is None:
        at = roles.guess_header(top)
    # A sheet that is longer than was looked at may have its rows further down.
    has_rows = any(top[at + 1 :]) or len(top) == HEADER_SEARCH_ROWS
    return _Part(page, at, roles.named_in(top[at]) & {*roles.needs, *roles.wants}, has_rows)


def _values(page: Any, **bounds: int) -> Iterator[list[Any]]:
    return ([_value(cell) for cell in row] for row in page.iter_rows(**bounds))


def _value(cell: Any) -> Any:
    """What the cell shows."""
    value = cell.value
    if isinstance(value, str):
        if cell.data_type == "e":  # such as #N/A
            return None
        return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return value


def _write_cell(page: Any, row: int, column: int, value: Any) -> None:
    text = storable(cell_text(value))
    if row >= _EXCEL_ROWS or column >= _EXCEL_COLUMNS:
        raise _unfit(f"A table of over {_EXCEL_ROWS:,} rows or {_EXCEL_COLUMNS:,} columns")
    if len(text) > _EXCEL_CELL_CHARS:
        raise _unfit(f"Row {row + 1:,} has a cell of over {_EXCEL_CELL_CHARS:,} characters, which")
    if isinstance(value, bool):
        page.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _EXCEL_EXACT:
        page.write_number(row, column, value)
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, unless it comes in pieces.
        page.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        page.write_string(row, column, text)


def _unfit(what: str) -> OutputError:
    return OutputError(f"{what} does not fit in XLSX. Write CSV, JSON Lines or Parquet.")
