"""The finished rows of a batch, kept on disk so that it can be resumed.

A run starts with a line that says what it is of. Each further line is a JSON list: the number
of rows before it, then some rows' entries. So a line that is cut short or out of place is easy to
see and to drop. A run that differs from the last is added after it, so nothing finished is lost
until the output is complete. Format 1, of 0.1.0, had no numbers and no digests.
"""

import json
import os
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any, NamedTuple

lazy from filelock import lock_descriptor

from saaransh.errors import OutputError
from saaransh.files.output import explain_failure

PARTIAL = ".partial"
_SAVE_ENTRIES, _SAVE_SECONDS = 256, 1.0
_BINARY = getattr(os, "O_BINARY", 0)
_BROKEN_ROW = "stopped at a broken row"


class Entry(NamedTuple):
    line: int
    fault: str | None  # why its article could not be used
    query_matched: bool | None
    result: Sequence[Any]  # its id, its summary, and perhaps the details
    digest: int | None = None  # of its article; 0.1.0 saved none


@dataclass
class Run:
    identity: dict[str, Any]
    start: int  # where its entries are in the file
    rows: int = 0
    met_broken_row: bool = False

    def next_entries(self, line: object) -> list[Any] | None:
        """Those of a line that goes on from its rows."""
        number = [self.rows] if "format" in self.identity else []
        if not isinstance(line, list) or line[: len(number)] != number:
            return None
        entries = line[len(number) :]
        return entries if all(map(_is_entry, entries)) else None


class Journal:
    def __init__(self, file: IO[bytes], path: str) -> None:
        self._file, self.path = file, path
        self.runs: list[Run] = []
        whole = 0
        for value, end in self._lines(0):
            if isinstance(value, dict):
                self.runs.append(Run(value, end))
            elif self.runs and value == _BROKEN_ROW:
                self.runs[-1].met_broken_row = True
            elif self.runs and (entries := self.runs[-1].next_entries(value)) is not None:
                self.runs[-1].rows += len(entries)
            else:
                break
            whole = end
        with explain_failure(path):
            file.truncate(whole)

    def start(self, identity: dict[str, Any]) -> None:
        self._append(identity | {"format": 2})
        self.runs.append(Run(identity, self._file.tell()))

    def entries(self, run: Run) -> Iterator[Entry]:
        """Those that it has now."""
        lines = (value for value, _ in self._lines(run.start) if isinstance(value, list))
        entries = (Entry(*item) for line in lines for item in line if isinstance(item, list))
        return islice(entries, run.rows)

    def record(self, entries: Iterable[Entry]) -> Generator[Entry]:
        """Pass them on, and add them to the last run."""
        unsaved: list[Entry] = []
        due = time.monotonic() + _SAVE_SECONDS
        try:
            for entry in entries:
                unsaved.append(entry)
                if len(unsaved) == _SAVE_ENTRIES or time.monotonic() > due:
                    self._save(unsaved)
                    due = time.monotonic() + _SAVE_SECONDS
                yield entry
        finally:
            with suppress(OutputError):  # what stopped the run matters more
                self._save(unsaved)

    def note_broken_row(self) -> None:
        self._append(_BROKEN_ROW)

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()  # Windows removes no open file
        os.unlink(self.path)

    def _save(self, unsaved: list[Entry]) -> None:
        entries, unsaved[:] = unsaved[:], []
        if entries:
            self._append([self.runs[-1].rows, *entries])
            self.runs[-1].rows += len(entries)

    def _append(self, value: object) -> None:
        line = json.dumps(value, ensure_ascii=False).encode("utf-8", "surrogatepass")
        with explain_failure(self.path):
            self._file.seek(0, os.SEEK_END)
            self._file.write(line + b"\n")
            self._file.flush()

    def _lines(self, position: int) -> Iterator[tuple[Any, int]]:
        """Each whole line's value, and where it ends."""
        with suppress(ValueError, RecursionError):
            while True:
                self._file.seek(position)  # the file may have been written to since
                if not (line := self._file.readline()).endswith(b"\n"):
                    return
                position += len(line)
                yield json.loads(line), position


def _is_entry(fields: object) -> bool:
    match fields:
        case [int(), str() | None, bool() | None, [_, str(), *_], *digest]:
            return len(digest) < 2
    return False


@contextmanager
def open_journal(output: str) -> Iterator[Journal]:
    """Held by one process at a time, and left on disk unless discarded."""
    path = output + PARTIAL
    with explain_failure(output):
        file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | _BINARY, 0o600), "r+b")
    try:
        _lock(file, output)
        yield Journal(file, path)
    finally:
        with suppress(OSError):  # closing tries again to write to a full disk
            file.close()


def _lock(file: IO[bytes], output: str) -> None:
    with suppress(OSError):  # some network disks have no locks
        if not lock_descriptor(file.fileno(), blocking=False):
            raise OutputError(
                f"Another batch is writing {output}. Wait for it, or choose another output."
            )
