"""Pairs a file of summaries with a file of references. No row is left out unasked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from saaransh.errors import InputError
from saaransh.files.decoding import decode
from saaransh.files.tables import Table
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.formats import FORMATS, sniff_suffix
from saaransh.files.tables.source import Source, table_suffix

_NAMED_IN_ERRORS = 5


class Entries(NamedTuple):
    """The summaries of one file."""

    name: str
    ids: list[str]  # line or row numbers, where the file has no ids
    texts: list[tuple[str, ...]]  # those of each row that are not blank
    key: str  # what its ids are: "id", "row" or "line"


class Joined(NamedTuple):
    ids: list[str]
    candidates: list[str]
    references: list[tuple[str, ...]]
    skipped: int  # rows with a blank reference


def read_entries(
    path: str, id_column: str | None, summary_column: str | None, encoding: str | None
) -> Entries:
    """A table, or plain text with a summary a line."""
    source = Source(path, encoding=encoding)
    columns = {"id": id_column, "summary": summary_column}
    if summary_column is None and table_suffix(path) not in FORMATS.keys() - {".txt"}:
        header = Roles(("summary", "id"), (), {"id": id_column} if id_column else {})
        if not sniff_suffix(source, header):
            return _numbered_lines(source)
    table = Table(source, needs=("summary",), wants=("id",), columns=columns)
    rows = [(row.line, row.id.strip(), row.summaries) for row in table]
    blank = [str(line) for line, key, _ in rows if not key]
    _refuse(blank, f"{table.name} has no id on line {{}}. Give every row one.")
    ids, texts = [row[1] for row in rows], [row[2] for row in rows]
    repeated = [key for key, count in Counter(ids).items() if count > 1]
    _refuse(repeated, f"{table.name} repeats the id {{}}. Keep one row for each id.")
    return Entries(table.name, ids, texts, "id" if "id" in table.columns else "row")


def _numbered_lines(source: Source) -> Entries:
    with source.open() as stream:
        lines = re.split(r"\r\n|\r|\n", decode(stream.read(), source.name, source.encoding))
    if not lines[-1]:
        lines = lines[:-1]
    texts: list[tuple[str, ...]] = [(line,) if line.strip() else () for line in lines]
    return Entries(source.name, [str(at + 1) for at in range(len(lines))], texts, "line")


def join(ours: Entries, theirs: Entries, skip_blank: bool = False) -> Joined:
    """By id. If either file is plain text, or neither has ids, by order."""
    in_order = "line" in (ours.key, theirs.key) or ours.key == theirs.key == "row"
    rows = _by_order(ours, theirs) if in_order else _by_id(ours, theirs)
    if not rows:
        raise InputError(f"{ours.name} has no summaries. Give a file with at least one.")
    given = len(rows)
    if skip_blank:
        rows = [row for row in rows if row[2]]
        if not rows:
            raise InputError(f"{theirs.name} has only blank references. Give a labelled file.")
    _refuse(
        [key for key, _, references in rows if not references],
        f"{theirs.name} has no reference for {theirs.key} {{}}. "
        "Fill them in, or leave them out with --skip-blank-references.",
    )
    _refuse(
        [key for key, candidates, _ in rows if len(candidates) > 1],
        f"{ours.name} has several summaries for {theirs.key} {{}}. "
        "Only the second file, the references, may have lists.",
    )
    ids, candidates, references = zip(*rows, strict=True)
    summaries = ["".join(texts) for texts in candidates]
    return Joined(list(ids), summaries, list(references), given - len(rows))


_Rows = list[tuple[str, tuple[str, ...], tuple[str, ...]]]


def _by_id(ours: Entries, theirs: Entries) -> _Rows:
    numbered = [each.name for each in (ours, theirs) if each.key == "row"]
    way_out = (
        f"Add an id column to {numbered[0]}, whose rows were numbered from 1."
        if numbered
        else "Give both files the same ids."
    )
    lacks = [
        f"{lacking.name} lacks the id {_first_few(absent)}."
        for lacking, other in ((ours, theirs), (theirs, ours))
        if (absent := _without(other.ids, lacking.ids))
    ]
    if lacks:
        raise InputError(" ".join([*lacks, way_out]))
    candidate = dict(zip(ours.ids, ours.texts, strict=True))
    return [
        (key, candidate[key], texts) for key, texts in zip(theirs.ids, theirs.texts, strict=True)
    ]


def _by_order(ours: Entries, theirs: Entries) -> _Rows:
    shorter, longer = sorted((ours, theirs), key=lambda each: len(each.ids))
    count = len(shorter.ids)
    # Blank lines at the end of a file are not summaries.
    if any(longer.texts[count:]):
        raise InputError(
            f"{ours.name} has {_size(ours)} but {theirs.name} has {_size(theirs)}, so "
            f"{longer.key} {_first_few(longer.ids[count:])} of {longer.name} has no partner. "
            "Give both a summary a line, in the same order, or use tables with ids."
        )
    rows = zip(theirs.ids, ours.texts, theirs.texts, strict=False)
    return [row for row in rows if row[1] or row[2] or theirs.key != "line"]


def _size(entries: Entries) -> str:
    count = len(entries.ids)
    return f"{count:,} {'line' if entries.key == 'line' else 'row'}{'s' * (count != 1)}"


def _without(ids: Iterable[str], others: Iterable[str]) -> list[str]:
    known = set(others)
    return [key for key in ids if key not in known]


def _refuse(faulty: Sequence[str], message: str) -> None:
    """The last `{}` of the message stands for the first few of `faulty`."""
    if faulty:
        before, _, after = message.rpartition("{}")
        raise InputError(before + _first_few(faulty) + after)


def _first_few(ids: Sequence[str]) -> str:
    more = len(ids) - _NAMED_IN_ERRORS
    shown = ", ".join(key[:60] for key in ids[:_NAMED_IN_ERRORS])
    return shown + (f" and {more:,} more" if more > 0 else "")
