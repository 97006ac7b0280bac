"""Writes a table, which gets its name only when it is complete."""

import gzip
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from saaransh.errors import OutputError
from saaransh.files.formats import FORMATS, Sheet, load_format, table_suffix
from saaransh.files.source import StrPath

UNFINISHED = ".writing"


def write_table(
    path: StrPath,
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    guard_formulas: bool = True,
    types: Mapping[str, Any] | None = None,
) -> None:
    """Stream rows, each a value for each name, in the format of the path's extension.

    `-` is CSV on standard output. The same rows always give the same bytes.
    """
    path = os.fspath(path)
    suffix = output_suffix(path)
    sheet, write = (
        Sheet(names, rows, suffix, guard_formulas, types or {}),
        load_format(suffix).write,
    )
    with replacing(path) as stream:
        if path.lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
                write(packed, sheet)
        else:
            write(stream, sheet)


def output_suffix(path: str) -> str:
    suffix = table_suffix(path)
    if suffix not in FORMATS and is_stream(path):
        return ".csv"
    is_packed_twice = suffix in (".xlsx", ".parquet") and path.lower().endswith(".gz")
    if os.path.isdir(path) or suffix not in FORMATS or is_packed_twice:
        raise OutputError(
            f"Cannot write a table to {path}. Name a file that ends in .csv, .tsv, .json or .jsonl "
            "(each perhaps with .gz), .xlsx or .parquet."
        )
    return suffix


def is_stream(path: str) -> bool:
    """Standard output, a pipe or a device: written to, never replaced."""
    if path in ("-", "/dev/stdout"):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """A binary stream whose bytes replace `path` if the block ends well."""
    path = os.fspath(path)
    if path in ("-", "/dev/stdout"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_stream(path):
        with explain_failure(path), open(path, "wb") as stream:
            yield stream
    else:
        final = os.path.realpath(path)
        try:
            with explain_failure(path):
                with open(final + UNFINISHED, "wb") as stream:
                    if os.path.exists(final):
                        shutil.copymode(final, stream.name)
                    yield stream
                    stream.flush()
                    os.fsync(stream.fileno())
                os.replace(final + UNFINISHED, final)
        finally:
            with suppress(OSError):
                os.unlink(final + UNFINISHED)


@contextmanager
def explain_failure(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check that its folder exists, has room and may be written to."
        ) from error
