"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from saaransh.errors import InputError
from saaransh.files.decoding import open_text, undecodable
from saaransh.files.tables.cells import cell_text, guard_formula, unguard_formula
from saaransh.files.tables.columns import HEADER_SEARCH_ROWS, Roles
from saaransh.files.tables.records import Records, Sheet, row_too_long, without_last_blanks
from saaransh.files.tables.source import Source, table_suffix
from saaransh.limits import MAX_ROW_CHARS

# The least likely to be part of a column's name comes first.
_SEPARATORS = "\t;,|"
_CELL = re.compile(f'(?:"[^"]*"|[^{_SEPARATORS}])+')
_DOUBLED_QUOTE = re.compile(r'[^\t|\n]""|""[^\t|\r\n]')
_LONGEST_HEADER = 1 << 16


def read(source: Source, roles: Roles) -> Records:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))
    with source.open() as stream, _open(stream, source) as text:

        def lines_from(first: int) -> Iterator[str]:
            text.seek(0)
            return islice(_lines(text, source), first, None)

        if source.survey is None:
            source.survey = _survey(lines_from, roles, table_suffix(source.name))
        header, dialect = source.survey
        reader = csv.reader(lines_from(header), strict=True, **dialect)
        records = _records(reader, header, source.name)
        yield next(records)
        yield from without_last_blanks(records, source.name)


def has_header(source: Source, roles: Roles) -> bool:
    with source.open() as stream, _open(stream, source) as text:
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


def _open(stream: IO[bytes], source: Source) -> IO[str]:
    # Python's csv on Windows often ends a row in \r\r\n, which is no row and a blank one.
    is_doubled = re.match(rb"[^\r\n]*\r\r\n", stream.read(_LONGEST_HEADER))
    stream.seek(0)
    return open_text(stream, source.name, source.encoding, newline="\n" if is_doubled else "")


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


def _survey(
    lines_from: Callable[[int], Iterator[str]], roles: Roles, suffix: str
) -> tuple[int, dict[str, Any]]:
    """The header's place, and the arguments for `csv.reader`."""
    at, header = _find_header(lines_from(0), roles)

    header = re.sub("[\r\n]", "", header)

    # From the header alone, since articles are full of commas, semicolons and quotes.
    def merit(separator: str) -> tuple[bool, int]:
        names = next(csv.reader([header], delimiter=separator, skipinitialspace=True), [])
        return len(names) > 1, len(roles.named_in(names))

    separator = max(_SEPARATORS, key=merit)
    if not merit(separator)[0]:  # one column
        separator = _usual_separator(suffix)
    is_spaced = 0 < header.count(separator) == header.count(separator + " ")
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": is_spaced}
    if separator in "\t|" and '"' not in header and _quotes_are_text(lines_from(at), dialect):
        dialect["quoting"] = csv.QUOTE_NONE
    return at, dialect


def _quotes_are_text(lines: Iterator[str], dialect: dict[str, Any]) -> bool:
    """Many programs write TSV as a row a line, and give `"` no meaning.

    Such a file is known by quotes that, taken as CSV's, break a row or swallow whole rows.
    """
    separator = dialect["delimiter"]
    separators, swallows = next(lines, "").count(separator), False

    def are_rows(some: Iterable[str]) -> bool:
        return all(line.count(separator) == separators for line in some if line.strip())

    for line in lines:
        if '"' not in line:
            continue
        taken = [line]
        try:
            next(csv.reader(chain([line], _noting(lines, taken)), strict=True, **dialect))
        except csv.Error:
            return are_rows(taken)
        if len(taken) > 1 and separators and are_rows(taken):
            swallows = True
        elif len(taken) > 1 or (not are_rows(taken) and line.count(separator) > separators):
            return False  # only quotes explain this row
        if _DOUBLED_QUOTE.search("".join(taken)):
            return False
    return swallows


def _noting(lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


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
    line = skipped + 1
    try:
        header: list[str] = next(reader, [])
        names = tuple(unguard_formula(name.strip()) for name in header)
        named = max((at + 1 for at, name in enumerate(names) if name), default=0)
        yield line, names, ()
        line = skipped + reader.line_num + 1
        for cells in reader:
            if len(cells) > len(names) and any(map(str.strip, cells[len(names) :])):
                raise InputError(
                    f"{table}, line {line}: the row has {len(cells)} cells and the header "
                    f"{len(names)}. Put text that holds {reader.dialect.delimiter!r} in quotes."
                )
            if len(names) == 1 < len(cells) and cells[0]:  # a text that ends in the separator
                cells = [reader.dialect.delimiter.join(cells)]
            if named <= len(cells) < len(names):
                cells += [""] * (len(names) - len(cells))
            # In a table of one column, "" is how an empty cell differs from a blank line.
            if not any(map(str.strip, cells)) and not (cells == [""] and len(names) == 1):
                yield line, names, ()
            elif cells != header or len(names) == 1:  # files that were joined repeat the header
                yield line, names, list(map(unguard_formula, cells))
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise row_too_long(table, line) from error
        raise InputError(
            f"{table}, line {line}: the row's quotes do not match, or the file is cut short. "
            'Put the whole cell in quotes, and write a quote inside it twice ("").'
        ) from error
