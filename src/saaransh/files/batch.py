"""A table or a folder in, a table of summaries out."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from itertools import chain
from typing import Any, Unpack

from saaransh.errors import InputError, OptionError
from saaransh.files.entries import Recipe
from saaransh.files.journal import PARTIAL, Entry, open_journal
from saaransh.files.output import (
    check_destination,
    holds_lists,
    is_refusal,
    is_stream,
    output_suffix,
    write_table,
)
from saaransh.files.report import Report
from saaransh.files.resuming import VERSION
from saaransh.files.tables import Table
from saaransh.files.tables.layout import Layout
from saaransh.files.tables.source import StrPath, checksum
from saaransh.files.work import GroupWork, RowWork, SubmissionWork, Work
from saaransh.options import Options, check, check_count
from saaransh.text.tokens import fingerprint
from saaransh.version import __version__
lazy from saaransh.files.folder import Folder
lazy from saaransh.files.groups import Groups
lazy from saaransh.files.submission import check_ids, submission_options
lazy from saaransh.pipeline.dates import DateOrder

__all__ = ["Report", "summarize_table"]

_DETAILS = ("lang", "offsets", "truncated", "error")
_PROGRESS_ROWS = 32


def summarize_table(
    table: Table | Folder,
    output: StrPath,
    *,
    jobs: int = 1,
    resume: bool = False,
    details: bool = False,
    keep_columns: bool = False,
    guard_formulas: bool = True,
    keywords: int | None = None,
    query_column: str | None = None,
    group_by: str | None = None,
    date_column: str | None = None,
    date_order: DateOrder | None = None,
    submission: bool = False,
    progress: Callable[[int, float], object] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Write `id,summary` for each row, or each group, in the format of the output's extension.

    `progress` is called every few rows with the rows done and roughly their share, from 0 to 1.
    If the run is stopped, the next takes the rows that still hold from `OUTPUT.partial`. With
    `resume`, it refuses to run if the input or the options changed.
    """
    options, output, report = check(options), os.fspath(output), Report()
    keywords = None if keywords is None else check_count("keywords", keywords)
    output_suffix(output)
    inputs = [table.source.status, *table.source.parts] if isinstance(table, Table) else table.paths
    read_files = [*inputs, options.get("model"), _tokenizer_path(options)]
    check_destination(output, read_files, beside=[output + PARTIAL])
    _check_grouping(group_by, date_column, date_order, options)
    table = _reading(table, query_column, group_by, date_column)
    added = {"keywords": keywords, "group_by": group_by}
    if submission:
        others = {"details": details, "keep_columns": keep_columns}
        options, guard_formulas = submission_options(options, added | others), False
        check_ids(table)
    added |= {"query_column": query_column, "date_order": date_order, "submission": submission}
    settings = [sorted(_stated(options).items()), details, keep_columns, guard_formulas]
    # What 0.1.0 lacked is stated only if it is used, so that its journals still match.
    settings += [[name, value] for name, value in added.items() if value]

    columns = table if isinstance(table, Table) else None
    report.reading = columns.describe() if columns else ""
    recipe = Recipe(options, _results(details, keywords, query_column, group_by), keywords)
    groups = Groups(columns) if columns and group_by is not None else None
    with closing(groups) if groups else nullcontext():
        work: Work[Any] = (
            GroupWork(groups, date_order, recipe, jobs, report)
            if groups
            else (SubmissionWork if submission else RowWork)(table, recipe, jobs, report)
        )
        layout = Layout(columns, recipe.results, keep_columns, groups)

        def write(entries: Iterable[Entry]) -> None:
            results = report.count(work.checked(entries), query_column is not None)
            if keywords and not holds_lists(output):
                results = (
                    [key, text, ", ".join(found), *rest] for key, text, found, *rest in results
                )
            rows, types = layout.rows(results), layout.types
            write_table(output, layout.names, rows, guard_formulas=guard_formulas, types=types)
            if progress:
                progress(report.rows, 1.0)

        def watched(entries: Iterable[Entry]) -> Iterator[Entry]:
            for done, entry in enumerate(entries, report.resumed + 1):
                yield entry
                if progress and done % _PROGRESS_ROWS == 0:
                    progress(done, (groups or table).share_read(done))

        if is_stream(output):
            write(watched(work.entries(0, iter(()))))
        else:
            identity = {"input": table.fingerprint(), "options": settings, VERSION: __version__}
            _journaled(output, json.loads(json.dumps(identity)), resume, work, watched, write)
    return report


def _journaled(
    output: str,
    identity: dict[str, Any],
    resume: bool,
    work: Work[Any],
    watched: Callable[[Iterable[Entry]], Iterator[Entry]],
    write: Callable[[Iterable[Entry]], None],
) -> None:
    with open_journal(output) as journal:
        finished, rest = work.take_up(journal, identity, resume)
        try:
            with closing(journal.record(watched(rest))) as recorded:
                write(chain(finished, recorded))
        except BaseException as error:
            if not any(run.rows for run in journal.runs):
                journal.discard()
            elif isinstance(error, InputError) or is_refusal(error):
                journal.note_broken_row()
            raise
        journal.discard()


def _check_grouping(
    group_by: str | None, date_column: str | None, date_order: str | None, options: Options
) -> None:
    if date_order not in (None, "dmy", "mdy"):
        raise OptionError(f"Unknown date_order {date_order!r}. Use dmy or mdy.")
    if group_by is None and (date_column or date_order):
        raise OptionError("Dates only order the rows of a group. Give group_by, or leave them out.")
    if group_by is not None and options.get("scope") == "corpus":
        raise OptionError("A group is summarized by itself. Leave out scope, or group_by.")


def _reading(
    table: Table | Folder, query: str | None, group: str | None, date: str | None
) -> Table | Folder:
    named: dict[str, str | None] = {} if query is None else {"query": query}
    if group is not None:
        named |= {"group": group, "date": date}
    if isinstance(table, Table):
        return table.also_reading(**named)
    if named:
        raise OptionError(
            f"{table.name} is a folder, so it has no column for a {next(iter(named))}. "
            "Give a table."
        )
    return table


def _results(
    details: bool, keywords: int | None, query_column: str | None, group_by: str | None
) -> Sequence[str]:
    """The columns after the id."""
    is_written = {"summary": True, "keywords": keywords, "ids": group_by is not None}
    is_written |= dict.fromkeys(_DETAILS, details)
    is_written["sources"] = details and group_by is not None
    is_written["query_matched"] = details and query_column is not None
    return [name for name, wanted in is_written.items() if wanted]


def _tokenizer_path(options: Options) -> StrPath | None:
    return None if callable(tokenizer := options.get("tokenizer")) else tokenizer


def _stated(options: Options) -> dict[str, object]:
    """The options, with the contents of a model or a tokenizer in place of its path."""
    stated: dict[str, object] = {name: value for name, value in options.items() if value}
    if (model := options.get("model")) and os.path.isfile(model):
        stated["model"] = checksum(model)
    if tokenizer := options.get("tokenizer"):
        stated["tokenizer"] = fingerprint(tokenizer)
    return stated
