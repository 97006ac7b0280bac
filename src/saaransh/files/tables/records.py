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


def check_gap(table: str, last_line: int, line: int) -> None:
    if line - last_line > MAX_EMPTY_ROWS:
        raise TooLargeError(
            f"{table} has over {MAX_EMPTY_ROWS:,} empty rows after line {last_line}, the limit. "
            "Remove them."
        )
