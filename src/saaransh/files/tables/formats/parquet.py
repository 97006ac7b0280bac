"""Parquet, a few rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from saaransh.errors import InputError
from saaransh.files.tables.cells import cell_text, storable
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.records import Records, Sheet
from saaransh.files.tables.source import Source, open_file

_READ_ROWS, _GROUP_ROWS, _GROUP_CHARS = 128, 20_000, 8_000_000
_SPARK_NULL = "__HIVE_DEFAULT_PARTITION__"


def read(source: Source, roles: Roles) -> Records:
    try:
        line = 0
        for at, (file, shared) in enumerate(_files(source)):
            index = _range_index(file)
            names = (*file.schema_arrow.names, *index, *shared)
            if not at:
                source.rows = file.metadata.num_rows * max(1, len(source.parts))
                source.types = {field.name: field.type for field in file.schema_arrow}
                source.types |= dict.fromkeys(index, pa.int64())
                yield line, names, ()
            added = [*map(iter, index.values()), *map(repeat, shared.values())]
            for batch in file.iter_batches(_READ_ROWS, use_threads=False):
                for cells in zip(*map(_values, batch.columns), *added, strict=False):
                    line += 1
                    yield line, names, cells
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError, LookupError) as error:
        raise InputError(
            f"{source.name} is not a readable Parquet file: it is damaged, cut short or in "
            "another format. Copy or write it again."
        ) from error


def write(stream: IO[bytes], sheet: Sheet) -> None:
    ours = {
        "bool": pa.bool_(),
        "date": pa.date32(),
        "datetime": pa.timestamp("us"),
        "list": pa.list_(pa.string()),
        "offsets": pa.list_(pa.list_(pa.int64())),
    }
    kinds = [sheet.types.get(name, pa.string()) for name in sheet.names]
    kinds = [ours[kind] if isinstance(kind, str) else kind for kind in kinds]
    schema = pa.schema(zip(sheet.names, kinds, strict=True))
    with pq.ParquetWriter(stream, schema) as writer:
        for rows in _groups(sheet.rows):
            columns = list(map(_array, zip(*rows, strict=True), kinds, strict=True))
            writer.write_table(pa.Table.from_arrays(columns, schema=schema))


def _files(source: Source) -> Iterator[tuple[Any, dict[str, str | None]]]:
    """Each file, with the columns that Spark puts in the names of its folders: `lang=hi/`."""
    for part in source.parts or [""]:
        folders = Path(part).relative_to(source.path).parent.parts if part else ()
        pairs = (map(unquote, folder.split("=", 1)) for folder in folders if "=" in folder)
        with open_file(part, part) if part else source.open() as stream:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            yield file, {name: None if value == _SPARK_NULL else value for name, value in pairs}


def _range_index(file: Any) -> dict[str, range]:
    """pandas stores an index of evenly spaced numbers as no column, but as a note."""
    indexes = (file.schema_arrow.pandas_metadata or {}).get("index_columns", [])
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in indexes
        if isinstance(index, dict) and index["name"] not in (None, *file.schema_arrow.names)
    }
    # The note outlives a program that filters the rows, and then means nothing.
    return {name: ids for name, ids in ranges.items() if len(ids) == file.metadata.num_rows}


def _values(column: Any) -> Any:
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":
        try:
            column = column.cast(pa.timestamp("us", column.type.tz))
        except pa.ArrowInvalid:  # Python's datetime stops at microseconds, so these go as text
            column = column.cast(pa.string())
    return column.to_pylist()


def _array(values: Sequence[Any], kind: Any) -> Any:
    if kind == pa.string():
        values = [None if value is None else storable(cell_text(value)) for value in values]
    elif kind == pa.list_(pa.string()):
        values = [each and [text and storable(text) for text in each] for each in values]
    elif pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        # They may be dates, times of day on a date, text with nanoseconds, or blank cells.
        return pa.array([cell_text(value).strip() or None for value in values], pa.string()).cast(
            kind
        )
    return pa.array(values, _plain_type(kind)).cast(kind)


def _plain_type(kind: Any) -> Any:
    """A type that Arrow can make from Python's values, and then cast to `kind`."""
    if isinstance(kind, pa.BaseExtensionType):
        return kind if kind == pa.uuid() else _plain_type(kind.storage_type)
    if pa.types.is_dictionary(kind):
        return kind.value_type
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_plain_type(field.type)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.large_list(_plain_type(kind.value_type))
    return kind


def _groups(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if len(group) == _GROUP_ROWS or size > _GROUP_CHARS:
            yield group
            group, size = [], 0
    if group:
        yield group
