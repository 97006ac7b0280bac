"""A table's rows, brought together by the value of one column."""

import pickle
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from saaransh.errors import OutputError
from saaransh.files.tables import Row, Table
from saaransh.files.tables.cells import cell_text, storable, typed_key


class Groups:
    """Each group's key and rows, in order of first row. A row with a blank key stands alone.

    The rows wait on disk, in a database that has no name and so goes when the process does.
    """

    def __init__(self, table: Table) -> None:
        """`table` reads a group column. Nothing is there until `gather` has run to its end."""
        self.table, self._count = table, 0
        self._store = sqlite3.connect("")

    def gather(self) -> Iterator[Row]:
        """Store the rows, and pass them on."""
        with _explain_failure():
            self._store.execute("CREATE TABLE rows (key, row)")
            for number, row in enumerate(self.table):
                key = unicodedata.normalize("NFC", storable(group_name(row))) or number
                self._store.execute("INSERT INTO rows VALUES (?, ?)", (key, pickle.dumps(row)))
                yield row
            self._store.execute("CREATE INDEX by_key ON rows (key)")
            (self._count,) = self._store.execute("SELECT count(DISTINCT key) FROM rows").fetchone()

    def __iter__(self) -> Iterator[tuple[Any, Iterator[Row]]]:
        return self.groups_from(0)

    def groups_from(self, start: int) -> Iterator[tuple[Any, Iterator[Row]]]:
        with _explain_failure():
            keys = self._store.execute("SELECT key FROM rows GROUP BY key ORDER BY min(rowid)")
            for (key,) in islice(keys, start, None):
                name = typed_key(next(self._rows(key)).others.get("group"))
                yield name.strip() if isinstance(name, str) else name, self._rows(key)

    def share_read(self, groups: int) -> float:
        return groups / max(1, self._count)

    def close(self) -> None:
        self._store.close()

    def _rows(self, key: object) -> Iterator[Row]:
        found = self._store.execute("SELECT row FROM rows WHERE key = ? ORDER BY rowid", (key,))
        return (pickle.loads(row) for (row,) in found)


def group_name(row: Row) -> str:
    return cell_text(row.others.get("group")).strip()


@contextmanager
def _explain_failure() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OutputError(
            f"Cannot gather the groups in the temporary folder: {error}. "
            "Make room there for the table, or set TMPDIR to a folder that has it."
        ) from error
