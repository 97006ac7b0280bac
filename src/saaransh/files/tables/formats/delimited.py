"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from saaransh.errors import InputError
from saaransh.files.decoding import open_text, undecodable
from saaransh.files.tables.cells import cell_text, guard_formula, unguard_formula
from saaransh.files.tables.columns import HEADER_SEARCH_ROWS, Roles
from saaransh.files.tables.records import Records, Sheet, check_gap, row_too_long
from saaransh.files.tables.source import Source, table_suffix
from saaransh.limits import MAX_ROW_CHARS

# The least likely to be part of a column's name comes first.
_SEPARATORS = "\t;,|"
_CELL = re.compile(f'(?:"[^"]*"|[^{_SEPARATORS}])+')
_LONGEST_HEADER = 1 << 16


def read(source: Source, roles: Roles) -> Records:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))
    with source.open() as stream, open_text(stream, source.name, source.encoding) as text:
        header, header_line = _find_header(_lines(text, source), roles)
        dialect = _dialect(header_line, table_suffix(source.name))
        text.seek(0)
        reader = csv.reader(islice(_lines(text, source), header, None), strict=True, **dialect)
        yield from _records(reader, header, source.name)


def has_header(source: Source, roles: Roles) -> bool:
    with source.open() as stream, open_text(stream, source.name, source.encoding) as text:
        _, header = _find_header(_lines(text, source), roles)
    return roles.named_in(_CELL.findall(header)) >= set(roles.needs)


def write(stream: IO[bytes], sheet: Sheet) -> None:
    line = io.StringIO()
    # With "\r\n" as the line end, the writer quotes cells that hold either character.
    writer = csv.writer(line, delimiter=_usual_separator(sheet.suffix), lineterminator="\r\n")
    is_summary = [name == "summary" for name in sheet.names]
    for row in chain([sheet.names], sheet.rows):
        cells = list(map(cell_text, row))
        if sheet.guard_formulas:
            cells = [
                guard_formula(cell, numbers_too=always)
                for cell, always in zip(cells, is_summary, strict=True)
            ]
        line.seek(0)
        line.truncate()
        writer.writerow(cells)
        stream.write(line.getvalue()[:-2].encode("utf-8", "replace") + b"\n")


def _find_header(lines: Iterator[str], roles: Roles) -> tuple[int, str]:
    """The header's place and text, found before the separator is known."""
    top: list[str] = []

    def rows() -> Iterator[list[str]]:
        for line in islice(lines, HEADER_SEARCH_ROWS):
            top.append(line[:_LONGEST_HEADER])
            yield _CELL.findall(top[-1])
            if line.count('"') % 2:  # the next lines are inside a cell
                return

    at = roles.find_header(rows())
    if at is None:
        at = roles.guess_header(list(map(_CELL.findall, top)))
    return at, top[at] if top else ""


def _usual_separator(suffix: str) -> str:
    return "\t" if suffix in (".tsv", ".txt") else ","


def _dialect(header: str, suffix: str) -> dict[str, Any]:
    """From the header alone, since articles are full of commas, semicolons and quotes."""
    if not set(header) & set(_SEPARATORS):  # one column
        return {"delimiter": _usual_separator(suffix)}
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    found = sniffer.sniff(re.sub("[\"'\r\n]", "", header), _SEPARATORS)
    return {"delimiter": found.delimiter, "skipinitialspace": found.skipinitialspace}


def _lines(text: IO[str], source: Source) -> Iterator[str]:
    number = 1
    try:
        while line := text.readline(MAX_ROW_CHARS):
            if len(line) == MAX_ROW_CHARS:
                raise row_too_long(source.name, number)
            yield line
            number += 1
    except UnicodeError as error:
        raise undecodable(source.name, number, error) from error


def _records(reader: Any, skipped: int, table: str) -> Records:
    line = last_filled = skipped + 1
    try:
        names = tuple(unguard_formula(name.strip()) for name in next(reader, ()))
        yield line, names, ()
        line = skipped + reader.line_num + 1
        for cells in reader:
            if len(cells) > len(names) and any(map(str.strip, cells[len(names) :])):
                raise InputError(
                    f"{table}, line {line}: the row has {len(cells)} cells and the header "
                    f"{len(names)}. Put text that holds {reader.dialect.delimiter!r} in quotes."
                )
            # In a table of one column, "" is how an empty cell differs from a blank line.
            if any(map(str.strip, cells)) or (cells == [""] and len(names) == 1):
                last_filled = line
                yield line, names, list(map(unguard_formula, cells))
            else:
                check_gap(table, last_filled, line)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise row_too_long(table, line) from error
        raise InputError(
            f"{table}, line {line}: the row's quotes do not match, or the file is cut short. "
            'Put the whole cell in quotes, and write a quote inside it twice ("").'
        ) from error
