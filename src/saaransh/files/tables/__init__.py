"""Any table, as a stream of rows whose columns are found by their roles."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse, islice
from typing import Any, NamedTuple, Self

from saaransh.errors import InputError, OptionError
from saaransh.files.tables.cells import cell_text, typed_key
from saaransh.files.tables.columns import Roles, column_position, other_column
from saaransh.files.tables.formats import FORMATS, UNREAD_WORKBOOKS, sniff_suffix, unread_workbook
from saaransh.files.tables.names import LOOSE, USUAL_NAMES, plain_name, stand_in
from saaransh.files.tables.records import Records, is_blank
from saaransh.files.tables.source import Source, StrPath, table_suffix
from saaransh.text.gibberish import GARBLED, LOST, gibberish_cause
from saaransh.text.languages import language_number
lazy from saaransh.files.tables.stand_ins import unfit_columns

_PREVIEW_ROWS, _STAND_IN_ROWS = 20, 200
_ROLE_WORDS = {"text": "article", "lang": "language"}
_position = lru_cache(maxsize=256)(column_position)


class Row(NamedTuple):
    """One row. A role with no column, or an empty cell, gives an empty string."""

    line: int  # where it starts in a text file; its row number in XLSX and Parquet
    id: str  # as typed; with no id column, rows are numbered from 1
    text: str
    title: str = ""
    lang: str = ""
    summaries: tuple[str, ...] = ()  # those that are not blank; a cell may hold a list
    error: str | None = None  # why `text` was left empty, where the cell was not
    typed_id: Any = None  # `id`, but an int or None where the file has one
    names: tuple[str, ...] = ()  # every column, in step with `cells` (which may stop early)
    cells: Sequence[Any] = ()
    others: Mapping[str, Any] = {}  # the cells of `Table.also_reading`, by role

    @property
    def summary(self) -> str:
        return self.summaries[0] if self.summaries else ""


class Table:
    """A CSV, TSV, JSON, JSON Lines or Parquet file, a workbook, or `-` for standard input.

    Each iteration streams the rows afresh. The roles are id, text, title, summary and lang:
    those in `needs` must have a column, those in `wants` may, and the rest are not read.
    `columns` names a role's column where it has no usual name. `name` stands for the path, in
    messages and as the source of the extension. Raises `InputError`, when opened or when read.
    """

    def __init__(
        self,
        path: StrPath | Source,
        *,
        needs: Sequence[str] = ("text",),
        wants: Sequence[str] = tuple(USUAL_NAMES),
        columns: Mapping[str, str | None] | None = None,
        encoding: str | None = None,
        name: str | None = None,
    ) -> None:
        self.source = path if isinstance(path, Source) else Source(path, name, encoding)
        self.name = self.source.name
        named = {role: column for role, column in (columns or {}).items() if column is not None}
        self._roles = Roles(needs, wants, named)
        self._format = FORMATS[self._suffix()]
        self._locate = lru_cache(maxsize=256)(self._positions)
        #: The name of the column of each role that has one.
        self.columns = self._find_columns()
        self.other_columns: dict[str, str] = {}
        self._check_letters()

    def also_reading(self, **named: str | None) -> Self:
        """A copy that also reads a date, a url, a group or a query, into `Row.others`.

        Each is given its column's name, or None to take one with a usual name if there is one.
        """
        table = copy(self)
        found = {role: other_column(role, n, self._names, self.name) for role, n in named.items()}
        table.other_columns = self.other_columns | {r: n for r, n in found.items() if n is not None}
        return table

    def __iter__(self) -> Iterator[Row]:
        numbered = "id" not in self.columns
        # A column that was not made for us may hold anything, such as "Hinglish".
        guessed = "lang" not in self._roles.named and stand_in(self.columns.get("lang", ""))
        read_lang = _known_language if guessed else cell_text
        with closing(self._records()) as records:
            next(records)
            # Only where rows are known by their place is a blank one a row.
            rows = records if numbered else filterfalse(is_blank, records)
            for number, (line, names, cells) in enumerate(rows, 1):
                width, positions = len(cells), self._locate(names)
                key, text, title, summary, lang = [
                    cells[at] if 0 <= at < width else None for at in positions
                ]
                key = str(number) if numbered else key
                row_id = cell_text(key)
                text, error = _article(text)
                others = {r: _position(n, names) for r, n in self.other_columns.items()}
                if 0 < width < len(names) and self._may_have_shifted(cells, positions, others):
                    text, error = "", self._short_row(line, width, len(names))
                yield Row(
                    line,
                    row_id,
                    text,
                    cell_text(title),
                    read_lang(lang),
                    () if summary is None else _summaries(summary),
                    error,
                    typed_key(key),
                    names,
                    cells,
                    {role: cells[at] for role, at in others.items() if 0 <= at < width},
                )

    def rows_from(self, start: int) -> Iterator[Row]:
        return islice(self, start, None)

    def share_read(self, rows: int) -> float:
        """Roughly how far, from 0 to 1, the latest iteration has come after `rows` rows."""
        return self.source.share_read(rows)

    def fingerprint(self) -> object:
        """Plain values that change when the rows would."""
        return self.source.checksum(), self.source.encoding, self.columns | self.other_columns

    def describe(self) -> str:
        """One line on which columns are read as what."""
        read = self.columns | self.other_columns
        roles = [f"{name!r} as the {_ROLE_WORDS.get(role, role)}" for role, name in read.items()]
        line = f"Read {', '.join(roles)}."
        if "id" not in self.columns:
            line += " With no id column, rows are numbered from 1; name one with --id-column."
        if self.source.unread_sheets:
            line += f" Sheets not read: {', '.join(map(repr, self.source.unread_sheets))}."
        return line

    def _records(self) -> Records:
        return self._format.read(self.source, self._roles)

    def _suffix(self) -> str:
        suffix = ".parquet" if self.source.parts else table_suffix(self.name)
        if suffix in FORMATS:
            return suffix
        if suffix in UNREAD_WORKBOOKS:
            raise unread_workbook(self.name)
        if suffix in (".docx", ".pdf", ".html", ".htm", ".md", ".zip"):
            raise InputError(
                f"{self.name} is not a table that can be read. Give CSV, TSV, JSON, JSON Lines, "
                "XLSX or Parquet; for one document, use 'saaransh summarize'."
            )
        return sniff_suffix(self.source, self._roles) or ".csv"

    def _positions(self, names: tuple[str, ...]) -> list[int]:
        found = self._roles.locate(names, self.name)
        return [found.get(role, -1) for role in USUAL_NAMES]

    def _find_columns(self) -> dict[str, str]:
        with closing(self._records()) as records:
            _, names, _ = next(records)
            if not names:  # JSON has no header, and a row may leave a key out
                names = _distinct(n for _, keys, _ in islice(records, 1000) for n in keys)
        if not names:
            raise InputError(f"{self.name} is empty. Give a table with a header and rows.")
        self._names = names
        if self._rests_on_stand_ins(names):
            with closing(self._records()) as records:
                unfit = unfit_columns(islice(records, _STAND_IN_ROWS))
            self._roles = replace(self._roles, unfit=unfit)
        self._roles.check_present(names, self.name)
        return {role: names[at] for role, at in self._roles.locate(names, self.name).items()}

    def _rests_on_stand_ins(self, names: Sequence[str]) -> bool:
        found = list(filter(None, map(stand_in, names)))
        return ("id", LOOSE) in found or any(role == "text" for role, _ in found)

    def _may_have_shifted(
        self, cells: Sequence[Any], positions: list[int], others: dict[str, int]
    ) -> bool:
        """Some programs leave out a row's last cells if they are empty. Or was a middle one lost?

        The article shows that it and the cells before it are in place by being the longest cell.
        """
        at = dict(zip(USUAL_NAMES, positions, strict=True))
        if len(cells) == 1 and at["id"] == 0 and len(cells[0].split()) == 1:
            return False  # nothing but an id
        main = at["text"] if at["text"] >= 0 else at["summary"]
        if not 0 <= main < len(cells) or max(at[r] for r in ("id", *self._roles.needs)) > main:
            return True
        if any(main < position < len(cells) for position in (*positions, *others.values())):
            return True
        return len(cells[main].split()) < 2 or len(cells[main]) < max(map(len, cells))

    def _short_row(self, line: int, cells: int, columns: int) -> str:
        cause = (
            f"The row has {cells} of the header's {columns} cells, so they may have shifted. "
            "Add a separator for each empty cell."
        )
        if "summary" in self._roles.needs:  # a score would count the wrong cell
            raise InputError(f"{self.name}, line {line}: {cause}")
        return cause

    def _check_letters(self) -> None:
        """A file that was saved in the wrong encoding is refused whole, not row by row."""
        causes = [
            row.error or (None if row.text else gibberish_cause(row.summary))
            for row in islice(self, _PREVIEW_ROWS)
            if row.text or row.summaries or row.error
        ]
        for cause in (LOST, GARBLED):
            if 2 * causes.count(cause) > len(causes):
                raise InputError(f"{self.name} cannot be used. {cause}")


def _known_language(cell: Any) -> str:
    try:
        language_number(cell_text(cell))
    except OptionError:
        return ""
    return cell_text(cell)


def _summaries(cell: Any) -> tuple[str, ...]:
    if isinstance(cell, str) and cell.startswith('["'):  # a list, in a format without lists
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    texts = map(cell_text, cell if isinstance(cell, list) else [cell])
    return tuple(text for text in texts if text.strip())


def _article(cell: Any) -> tuple[str, str | None]:
    if isinstance(cell, list) and all(isinstance(paragraph, str) for paragraph in cell):
        cell = "\n\n".join(cell)
    elif isinstance(cell, list | dict):
        return "", "The article is a nested object, not text. Give it as a string."
    text = cell_text(cell)
    return ("", cause) if (cause := gibberish_cause(text)) else (text, None)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({plain_name(name): name for name in dict.fromkeys(names)}.values())
