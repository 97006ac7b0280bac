"""What a worker does with an uploaded table."""

import base64
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from saaransh import api
from saaransh.errors import InputError
from saaransh.files.batch import Report, summarize_table
from saaransh.files.tables import Table
from saaransh.files.tables.cells import Unreadable, cell_text
from saaransh.files.tables.formats import written_as
from saaransh.files.tables.names import USUAL_NAMES
from saaransh.files.tables.source import Source, packing_of, table_suffix
from saaransh.options import Options
from saaransh.pipeline.workers import Send
from saaransh.web.work import Upload, to_json
lazy from saaransh.files.digest import render
lazy from saaransh.files.digest.articles import table_articles
lazy from saaransh.files.digest.wording import overview

_SHOWN_ROWS, _SHOWN_CHARS = 5, 200


class SentTable(NamedTuple):
    file: Upload
    columns: dict[str, str | None]  # each role to be read, with its column if one was named

    @property
    def stem(self) -> str:
        name = self.file.name
        return PurePath(PurePath(name).stem if packing_of(name) else name).stem

    def open(self) -> Table:
        source = Source("-", self.file.name, data=self.file.data)
        usual = {role: name for role, name in self.columns.items() if role in USUAL_NAMES}
        others = {role: name for role, name in self.columns.items() if role not in usual}
        needs = ("text",) if "text" in usual else ()
        return Table(source, needs=needs, wants=tuple(usual), columns=usual).also_reading(**others)


class Output(NamedTuple):
    folder: str  # made here, and the only place that is written to
    format: str | None
    keep_columns: bool
    details: bool


def preview(sent: SentTable) -> bytes:
    try:
        table, problem = sent.open(), {}
    except InputError as error:
        table, problem = _partly_understood(sent), {"problem": str(error)}
    rows = list(islice(table, _SHOWN_ROWS))
    # A row of JSON may leave keys out.
    names = list(dict.fromkeys([*(n for row in rows for n in row.names), *table.columns.values()]))
    cells = [dict(reversed(list(zip(row.names, row.cells, strict=False)))) for row in rows]
    shown = [[_shown(row.get(name)) for name in names] for row in cells]
    return to_json(
        {"names": names, "rows": shown, "columns": table.columns | table.other_columns} | problem
    )


def _partly_understood(sent: SentTable) -> Table:
    """With each role whose column is in no doubt. Raises if it cannot be read at all."""
    understood, table = sent._replace(columns={}), None
    for role in sorted(sent.columns, key=lambda role: role != "text"):
        more = understood._replace(columns=understood.columns | {role: sent.columns[role]})
        with suppress(InputError):
            table, understood = more.open(), more
    return table or understood.open()


def _shown(cell: object) -> str:
    text = "" if isinstance(cell, Unreadable) else cell_text(cell)
    return text if len(text) <= _SHOWN_CHARS else text[:_SHOWN_CHARS] + "…"


def digest(sent: SentTable, settings: dict[str, Any]) -> bytes:
    rows = table_articles(sent.open(), sent.columns.get("date"), sent.columns.get("url"))
    unread = {"date", "url"} - sent.columns.keys()
    made = api.digest(
        ({k: v for k, v in row.items() if k not in unread} for row in rows), **settings
    )
    told = {"overview": "; ".join(overview(made)), "name": f"{sent.stem}-digest"}
    files = {"html": render(made, "html"), "markdown": render(made, "markdown")}
    return to_json({"digest": made.to_dict()} | told | files)


def summarize_rows(sent: SentTable, output: Output, options: Options, send: Send) -> bytes:
    suffix = f".{output.format}" if output.format else written_as(table_suffix(sent.file.name))
    path = Path(output.folder, f"summaries{suffix}")
    name = f"{sent.stem}-{path.name}"
    with _working_in(output.folder):
        table = sent.open()
        reading = {"columns": table.columns, "reading": table.describe()}
        report = summarize_table(
            table,
            path,
            keep_columns=output.keep_columns,
            details=output.details,
            progress=lambda rows, share: send(to_json({"rows": rows, "share": share} | reading)),
            **options,
        )
        data = path.read_bytes()
    result = {
        "rows": report.rows,
        "empty": report.empty + report.failed,
        "failures": _failures(report),
        "unmatched": report.unmatched,
        "first": _first_summaries(Upload(data, name)) if report.rows else [],
        "name": name,
        "file": base64.b64encode(data).decode(),
    }
    return to_json(result)


@contextmanager
def _working_in(folder: str) -> Iterator[None]:
    shutil.rmtree(folder, ignore_errors=True)  # what a try in the passing lane left
    os.mkdir(folder, 0o700)
    tempfile.tempdir = folder  # for the scratch files of the formats' libraries
    try:
        yield
    finally:
        tempfile.tempdir = None
        shutil.rmtree(folder, ignore_errors=True)


def _failures(report: Report) -> list[dict[str, Any]]:
    """The first few of each kind."""
    empty = [(line, key, "The row has no article.") for line, key in report.first_empty]
    rows = sorted([*empty, *report.first_failed])
    return [{"line": line, "id": key, "cause": cause} for line, key, cause in rows]


def _first_summaries(written: Upload) -> list[dict[str, str]]:
    table = SentTable(written, {"id": "id", "summary": "summary"}).open()
    return [{"id": row.id, "summary": row.summary} for row in islice(table, _SHOWN_ROWS)]
