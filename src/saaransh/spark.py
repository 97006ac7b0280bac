"""Summaries for a Spark DataFrame, made by `summarize_many` in Spark's Python workers."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

import pyarrow as pa
lazy from pyspark.errors import PySparkException
lazy from pyspark.sql import DataFrame, SparkSession
lazy from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_type
lazy from pyspark.sql.types import DataType, StructField, StructType

from saaransh.api import summarize_many
from saaransh.errors import InputError, MissingExtraError, OptionError, require
from saaransh.files.tables.names import kept_names, plain_name
from saaransh.model.storage import model_for
from saaransh.options import Options, check
from saaransh.results import Summary
from saaransh.text.tokens import tokenizer_file

_SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32())])
_SUMMARY = pa.schema([("summary", pa.string())])
_WITH_DETAILS = pa.schema(
    [
        *_SUMMARY,
        ("lang", pa.string()),
        ("offsets", pa.list_(_SPAN)),
        ("truncated", pa.bool_()),
        ("error", pa.string()),
    ]
)
_TEXT_TYPES = ("string", "varchar", "char", "binary", "void")
_LOCAL_SETTINGS = {
    "spark.master": "local[*]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
}


def local_session() -> SparkSession:
    """The running Spark session, or else a new one on this machine's cores, closed to others."""
    sessions = require("pyspark.sql", "spark").SparkSession
    spark: SparkSession | None = sessions.getActiveSession()
    if spark is None:
        _require_java()
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        spark = sessions.builder.config(map=_LOCAL_SETTINGS).getOrCreate()
    return spark


def summarize(
    frame: DataFrame,
    text_column: str = "text",
    *,
    title_column: str | None = None,
    lang_column: str | None = None,
    details: bool = False,
    **options: Unpack[Options],
) -> DataFrame:
    """The frame with a `summary` column, which is null where a text is missing or unusable.

    Lazy, but options, columns and the model are checked at once. `details` adds the columns
    `lang`, `offsets`, `truncated` and `error`.
    """
    _check_frame(frame)
    options = check(options)
    if options.get("scope") == "corpus":
        raise OptionError(
            "scope='corpus' is not available on Spark, where a worker sees only part of the "
            "table. Leave it out, or use `saaransh batch --scope corpus`."
        )
    fields = frame.schema.fields
    task = _Task(
        text_at=_locate(fields, text_column, "text_column"),
        title_at=None if title_column is None else _locate(fields, title_column, "title_column"),
        lang_at=None if lang_column is None else _locate(fields, lang_column, "lang_column"),
        added=_WITH_DETAILS if details else _SUMMARY,
        options=options,
        files=_read_files(options),
    )
    # `mapInArrow` looks columns up by name, which fails on dots, backticks and repeated names.
    numbered = frame.toDF(*(f"_{at}" for at in range(len(fields))))
    for field in numbered.schema:
        # Arrow has no type for an empty `array()` unless its items may be null.
        if re.search(r"[<,:]void\b", field.dataType.simpleString()):
            column = numbered[field.name].cast(_nullable(field))
            numbered = numbered.withColumn(field.name, column)
    schema = StructType([*numbered.schema, *from_arrow_schema(task.added)])
    with _local_workers_in_this_python(frame.sparkSession):
        mapped = numbered.mapInArrow(task.run, schema)
    return mapped.toDF(*kept_names(frame.columns, task.added.names), *task.added.names)


@dataclass(frozen=True)
class _Task:
    """What is sent to the workers. A file goes as bytes, so its path and name never matter."""

    text_at: int
    title_at: int | None
    lang_at: int | None
    added: pa.Schema
    options: Options
    files: dict[str, bytes]  # by option

    def run(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        with self._worker_options() as options:
            for batch in batches:
                summaries = summarize_many(
                    _strings(batch, self.text_at),
                    titles=None if self.title_at is None else _strings(batch, self.title_at),
                    langs=None if self.lang_at is None else _strings(batch, self.lang_at),
                    **options,
                )
                added = pa.RecordBatch.from_pylist(list(map(self._cells, summaries)), self.added)
                yield pa.record_batch(
                    [*batch.columns, *added.columns], pa.schema([*batch.schema, *self.added])
                )

    def _cells(self, summary: Summary) -> dict[str, Any]:
        if summary.error or self.added.names == ["summary"]:
            return {"summary": summary.text or None, "error": summary.error}
        return {
            "summary": summary.text,
            "lang": summary.lang,
            "offsets": summary.spans,
            "truncated": summary.truncated,
        }

    @contextmanager
    def _worker_options(self) -> Iterator[Options]:
        if not self.files:
            yield self.options
            return
        with TemporaryDirectory() as folder:
            paths = {name: Path(folder, name) for name in self.files}
            for name, path in paths.items():
                path.write_bytes(self.files[name])
            yield check({**self.options, **paths})


def _strings(batch: pa.RecordBatch, at: int) -> Iterator[str | None]:
    """Spark's strings may hold broken UTF-8, which reads as U+FFFD here as it does in Spark."""
    for value in batch.column(at).cast(pa.large_binary()).to_pylist():
        yield None if value is None else value.decode("utf-8", "replace")


def _read_files(options: Options) -> dict[str, bytes]:
    files = {}
    if (path := options.get("model")) is not None:
        model_for(options)  # a bad file fails here, not in every task
        files["model"] = Path(path).read_bytes()
    if isinstance(tokenizer := options.get("tokenizer"), str):
        files["tokenizer"] = Path(tokenizer_file(tokenizer)).read_bytes()
    return files


def _check_frame(frame: object) -> None:
    sql = require("pyspark.sql", "spark")
    require("pandas", "spark")  # `mapInArrow` insists on it
    if not isinstance(frame, sql.DataFrame):
        _require_java()
        raise InputError(
            f"frame must be a Spark DataFrame, not {type(frame).__module__}.{type(frame).__name__}"
            ". For other tables and lists, use saaransh.summarize_many."
        )
    for field in frame.schema:
        try:
            to_arrow_type(
                _nullable(field),
                timezone="UTC",
                error_on_duplicated_field_names_in_struct=True,
            )
        except (PySparkException, ValueError) as error:
            raise InputError(
                f"Spark cannot pass the column {field.name!r} ({field.dataType.simpleString()}) "
                "to Python. Cast it to a string, or drop it."
            ) from error


def _nullable(field: StructField) -> DataType:
    return StructType([field]).toNullable()[0].dataType


def _require_java() -> None:
    """Looks where Spark's launcher does: in JAVA_HOME if that is set, or else on the PATH."""
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=os.path.join(home, "bin") if home else None):
        place = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise MissingExtraError(
            f"Spark needs Java, and there is none {place}. "
            "Install Java 17 or later, and set JAVA_HOME to its folder."
        )


def _locate(fields: Sequence[StructField], name: object, argument: str) -> int:
    """The position of a column of text. Letter case counts only where two names differ in it."""
    if not isinstance(name, str):
        raise OptionError(f"{argument} must be a column's name, not {type(name).__name__}.")
    names = [field.name for field in fields]
    found = [at for at, own in enumerate(names) if own == name] or [
        at for at, own in enumerate(names) if plain_name(own) == plain_name(name)
    ]
    if not found:
        raise InputError(
            f"The frame has no column named {name!r}; it has {', '.join(map(repr, names))}. "
            f"Name the right one with {argument}=."
        )
    if len(found) > 1:
        raise InputError(f"The frame has {len(found)} columns named {name!r}. Rename all but one.")
    kind = fields[found[0]].dataType
    if kind.typeName() not in _TEXT_TYPES:
        raise InputError(
            f"The column {names[found[0]]!r} holds {kind.simpleString()}, not text. "
            f"Cast it to a string, or name another with {argument}=."
        )
    return found[0]


@contextmanager
def _local_workers_in_this_python(spark: SparkSession) -> Iterator[None]:
    """Left alone, Spark starts the PATH's `python3`, which may well not have Saaransh."""
    context = getattr(spark, "_sc", None)  # a Spark Connect session has none
    is_unset = context and context.pythonExec == "python3" and "PYSPARK_PYTHON" not in os.environ
    if not (context and is_unset and context.master.startswith("local")):
        yield
        return
    context.pythonExec = sys.executable
    try:
        yield
    finally:
        context.pythonExec = "python3"
