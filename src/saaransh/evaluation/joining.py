"""Pairs a file of summaries with a file of references. No row is left out unasked."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from saaransh.errors import InputError
from saaransh.files.decoding import decode
from saaransh.files.tables import Table
from saaransh.files.tables.cells import cell_text
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.formats import FORMATS, sniff_suffix
from saaransh.files.tables.source import Source, table_suffix
from saaransh.pipeline.inputs import is_missing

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


def read_entries(source: Source, id_column: str | None, summary_column: str | None) -> Entries:
    """A table, or plain text with a summary a line."""
    columns = {"id": id_column, "summary": summary_column}
    is_table = source.parts or table_suffix(source.path) in FORMATS.keys() - {".txt"}
    if summary_column is None and not is_table:
        header = Roles(("summary", "id"), (), {"id": id_column} if id_column else {})
        if not sniff_suffix(source, header):
            return _numbered_lines(source)
    table = Table(source, needs=("summary",), wants=("id",), columns=columns)
    rows = [(row.line, row.id.strip(), row.summaries) for row in table]
    blank = [str(line) for line, key, _ in rows if not key]
    _refuse(blank, f"{table.name} has no id on line {{}}. Give every row one.")
    ids, texts = [row[1] for row in rows], [row[2] for row in rows]
    _refuse_repeats(table.name, ids)
    return Entries(table.name, ids, texts, "id" if "id" in table.columns else "row")


def mapped_entries(name: str, summaries: Mapping[Any, str | None]) -> Entries:
    ids = [cell_text(key).strip() for key in summaries]
    _refuse_repeats(name, ids)
    texts = ["" if is_missing(text) else text for text in summaries.values()]
    unfit = [key for key, text in zip(ids, texts, strict=True) if not isinstance(text, str)]
    _refuse(unfit, f"{name} has no text for the id {{}}. Give each summary as a string.")
    return Entries(name, ids, [(str(text),) for text in texts], "id")


def _refuse_repeats(name: str, ids: Iterable[str]) -> None:
    repeated = [key for key, count in Counter(ids).items() if count > 1]
    _refuse(repeated, f"{name} repeats the id {{}}. Keep one row for each id.")


def _numbered_lines(source: Source) -> Entries:
    with source.open() as stream:
        lines = re.split(r"\r\n|\r|\n", decode(stream.read(), source.name, source.encoding))
    if not lines[-1]:
        lines = lines[:-1]
    texts: list[tuple[str, ...]] = [(line,) if line.strip() else () for line in lines]
    return Entries(source.name, [str(at + 1) for at in range(len(lines))], texts, "line")


def join(ours: Entries, theirs: Entries, skip_blank: bool = False) -> Joined:
    """By id. If either file is plain text, or neither has ids, by order."""
    rows = _paired(ours, theirs)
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


def look_up(ours: Entries, theirs: Entries, wanted: Sequence[str]) -> dict[str, str]:
    """Our summary for each of their ids that is wanted. Joined on id, other rows do not matter."""
    if "" in (needed := set(wanted)):
        raise InputError(f"{theirs.name} has a row with no id. Give every row one.")
    _refuse_repeats(theirs.name, (key for key in theirs.ids if key in needed))
    if ours.key == theirs.key == "id":
        ours, theirs = _only(ours, needed), _only(theirs, needed)
    found = {key: texts for key, texts, _ in _paired(ours, theirs) if key in needed}
    _refuse(
        [key for key, texts in found.items() if len(texts) > 1],
        f"{ours.name} has several summaries for {theirs.key} {{}}. Keep one.",
    )
    return {key: "".join(texts) for key, texts in found.items()}


def _only(entries: Entries, ids: Container[str]) -> Entries:
    kept = {k: texts for k, texts in zip(entries.ids, entries.texts, strict=True) if k in ids}
    return entries._replace(ids=list(kept), texts=list(kept.values()))


_Rows = list[tuple[str, tuple[str, ...], tuple[str, ...]]]


def _paired(ours: Entries, theirs: Entries) -> _Rows:
    in_order = "line" in (ours.key, theirs.key) or ours.key == theirs.key == "row"
    return _by_order(ours, theirs) if in_order else _by_id(ours, theirs)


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
