"""Writes a table, which gets its name only when it is complete."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import IO, Any

from saaransh.errors import OutputError
from saaransh.files.tables.formats import FORMATS, written_as
from saaransh.files.tables.records import Sheet
from saaransh.files.tables.source import StrPath, packing_of, table_suffix

_UNFINISHED = ".writing"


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
    sheet = Sheet(names, rows, suffix, guard_formulas, types or {})
    packing = packing_of(path)
    with replacing(path) as file, packing.write(file) if packing else nullcontext(file) as stream:
        FORMATS[suffix].write(stream, sheet)


def holds_lists(path: str) -> bool:
    return output_suffix(path) in (".json", ".jsonl", ".ndjson", ".parquet")


def output_suffix(path: str) -> str:
    suffix = table_suffix(path)
    if suffix not in FORMATS and is_stream(path):
        return ".csv"
    is_packed_twice = suffix in (".xlsx", ".parquet") and packing_of(path)
    if os.path.isdir(path) or written_as(suffix) != suffix or is_packed_twice:
        raise OutputError(
            f"Cannot write a table to {path}. Name a file that ends in .csv, .tsv, .json or .jsonl "
            "(each perhaps with .gz), .xlsx or .parquet."
        )
    return suffix


def check_destination(
    output: str, inputs: Iterable[StrPath | os.stat_result | None], beside: Iterable[str] = ()
) -> None:
    """Fail before the work, not after it. `beside` are other files that will be written."""
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise OutputError(f"Cannot write {output}: its folder does not exist. Create it first.")
    read = [
        each if isinstance(each, os.stat_result) else os.stat(each)
        for each in inputs
        if isinstance(each, os.stat_result) or (each and os.path.exists(each))
    ]
    for path in filter(os.path.exists, (output, os.path.realpath(output) + _UNFINISHED, *beside)):
        written = os.stat(path)
        if any(os.path.samestat(written, status) for status in read):
            raise OutputError(
                f"{path} is also an input. Write to another file, so as not to overwrite the input."
            )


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
                with open(final + _UNFINISHED, "wb") as stream:
                    if os.path.exists(final):
                        shutil.copymode(final, stream.name)
                    yield stream
                    stream.flush()
                    os.fsync(stream.fileno())
                os.replace(final + _UNFINISHED, final)
        finally:
            with suppress(OSError):
                os.unlink(final + _UNFINISHED)


def is_refusal(error: BaseException) -> bool:
    """Whether we declined to write, as against a disk that failed and may yet recover."""
    return isinstance(error, OutputError) and not isinstance(error.__cause__, OSError)


@contextmanager
def explain_failure(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check that its folder exists, has room and may be written to."
        ) from error
