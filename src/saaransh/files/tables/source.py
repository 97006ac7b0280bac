"""A table's file, which can be opened any number of times."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import stat
import sys
import tempfile
import weakref
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from saaransh.errors import InputError

StrPath = str | os.PathLike[str]
_BUFFER_BYTES = 1 << 18


class Packing(NamedTuple):
    signature: bytes  # a pattern for its first bytes
    read: Callable[[IO[bytes]], Any]
    write: Callable[[IO[bytes]], Any]


PACKINGS = {
    ".gz": Packing(rb"\x1f\x8b", gzip.open, lambda file: gzip.GzipFile("", "wb", 4, file, mtime=0)),
    ".bz2": Packing(rb"BZh\d1AY&SY", bz2.open, partial(bz2.open, mode="wb")),
    ".xz": Packing(rb"\xfd7zXZ", lzma.open, partial(lzma.open, mode="wb")),
    ".zst": Packing(rb"\x28\xb5\x2f\xfd", zstd.open, partial(zstd.open, mode="wb")),
}


class Source:
    """A file, perhaps compressed, or a folder of Parquet files.

    Standard input and pipes are first copied to a temporary file. It has no name, so it goes
    when the process does, however that ends.
    """

    def __init__(
        self,
        path: StrPath,
        name: str | None = None,
        encoding: str | None = None,
        data: bytes | None = None,  # in place of standard input's
    ) -> None:
        self.path = os.fspath(path)
        self.name = name or ("Standard input" if self.path == "-" else self.path)
        self.encoding = encoding
        self.parts = parquet_parts(self.path)
        self.rows: int | None = None  # set by the formats that state it
        self.types: dict[str, object] = {}  # likewise, by column name
        self.unread_sheets: list[str] = []
        self.survey: Any = None  # what its format found out in an earlier reading
        self.status: os.stat_result | None = None
        self._file: IO[bytes] | None = None
        self._copy: IO[bytes] | None = None
        if data is not None:
            self._copy, self._size = io.BytesIO(data), len(data)
        elif self.path == "-":
            self._keep_copy(sys.stdin.buffer)
        elif self.parts:
            self.status = os.stat(self.path)
        else:
            with open_file(self.path, self.name) as file:
                self.status = os.fstat(file.fileno())
                self._size = self.status.st_size
                if not stat.S_ISREG(self.status.st_mode):
                    self._keep_copy(file)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, unpacked."""
        with self._open_packed() as file:
            self._file, start = file, file.read(16)
            file.seek(0)
            packing = next((p for p in PACKINGS.values() if re.match(p.signature, start)), None)
            try:
                yield packing.read(file) if packing else file
            except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
                raise InputError(
                    f"{self.name} is damaged or cut short. Copy or download it again."
                ) from error

    def checksum(self) -> object:
        if self.parts:
            return [(os.path.relpath(part, self.path), checksum(part)) for part in self.parts]
        with self._open_packed() as file:
            return _checksum(file)

    def share_read(self, rows: int) -> float:
        """Roughly how far, from 0 to 1, the latest reading has come after giving `rows` rows."""
        if self.rows:
            return min(1.0, rows / self.rows)
        if self._file is None or self._file.closed:
            return 1.0
        return self._file.tell() / max(1, self._size)

    def _open_packed(self) -> IO[bytes]:
        if self._copy is None:
            return open_file(self.path, self.name)
        return io.BufferedReader(_OwnPosition(self._copy), _BUFFER_BYTES)

    def _keep_copy(self, stream: IO[bytes]) -> None:
        if stream.isatty():
            raise InputError("No table was given. Name a file, or pipe one to standard input.")
        self.status = os.fstat(stream.fileno())
        self._copy = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._copy.close)
        shutil.copyfileobj(stream, self._copy)
        self._size = self._copy.tell()


class _OwnPosition(io.RawIOBase):
    """One of several readers of an open file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(self._position)
        self._position = self._file.seek(offset, whence)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def parquet_parts(path: str) -> list[str]:
    """The Parquet files of a folder, without Spark's own `_temporary` and the like."""
    if path == "-" or not os.path.isdir(path):
        return []
    return [
        str(file)
        for file in sorted(Path(path).rglob("*.parquet"))
        if file.is_file() and not any(name[0] in "._" for name in file.relative_to(path).parts)
    ]


def packing_of(name: str) -> Packing | None:
    return PACKINGS.get(os.path.splitext(name.lower())[1])


def table_suffix(name: str) -> str:
    """`.csv` for `a.csv` and for `A.CSV.GZ`."""
    stem, suffix = os.path.splitext(name.lower())
    return os.path.splitext(stem)[1] if suffix in PACKINGS else suffix


def open_file(path: StrPath, name: str) -> IO[bytes]:
    try:
        return open(path, "rb", buffering=_BUFFER_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def checksum(path: StrPath) -> tuple[int, int]:
    """A file's size and CRC: enough to notice an edit, at the speed of the disk."""
    with open_file(path, os.fspath(path)) as file:
        return _checksum(file)


def _checksum(file: IO[bytes]) -> tuple[int, int]:
    crc = 0
    while block := file.read(1 << 20):
        crc = zlib.crc32(block, crc)
    return file.tell(), crc
