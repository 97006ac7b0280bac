"""A workbook's sheets as a spreadsheet shows them. Calamine reads the stored values."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from saaransh.errors import InputError, SaaranshError
from saaransh.files.tables.formats.workbook.markup import Markup, read_markup
from saaransh.files.tables.source import Source
from saaransh.limits import MAX_WORKBOOK_BYTES, check_unpacked

_EXCEL_EXACT = 10**15


@dataclass(frozen=True, eq=False)
class Page:
    number: int
    name: str
    is_visible: bool
    sheet: Any
    markup: Markup

    @property
    def height(self) -> int:
        return self.sheet.end[0] + 1 if self.sheet.end else 0

    def rows(self, first: int) -> Iterator[list[Any]]:
        """From row `first`, counted from 0, and from column A. A blank row has no cells."""
        left = [None] * (self.sheet.start or (0, 0))[1]
        merged: dict[int, tuple[int, Any]] = {}  # by column: the last row it covers, and the value
        stored = islice(self.sheet.iter_rows(empty_as_none=True), first, None)
        for row, values in enumerate(stored, first):
            cells = left + list(map(_whole, values))
            for column, shown in self.markup.shown.get(row, {}).items():
                cells += [None] * (column + 1 - len(cells))
                cells[column] = shown
            if all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in cells):
                yield []
                continue
            for column, (last_row, value) in merged.items():
                if row <= last_row:
                    cells[column] = value
            for column, last_row in self.markup.merged.get(row, {}).items():
                if column < len(cells):
                    merged[column] = last_row, cells[column]
            yield cells


def read_pages(source: Source) -> list[Page]:
    with source.open() as stream:
        try:
            return _pages(stream, source.name)
        except SaaranshError, KeyboardInterrupt, SystemExit:
            raise
        except BaseException as error:  # a panic in calamine is no Exception
            raise InputError(
                f"{source.name} is not a readable XLSX, XLS or ODS workbook: it is damaged, has a "
                "password or is in another format. Save it again as XLSX or CSV."
            ) from error


def _pages(stream: IO[bytes], table: str) -> list[Page]:
    markups, is_zip = {}, stream.read(2) == b"PK"
    if is_zip:
        archive = zipfile.ZipFile(stream)
        way_out = "Save it as CSV, which may be of any size."
        check_unpacked(archive, MAX_WORKBOOK_BYTES, table, way_out)
        markups = read_markup(archive, table)
    stream.seek(0)
    book, pages = CalamineWorkbook.from_filelike(stream), []
    for number, about in enumerate(book.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_index(number, load_merged_cells=not is_zip)
            markup = markups.get(about.name) or Markup()
            for (row, column), (last_row, _) in () if is_zip else sheet.merged_cell_ranges:
                markup.merged[row][column] = last_row
            is_visible = about.visible == SheetVisibleEnum.Visible
            pages.append(Page(number, about.name, is_visible, sheet, markup))
    if not pages:
        raise InputError(f"{table} has no sheet of cells. Give a table with a header and rows.")
    return pages


def _whole(value: Any) -> Any:
    """A workbook stores every number as a float."""
    is_whole = type(value) is float and value.is_integer() and abs(value) < _EXCEL_EXACT
    return int(value) if is_whole else value
