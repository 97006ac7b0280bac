"""One file a table format, each with `read(source, roles)` and `write(stream, sheet)`."""

import re
from collections.abc import Callable
from typing import IO, NamedTuple

from saaransh.errors import InputError
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.formats import delimited, objects
from saaransh.files.tables.records import Records, Sheet
from saaransh.files.tables.source import Source
lazy from saaransh.files.tables.formats import parquet, workbook


class Format(NamedTuple):
    read: Callable[[Source, Roles], Records]
    write: Callable[[IO[bytes], Sheet], None]


_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# A lambda puts off importing a format's library until a file needs it.
FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), Format(delimited.read, delimited.write)),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), Format(objects.read, objects.write)),
    **dict.fromkeys(
        _WORKBOOKS, Format(lambda *a: workbook.read(*a), lambda *a: workbook.write(*a))
    ),
    ".parquet": Format(lambda *a: parquet.read(*a), lambda *a: parquet.write(*a)),
}
UNREAD_WORKBOOKS = (".xlsb", ".fods", ".numbers")
_SIGNATURES = {
    ".xlsx": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    ".parquet": rb"PAR1",
    ".jsonl": rb'[\s\[]*\{\s*"',
}


def written_as(suffix: str) -> str:
    """The nearest extension that can be written."""
    return ".xlsx" if suffix in _WORKBOOKS else suffix if suffix in FORMATS else ".csv"


def sniff_suffix(source: Source, roles: Roles) -> str | None:
    """The format of a file whose name does not tell it. None for text without such a header."""
    with source.open() as stream:
        start = stream.read(4096).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    for suffix, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return suffix
    return ".csv" if delimited.has_header(source, roles) else None


def unread_workbook(name: str) -> InputError:
    return InputError(f"Cannot read {name}. Open it in your spreadsheet and save it as XLSX.")
