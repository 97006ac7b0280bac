"""A table or a folder in, a table of summaries out."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, groupby, starmap
from typing import Any, Unpack

from saaransh.errors import InputError
from saaransh.files.journal import PARTIAL, Entry, Journal, open_journal
from saaransh.files.output import (
    check_destination,
    is_refusal,
    is_stream,
    output_suffix,
    write_table,
)
from saaransh.files.resuming import EARLIER_VERSION, VERSION, SavedRows, best_run, digest
from saaransh.files.tables import Table
from saaransh.files.tables.layout import Layout
from saaransh.files.tables.source import StrPath, checksum
from saaransh.options import Options, check
from saaransh.pipeline.inputs import Article, check_article
from saaransh.pipeline.stream import corpus_terms, summarize_stream
from saaransh.results import Summary
from saaransh.version import __version__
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
        for line, fault, query_matched, result, _ in entries:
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
    If the run is stopped, the next takes the rows that still hold from `OUTPUT.partial`. With
    `resume`, it refuses to run if the input or the options changed.
    """
    options, output, report = check(options), os.fspath(output), Report()
    output_suffix(output)
    inputs = [table.source.status, *table.source.parts] if isinstance(table, Table) else table.paths
    check_destination(output, [*inputs, options.get("model")], beside=[output + PARTIAL])
    results = ("summary", *(_DETAILS if details else ()))
    layout = Layout(table if isinstance(table, Table) else None, results, keep_columns)

    work = _Work(table, options, jobs, details, report)

    def watched(entries: Iterable[Entry]) -> Iterator[Entry]:
        for done, entry in enumerate(entries, report.resumed + 1):
            yield entry
            if progress and done % _PROGRESS_ROWS == 0:
                progress(done, table.share_read(done))

    def write(entries: Iterable[Entry]) -> None:
        rows = layout.rows(report.count(entries))
        write_table(output, layout.names, rows, guard_formulas=guard_formulas, types=layout.types)
        if progress:
            progress(report.rows, 1.0)

    if is_stream(output):
        write(watched(work.entries(0, iter(()))))
        return report
    identity = {
        "input": table.fingerprint(),
        "options": [sorted(_stated(options).items()), details, keep_columns, guard_formulas],
        VERSION: __version__,
    }
    with open_journal(output) as journal:
        finished, rest = work.take_up(journal, json.loads(json.dumps(identity)), resume)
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
    return report


class _Work:
    def __init__(
        self, table: Table | Folder, options: Options, jobs: int, details: bool, report: Report
    ) -> None:
        self.table, self.options, self.jobs = table, options, jobs
        self.details, self.report = details, report

    def take_up(
        self, journal: Journal, identity: dict[str, Any], insist: bool
    ) -> tuple[Iterator[Entry], Iterator[Entry]]:
        """The entries that the journal's last run has already, and those to be added to it."""
        run = best_run(journal, identity, insist)
        if run is None:
            journal.start(identity)
            return iter(()), self.entries(0, iter(()))
        version = run.identity.get(VERSION)
        earlier = run.identity.get(EARLIER_VERSION) if version == __version__ else version
        self.report.earlier_version = earlier
        if run is journal.runs[-1] and identity.items() <= run.identity.items():
            self.report.resumed = run.rows
            return journal.entries(run), self.entries(run.rows, iter(()))
        journal.start(identity | {EARLIER_VERSION: earlier})
        return iter(()), self.entries(0, journal.entries(run))

    def entries(self, start: int, earlier: Iterator[Entry]) -> Iterator[Entry]:
        """One for each row from `start` on: from `earlier` where that still holds, or else new."""
        corpus, saved = corpus_terms(self._articles, self.options), SavedRows(earlier)
        broken: list[InputError] = []

        def until_broken() -> Iterator[tuple[Article, Entry | None]]:
            try:
                yield from ((each, saved.take(each)) for each in self._articles(start))
            except InputError as error:
                broken.append(error)  # the rows that were read ahead are finished first

        for is_new, rows in groupby(until_broken(), lambda row: row[1] is None):
            if is_new:
                articles = (article for article, _ in rows)
                done = summarize_stream(articles, self.options, corpus, self.jobs)
                yield from starmap(self._entry, done)
            else:
                for entry in filter(None, (entry for _, entry in rows)):
                    self.report.resumed += 1
                    yield entry
        if broken:
            raise broken[0]

    def _articles(self, start: int = 0) -> Iterator[Article]:
        for row in self.table.rows_from(start):
            lang = self.options.get("lang") or row.lang
            article = check_article(row.text, row.title, lang, row.typed_id, row.line)
            yield article._replace(fault=row.error) if row.error else article

    def _entry(self, article: Article, summary: Summary) -> Entry:
        result: list[Any] = [article.id, summary.text]
        if self.details:
            result += summary.lang, summary.spans, summary.truncated, summary.error
        return Entry(article.line, article.fault, summary.query_matched, result, digest(article))


def _stated(options: Options) -> dict[str, object]:
    """The options, with a model's contents in place of its path."""
    stated: dict[str, object] = {name: value for name, value in options.items() if value}
    if (model := options.get("model")) and os.path.isfile(model):
        stated["model"] = checksum(model)
    return stated
