"""The columns of a batch's output."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import reduce
from itertools import chain, count
from typing import Any

from saaransh.errors import InputError
from saaransh.files.tables import Row, Table
from saaransh.files.tables.cells import cell_text
from saaransh.files.tables.names import kept_names, plain_name

_TYPES = {"offsets": "offsets", "truncated": "bool", "query_matched": "bool"}
_TYPES |= dict.fromkeys(("keywords", "ids", "sources"), "list")
_PANDAS_INDEX = re.compile(r"Unnamed: 0(\.\d+)*|__index_level_\d+__")

# A column of the input: its name, and how many columns before it have the same.
_Column = tuple[str, int]


class Layout:
    """`id`, then the input's other columns if they are kept, then `results`.

    With `groups` of the table's rows, a group keeps each value that all its rows share.
    """

    def __init__(
        self,
        table: Table | None,
        results: Sequence[str],
        keep_columns: bool,
        groups: Iterable[tuple[Any, Iterable[Row]]] | None = None,
    ) -> None:
        self._table, self._groups = table, groups
        kinds = _other_columns(table) if table and keep_columns else {}
        self._kept = list(kinds)
        self.names = ["id"]
        self.types: dict[str, Any] = {name: _TYPES[name] for name in results if name in _TYPES}
        input_types = table.source.types if table else {}
        id_column = table.other_columns.get("group", table.columns.get("id")) if table else None
        id_type = None if id_column is None else input_types.get(id_column)
        if str(id_type).startswith(("int", "uint")):
            self.types["id"] = id_type
        distinct: list[str] = []
        for name, _ in self._kept:
            name = name or "unnamed"
            choices = chain([name], (f"{name}_{number}" for number in count(2)))
            distinct.append(next(each for each in choices if each not in distinct))
        self.names += kept_names(distinct, ("id", "summaries", *results))
        for column, new_name in zip(self._kept, self.names[1:], strict=True):
            if column[0] in input_types:
                self.types[new_name] = input_types[column[0]]
            elif kinds[column] and kinds[column] <= {date, datetime}:
                self.types[new_name] = "datetime" if datetime in kinds[column] else "date"
        self.names += results

    def rows(self, results: Iterable[Sequence[Any]]) -> Iterable[Sequence[Any]]:
        """Each result is a row's id, then its values for `results`."""
        return self._with_kept(self._table, results) if self._table and self._kept else results

    def _with_kept(self, table: Table, results: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        groups = iter(self._groups or ((row.typed_id, [row]) for row in table))
        for key, *values in results:
            own_key, rows = next(groups, (None, None))
            if rows is None or own_key != key:
                raise InputError(f"{table.name} changed while it was being read. Run again.")
            cells = reduce(_shared, map(_by_column, rows))
            yield [key, *map(cells.get, self._kept), *values]


def _other_columns(table: Table) -> dict[_Column, set[type]]:
    """Each with its values' types. This takes a pass, since any row of JSON may bring a new key."""
    columns: dict[_Column, set[type]] = {}
    for row in table:
        for column, value in _by_column(row).items():
            is_filled = bool(value.strip() if isinstance(value, str) else cell_text(value))
            if is_filled or column[0]:
                columns.setdefault(column, set()).update([type(value)] if is_filled else [])
        if row.names[:1] == ("",):  # the index that pandas writes
            columns.pop(("", 0), None)
    key = table.columns.get("id")
    return {
        column: kinds
        for column, kinds in columns.items()
        if not _PANDAS_INDEX.fullmatch(column[0])
        and (key is None or plain_name(column[0]) != plain_name(key))
    }


def _shared(cells: dict[_Column, Any], others: dict[_Column, Any]) -> dict[_Column, Any]:
    return {column: value for column, value in cells.items() if others.get(column) == value}


def _by_column(row: Row) -> dict[_Column, Any]:
    cells: dict[_Column, Any] = {}
    repeats: dict[str, int] = {}
    for at in range(max(len(row.names), len(row.cells))):
        name = row.names[at] if at < len(row.names) else ""
        repeats[name] = repeats.get(name, -1) + 1
        cells[name, repeats[name]] = row.cells[at] if at < len(row.cells) else None
    return cells
