"""What calamine does not tell of XLSX and ODS: leading zeros, uncomputed formulas and merges."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from saaransh.errors import TooLargeError
from saaransh.files.tables.cells import Unreadable
from saaransh.limits import MAX_EMPTY_CELLS

_PADDED = re.compile(r"0\d+")


@dataclass
class Markup:
    """Of one sheet, by row and then by column, each counted from 0."""

    shown: dict[int, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))
    merged: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))  # last row
    filled: int = 0
    height: int = 0
    width: int = 0

    def fill(self, row: int, column: int) -> None:
        self.filled += 1
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)


def read_markup(archive: ZipFile, table: str) -> dict[str, Markup]:
    is_ods = "content.xml" in archive.namelist()
    sheets = dict(_ods_sheets(archive) if is_ods else _xlsx_sheets(archive, table))
    # Calamine holds every cell up to a sheet's far corner.
    if sum(each.height * each.width - each.filled for each in sheets.values()) > MAX_EMPTY_CELLS:
        name, widest = max(sheets.items(), key=lambda item: item[1].height * item[1].width)
        raise TooLargeError(
            f"{table} has over {MAX_EMPTY_CELLS:,} empty cells, the limit: {name!r} reaches row "
            f"{widest.height:,} and column {widest.width:,}. Delete stray cells, or save it as CSV."
        )
    return sheets


def _xlsx_sheets(archive: ZipFile, table: str) -> Iterator[tuple[str, Markup]]:
    book_path = _links(archive, "")["officeDocument"]
    book, parts = fromstring(archive.read(book_path)), _links(archive, book_path)
    digits = _padded_styles(fromstring(archive.read(parts["styles"]))) if "styles" in parts else {}
    # A program that computes no formulas stores nothing or 0, and asks Excel to compute them.
    asks = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    placeholders = (None, "", "0") if asks else (None, "")
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        name, markup = sheet.attrib["name"], Markup()
        for row, column, cell in _xlsx_cells(archive, parts[_attributes(sheet)["id"]], markup):
            values = {_local(child.tag): child.text for child in cell}
            markup.fill(row, column)
            is_empty_text = cell.get("t") == "str" and "v" in values and not values["v"]
            if "f" in values and values.get("v") in placeholders and not is_empty_text:
                markup.shown[row][column] = Unreadable(
                    f"{table}, sheet {name!r}, row {row + 1}: a formula has no stored value. "
                    "Open the file in your spreadsheet, let it recalculate, and save it."
                )
            elif cell.get("s") in digits and cell.get("t", "n") == "n":
                number = (values.get("v") or "").removesuffix(".0")
                if number.isdecimal():
                    markup.shown[row][column] = number.zfill(digits[cell.attrib["s"]])
        yield name, markup


def _xlsx_cells(archive: ZipFile, path: str, markup: Markup) -> Iterator[tuple[int, int, Element]]:
    """The cells that hold something. Merges are noted on the way."""
    row = -1
    with archive.open(path) as part:
        for _, element in iterparse(part):
            tag = _local(element.tag)
            if tag == "row":
                # A row or cell with no address follows the one before it.
                row, column = int(element.get("r", row + 2)) - 1, -1
                for cell in element:
                    row, column = (
                        _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                    )
                    if len(cell):
                        yield row, column, cell
                element.clear()
            elif tag == "mergeCell":
                first, _, last = element.attrib["ref"].partition(":")
                top, left = _place(first)
                markup.merged[top][left] = _place(last or first)[0]


def _links(archive: ZipFile, path: str) -> dict[str, str]:
    """The parts that one refers to, both by their ids and by their kinds."""
    folder, name = posixpath.split(path)
    links = {}
    for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
        links[link.attrib["Id"]] = links[link.attrib["Type"].rpartition("/")[2]] = target
    return links


def _padded_styles(styles: Element) -> dict[str, int]:
    """The styles with a format such as `000`, and its number of digits."""
    formats = styles.iterfind("{*}numFmts/{*}numFmt")
    code = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
    codes = [code.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    return {str(at): len(code) for at, code in enumerate(codes) if re.fullmatch("00+", code)}


def _ods_sheets(archive: ZipFile) -> Iterator[tuple[str, Markup]]:
    markup, row = Markup(), 0
    with archive.open("content.xml") as part:
        for _, element in iterparse(part):
            tag = _local(element.tag)
            if tag == "table-row":
                row += _note_ods_row(element, row, markup)
                element.clear()
            elif tag == "table":
                yield _attributes(element).get("name", ""), markup
                markup, row = Markup(), 0


def _note_ods_row(element: Element, row: int, markup: Markup) -> int:
    """Returns the number of rows that it stands for."""
    rows, column = int(_attributes(element).get("number-rows-repeated", 1)), 0
    for cell in element:
        about = _attributes(cell)
        columns = int(about.get("number-columns-repeated", 1))
        if "value-type" in about:
            markup.fill(row + rows - 1, column + columns - 1)
            if "value" in about and _PADDED.fullmatch(shown := "".join(cell.itertext())):
                markup.shown[row][column] = shown
        if "number-rows-spanned" in about:
            markup.merged[row][column] = row + int(about["number-rows-spanned"]) - 1
        column += columns
    return rows


def _place(address: str) -> tuple[int, int]:
    """(2, 27) for AB3."""
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, _column_number(letters) - 1


def _column_number(letters: str) -> int:
    return 26 * _column_number(letters[:-1]) + ord(letters[-1].upper()) - 64 if letters else 0


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _local(name: str) -> str:
    """Without its namespace, which differs between Strict and usual XLSX."""
    return name.rpartition("}")[2]
