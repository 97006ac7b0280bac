"""What a worker does with an uploaded table."""

import base64
import os
import shutil
import tempfile
from pathlib import Path, PurePath
from typing import NamedTuple

from saaransh.files.batch import summarize_table
from saaransh.files.tables import Table
from saaransh.files.tables.formats import written_as
from saaransh.files.tables.source import Source, packing_of, table_suffix
from saaransh.options import Options
from saaransh.pipeline.workers import Send
from saaransh.web.work import to_json


class Upload(NamedTuple):
    data: bytes
    name: str  # for messages and the format; never a path
    columns: dict[str, str | None]
    options: Options


def summarize_upload(upload: Upload, folder: str, send: Send) -> None:
    """Send lines of progress, then the result. It makes `folder`, and writes only there."""
    suffix = written_as(table_suffix(upload.name))
    source, output = Source("-", upload.name, data=upload.data), Path(folder, f"summaries{suffix}")
    os.mkdir(folder, 0o700)
    tempfile.tempdir = folder  # for the scratch files of the formats' libraries
    try:
        table = Table(source, wants=tuple(upload.columns), columns=upload.columns)
        reading = {"columns": table.columns, "reading": table.describe()}
        report = summarize_table(
            table,
            output,
            progress=lambda rows, share: send(to_json({"rows": rows, "share": share} | reading)),
            **upload.options,
        )
        data = output.read_bytes()
    finally:
        tempfile.tempdir = None
        shutil.rmtree(folder, ignore_errors=True)
    stem = PurePath(PurePath(upload.name).stem if packing_of(upload.name) else upload.name).stem
    result = {
        "rows": report.rows,
        "empty": report.empty + report.failed,
        "name": f"{stem}-{output.name}",
        "file": base64.b64encode(data).decode(),
    }
    send(to_json(result))
