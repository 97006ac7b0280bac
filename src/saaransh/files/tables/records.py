"""What every table format reads into, and writes from."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from saaransh.errors import InputError, TooLargeError
from saaransh.limits import MAX_EMPTY_ROWS, MAX_ROW_CHARS

# A row's line number, its column names and its values. The header comes first, with no values.
Record = tuple[int, tuple[str, ...], Sequence[Any]]
Records = Generator[Record]


@dataclass(frozen=True)
class Sheet:
    """A table to be written."""

    names: Sequence[str]
    rows: Iterable[Sequence[Any]]
    suffix: str
    guard_formulas: bool = True
    types: Mapping[str, Any] = field(default_factory=dict)  # for Parquet; the rest are text


def row_too_long(table: str, line: int) -> InputError:
    return TooLargeError(
        f"{table}, line {line}: the row has over {MAX_ROW_CHARS:,} characters, the limit. "
        "Close its quotes if they are open, or split it into parts."
    )


def is_blank(record: Record) -> bool:
    """JSON's `{}` has no names either, and was written as a row."""
    _, names, cells = record
    return bool(names) and not cells


def without_last_blanks(records: Iterable[Record], table: str) -> Records:
    """A blank row, which comes with no values, is a row only if a filled one follows it."""
    blanks: list[int] = []
    for line, names, cells in records:
        if cells:
            yield from ((blank, names, ()) for blank in blanks)
            blanks.clear()
            yield line, names, cells
        else:
            blanks.append(line)
            if len(blanks) > MAX_EMPTY_ROWS:
                raise TooLargeError(
                    f"{table} has over {MAX_EMPTY_ROWS:,} empty rows from line {blanks[0]} on, "
                    "the limit. Remove them."
                )
