"""The finished rows of a batch, kept on disk so that it can be resumed.

The first line says what the batch is of. Each further line is a JSON list of rows' results, so a
line that was cut short is easy to see and to drop. A resumed run writes the output from its
first row again, which is why it gives the same bytes in every format.
"""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO, Any, NamedTuple

from saaransh.errors import OutputError
from saaransh.files.output import explain_failure
from saaransh.version import __version__

PARTIAL = ".partial"
_SAVE_ENTRIES, _SAVE_SECONDS = 256, 1.0
_BINARY = getattr(os, "O_BINARY", 0)
_VERSION = "version of Saaransh"


class Entry(NamedTuple):
    line: int
    fault: str | None  # why its article could not be used
    query_matched: bool | None
    result: Sequence[Any]  # its id, its summary, and perhaps the details


class Journal:
    def __init__(self, file: IO[bytes], path: str) -> None:
        self._file, self.path = file, path
        self.count = 0
        self.earlier_version: str | None = None

    def start(self, identity: Mapping[str, object]) -> None:
        with explain_failure(self.path):
            self._file.seek(0)
            self._file.truncate()
        self._write({**identity, _VERSION: __version__})

    def resume(self, identity: Mapping[str, object]) -> None:
        """Go on after the last whole line, or start if there is none."""
        lines = self._lines()
        earlier = next(lines, None)
        if not isinstance(earlier, dict):
            self.start(identity)
            return
        now = json.loads(json.dumps(identity))
        if changed := [part for part in now if earlier.get(part) != now[part]]:
            raise OutputError(
                f"Cannot resume: the {' and '.join(changed)} changed since {self.path} was "
                "started. Run as before, or leave out --resume to start again."
            )
        if earlier.get(_VERSION) != __version__:
            self.earlier_version = earlier.get(_VERSION)
        end = self._file.tell()
        for entries in lines:
            self.count, end = self.count + len(entries), self._file.tell()
        self._file.seek(end)
        self._file.truncate()

    def record(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Give the entries that were saved before, then these, saving them on the way."""
        for saved in islice(self._lines(), 1, None):
            yield from map(_saved_entry, saved)
        self._file.seek(0, os.SEEK_END)
        unsaved: list[Entry] = []
        due = time.monotonic() + _SAVE_SECONDS
        for entry in entries:
            unsaved.append(entry)
            if len(unsaved) == _SAVE_ENTRIES or time.monotonic() > due:
                self._save(unsaved)
                unsaved, due = [], time.monotonic() + _SAVE_SECONDS
            yield entry
        self._save(unsaved)

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()  # Windows removes no open file
        os.unlink(self.path)

    def _save(self, entries: list[Entry]) -> None:
        self._write(entries)
        self.count += len(entries)

    def _write(self, value: object) -> None:
        line = json.dumps(value, ensure_ascii=False).encode("utf-8", "surrogatepass")
        with explain_failure(self.path):
            self._file.write(line + b"\n")
            self._file.flush()

    def _lines(self) -> Iterator[Any]:
        self._file.seek(0)
        with suppress(ValueError):
            for line in self._file:
                if not line.endswith(b"\n"):
                    return
                yield json.loads(line)


def _saved_entry(fields: list[Any]) -> Entry:
    entry = Entry(*fields)
    # 0.1.0 saved this as the fault of a row with no article.
    return entry._replace(fault=None) if "has no words. Give" in (entry.fault or "") else entry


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
    if sys.platform != "win32":
        import fcntl

        try:
            # Unlike flock, this lock is not handed down to workers.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError, PermissionError:
            raise OutputError(
                f"Another batch is writing {output}. Wait for it, or choose another output."
            ) from None
        except OSError:
            pass  # some network disks have no locks
