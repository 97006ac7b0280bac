"""Tables, folders and documents, as the articles that `digest` takes."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from saaransh.errors import InputError, MissingExtraError
from saaransh.files.digest.wording import counted
from saaransh.files.documents import read_document
from saaransh.files.folder import Folder, is_document, is_parquet_folder
from saaransh.files.tables import Table
from saaransh.files.tables.cells import Unreadable
from saaransh.files.tables.names import USUAL_NAMES
from saaransh.files.tables.source import StrPath
from saaransh.pipeline.digest.articles import Unusable, within_limits

Fields = dict[str, Any]


def table_articles(
    table: Table | Folder, date_column: str | None = None, url_column: str | None = None
) -> Iterator[Fields]:
    """Each row, with its date and URL if a column is named or has a usual name."""
    if isinstance(table, Table):
        table = table.also_reading(date=date_column, url=url_column)
    for row in table:
        text = Unusable(row.error) if row.error else row.text
        own = {"id": row.id or f"line {row.line}", "text": text, "title": row.title}
        others = {r: c.cause if isinstance(c, Unreadable) else c for r, c in row.others.items()}
        yield own | {"lang": row.lang} | others


class InputFiles:
    """Several tables, folders and documents. `tell` is given lines on how they are read."""

    def __init__(
        self,
        paths: Sequence[str],
        columns: Mapping[str, str | None],
        encoding: str | None,
        jobs: int,
        tell: Callable[[str], object],
    ) -> None:
        self._columns, self._encoding, self._jobs, self._tell = columns, encoding, jobs, tell
        self.files: list[StrPath | os.stat_result | None] = []
        self._rows = {path: self._open(path) for path in dict.fromkeys(paths)}

    def articles(self) -> list[Fields]:
        """If two inputs share an id, as numbered rows do, every id gets its input's name first."""
        rows = (row | {"input": name} for name, own in self._rows.items() for row in own)
        found = list(within_limits(rows))
        if len({(row["input"], row["id"]) for row in found}) > len({row["id"] for row in found}):
            for row in found:
                row["id"] = ":".join(dict.fromkeys((row["input"], row["id"])))
        return found

    def _open(self, path: str) -> Iterator[Fields]:
        if os.path.isdir(path) and not is_parquet_folder(path):
            folder = Folder(path, encoding=self._encoding, jobs=self._jobs, tell=self._tell)
            self.files += folder.paths
            if folder.other_files:
                self._tell(
                    f"{path}: left out {counted(folder.other_files, 'file')} of other formats. "
                    "Give a table as an INPUT of its own."
                )
            return table_articles(folder)
        if is_document(path) and not self._is_text_table(path):
            self.files.append(path)
            return self._document(path)
        table = self._table(path)
        self.files += table.source.status, *table.source.parts
        date, url = self._columns.get("date"), self._columns.get("url")
        self._tell(f"{table.name}: {table.also_reading(date=date, url=url).describe()}")
        return table_articles(table, date, url)

    def _table(self, path: str) -> Table:
        own = {role: name for role, name in self._columns.items() if role in USUAL_NAMES}
        return Table(path, wants=tuple(own), columns=own, encoding=self._encoding)

    def _is_text_table(self, path: str) -> bool:
        """Excel saves its "Unicode text" as .txt."""
        try:
            return path.lower().endswith(".txt") and len(self._table(path).columns) > 1
        except InputError:
            return False

    def _document(self, path: str) -> Iterator[Fields]:
        """One that is there but cannot be read is an article with no usable text."""
        try:
            document = read_document(path, self._encoding)
        except (InputError, MissingExtraError) as error:
            if not os.path.isfile(path):
                raise
            yield {"id": path, "text": Unusable(str(error))}
        else:
            for note in document.notes:
                self._tell(note)
            yield {"id": path, "text": document.text, "title": document.title}
