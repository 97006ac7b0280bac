"""A table or a folder in, a table of summaries out."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from saaransh.errors import InputError
from saaransh.files.journal import PARTIAL, Entry, open_journal
from saaransh.files.output import (
    check_destination,
    is_refusal,
    is_stream,
    output_suffix,
    write_table,
)
from saaransh.files.tables import Table
from saaransh.files.tables.layout import Layout
from saaransh.files.tables.source import StrPath, checksum
from saaransh.options import Options, check
from saaransh.pipeline.inputs import Article, check_article
from saaransh.pipeline.stream import corpus_terms, summarize_stream
lazy from saaransh.files.folder import Folder

_DETAILS = ("lang", "offsets", "truncated", "error")
_EXAMPLES, _PROGRESS_ROWS = 5, 32


@dataclass
class Report:
    """What became of a batch's rows."""

    rows: int = 0
    resumed: int = 0  # rows that an earlier run had finished
    earlier_version: str | None = None  # of Saaransh in that run, if it was not this one
    unmatched: int = 0  # rows in which the query matched nothing
    empty: int = 0  # rows with no article
    failed: int = 0  # rows whose article could not be used
    first_empty: list[tuple[int, str]] = field(default_factory=list)  # line and id
    first_failed: list[tuple[int, str, str]] = field(default_factory=list)  # and the cause

    def count(self, entries: Iterable[Entry]) -> Iterator[Sequence[Any]]:
        """Pass on each entry's result."""
        for line, fault, query_matched, result in entries:
            self.rows += 1
            if not fault and not result[1]:
                self.empty += 1
                self.first_empty = [*self.first_empty, (line, str(result[0]))][:_EXAMPLES]
            elif fault:
                self.failed += 1
                self.first_failed = [*self.first_failed, (line, str(result[0]), fault)][:_EXAMPLES]
            elif query_matched is False:
                self.unmatched += 1
            yield result


def summarize_table(
    table: Table | Folder,
    output: StrPath,
    *,
    jobs: int = 1,
    resume: bool = False,
    details: bool = False,
    keep_columns: bool = False,
    guard_formulas: bool = True,
    progress: Callable[[int, float], object] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Write `id,summary` for each row, in order, in the format of the output's extension.

    `progress` is called every few rows with the rows done and roughly their share, from 0 to 1.
    If the run is stopped, `OUTPUT.partial` is left for `resume`.
    """
    options, output, report = check(options), os.fspath(output), Report()
    output_suffix(output)
    inputs = [table.source.status] if isinstance(table, Table) else table.paths
    check_destination(output, [*inputs, options.get("model")], beside=[output + PARTIAL])
    results = ("summary", *(_DETAILS if details else ()))
    layout = Layout(table if isinstance(table, Table) else None, results, keep_columns)

    def entries_from(start: int) -> Iterator[Entry]:
        for done, entry in enumerate(_entries(table, start, jobs, details, options), start + 1):
            yield entry
            if progress and done % _PROGRESS_ROWS == 0:
                progress(done, table.share_read(done))

    def write(entries: Iterable[Entry]) -> None:
        rows = layout.rows(report.count(entries))
        write_table(output, layout.names, rows, guard_formulas=guard_formulas, types=layout.types)
        if progress:
            progress(report.rows, 1.0)

    if is_stream(output):
        write(entries_from(0))
        return report
    identity = {
        "input": table.fingerprint(),
        "options": [sorted(_stated(options).items()), details, keep_columns, guard_formulas],
    }
    with open_journal(output) as journal:
        (journal.resume if resume else journal.start)(identity)
        report.resumed, report.earlier_version = journal.count, journal.earlier_version
        try:
            write(journal.record(entries_from(journal.count)))
        except BaseException as error:
            # Input that has to be mended, or does not fit the format, cannot be resumed.
            if isinstance(error, InputError) or is_refusal(error) or not journal.count:
                journal.discard()
            raise
        journal.discard()
    return report


def _entries(
    table: Table | Folder, start: int, jobs: int, details: bool, options: Options
) -> Iterator[Entry]:
    def articles(start: int = 0) -> Iterator[Article]:
        for row in table.rows_from(start):
            lang = options.get("lang") or row.lang
            article = check_article(row.text, row.title, lang, row.typed_id, row.line)
            yield article._replace(fault=row.error) if row.error else article

    corpus = corpus_terms(articles, options)
    for article, summary in summarize_stream(articles(start), options, corpus, jobs):
        result: list[Any] = [article.id, summary.text]
        if details:
            result += summary.lang, summary.spans, summary.truncated, summary.error
        yield Entry(article.line, article.fault, summary.query_matched, result)


def _stated(options: Options) -> dict[str, object]:
    """The options, with a model's contents in place of its path."""
    stated: dict[str, object] = {name: value for name, value in options.items() if value}
    if (model := options.get("model")) and os.path.isfile(model):
        stated["model"] = checksum(model)
    return stated
