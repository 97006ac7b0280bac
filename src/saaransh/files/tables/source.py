"""A table's file, which can be opened any number of times."""

import gzip
import os
import shutil
import stat
import sys
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from saaransh.errors import InputError

StrPath = str | os.PathLike[str]


class Source:
    """A file, perhaps gzipped. Standard input and pipes are first copied to a temporary file."""

    def __init__(self, path: StrPath, name: str | None = None, encoding: str | None = None) -> None:
        self.path = os.fspath(path)
        self.name = name or ("Standard input" if self.path == "-" else self.path)
        self.encoding = encoding
        self.rows: int | None = None  # set by the formats that state it
        self.types: dict[str, object] = {}  # likewise, by column name
        self._file: IO[bytes] | None = None
        if self.path == "-":
            self._keep_copy(sys.stdin.buffer)
            return
        with open_file(self.path, self.name) as file:
            self.status = os.fstat(file.fileno())
            if not stat.S_ISREG(self.status.st_mode):
                self._keep_copy(file)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, unpacked."""
        with open_file(self.path, self.name) as file:
            self._file = file
            is_packed = file.read(2) == b"\x1f\x8b"
            file.seek(0)
            try:
                yield cast("IO[bytes]", gzip.GzipFile(fileobj=file)) if is_packed else file
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise InputError(
                    f"{self.name} is damaged or cut short. Copy or download it again."
                ) from error

    def share_read(self, rows: int) -> float:
        """Roughly how far, from 0 to 1, the latest reading has come after giving `rows` rows."""
        if self.rows:
            return min(1.0, rows / self.rows)
        if self._file is None or self._file.closed:
            return 1.0
        return self._file.tell() / max(1, os.fstat(self._file.fileno()).st_size)

    def _keep_copy(self, stream: IO[bytes]) -> None:
        if stream.isatty():
            raise InputError("No table was given. Name a file, or pipe one to standard input.")
        self.status = os.fstat(stream.fileno())
        handle, self.path = tempfile.mkstemp(prefix="saaransh-")
        weakref.finalize(self, os.unlink, self.path)
        with open(handle, "wb") as copy:
            shutil.copyfileobj(stream, copy)


def table_suffix(name: str) -> str:
    """`.csv` for `a.csv` and for `A.CSV.GZ`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]


def open_file(path: StrPath, name: str) -> IO[bytes]:
    try:
        return open(path, "rb", buffering=1 << 18)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def checksum(path: StrPath) -> tuple[int, int]:
    """A file's size and CRC: enough to notice an edit, at the speed of the disk."""
    crc = 0
    with open_file(path, os.fspath(path)) as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
        return file.tell(), crc
