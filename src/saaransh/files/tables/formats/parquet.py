"""Parquet, a few rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from saaransh.errors import InputError
from saaransh.files.tables.cells import cell_text, storable
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.records import Records, Sheet
from saaransh.files.tables.source import Source

_READ_ROWS, _GROUP_ROWS, _GROUP_CHARS = 128, 20_000, 8_000_000


def read(source: Source, roles: Roles) -> Records:
    with source.open() as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            names, line = tuple(file.schema_arrow.names), 0
            source.rows = file.metadata.num_rows
            source.types = dict(zip(names, file.schema_arrow.types, strict=True))
            yield line, names, ()
            for batch in file.iter_batches(_READ_ROWS, use_threads=False):
                for cells in zip(*map(_values, batch.columns), strict=True):
                    line += 1
                    yield line, names, cells
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(
                f"{source.name} is not a readable Parquet file: it is damaged, cut short or in "
                "another format. Copy or write it again."
            ) from error


def write(stream: IO[bytes], sheet: Sheet) -> None:
    kinds = [sheet.types.get(name, pa.string()) for name in sheet.names]
    ours = {"bool": pa.bool_(), "offsets": pa.list_(pa.list_(pa.int64()))}
    kinds = [ours[kind] if isinstance(kind, str) else kind for kind in kinds]
    schema = pa.schema(zip(sheet.names, kinds, strict=True))
    with pq.ParquetWriter(stream, schema) as writer:
        for rows in _groups(sheet.rows):
            columns = list(map(_array, zip(*rows, strict=True), kinds, strict=True))
            writer.write_table(pa.Table.from_arrays(columns, schema=schema))


def _values(column: Any) -> Any:
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":
        # Python's datetime stops at microseconds.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()


def _array(values: Sequence[Any], kind: Any) -> Any:
    if kind == pa.string():
        values = [None if value is None else storable(cell_text(value)) for value in values]
    return pa.array(values, kind)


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
