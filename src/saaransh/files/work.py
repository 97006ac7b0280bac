"""An entry for each row of a batch's output: taken from an earlier run, or made by workers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from saaransh.errors import InputError
from saaransh.files.entries import Group, Recipe
from saaransh.files.journal import Entry, Journal
from saaransh.files.report import Report
from saaransh.files.resuming import EARLIER_VERSION, VERSION, SavedRows, best_run, digest
from saaransh.files.tables import Table
from saaransh.files.units import GroupReader, in_tasks, row_article
from saaransh.methods import method_of
from saaransh.pipeline.inputs import Article, in_batches
from saaransh.pipeline.stream import corpus_terms
from saaransh.pipeline.workers import map_in_order, pair_in_order
from saaransh.version import __version__
lazy from saaransh.files import submission
lazy from saaransh.files.folder import Folder
lazy from saaransh.files.groups import Groups
lazy from saaransh.pipeline.dates import DateOrder


class Work[Unit](ABC):
    def __init__(self, recipe: Recipe, jobs: int, report: Report) -> None:
        options = recipe.options
        stays_here = method_of(options).neural or callable(options.get("tokenizer"))
        self.recipe, self.jobs, self.report = recipe, 1 if stays_here else jobs, report

    @abstractmethod
    def units(self, start: int) -> Iterator[Unit]: ...

    @abstractmethod
    def saved_entry(self, saved: SavedRows, unit: Unit) -> Entry | None: ...

    @abstractmethod
    def maker(self) -> Callable[[Iterable[Unit]], Iterable[Entry]]:
        """Called before any unit is read."""

    def checked(self, entries: Iterable[Entry]) -> Iterable[Entry]:
        return entries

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
        make, saved = self.maker(), SavedRows(earlier)
        broken: list[InputError] = []

        def until_broken() -> Iterator[tuple[Unit, Entry | None]]:
            try:
                yield from ((each, self.saved_entry(saved, each)) for each in self.units(start))
            except InputError as error:
                broken.append(error)  # the rows that were read ahead are finished first

        for is_new, rows in groupby(until_broken(), lambda row: row[1] is None):
            if is_new:
                yield from make(unit for unit, _ in rows)
            else:
                for entry in filter(None, (entry for _, entry in rows)):
                    self.report.resumed += 1
                    yield entry
        if broken:
            raise broken[0]


class RowWork(Work[Article]):
    def __init__(self, table: Table | Folder, recipe: Recipe, jobs: int, report: Report) -> None:
        super().__init__(recipe, jobs, report)
        self.table = table

    def units(self, start: int) -> Iterator[Article]:
        lang = self.recipe.options.get("lang")
        return (row_article(row, lang) for row in self.table.rows_from(start))

    def saved_entry(self, saved: SavedRows, unit: Article) -> Entry | None:
        return saved.take(unit, digest(unit))

    def maker(self) -> Callable[[Iterable[Article]], Iterable[Entry]]:
        corpus = corpus_terms(lambda: self.units(0), self.recipe.options)
        work = self.recipe._replace(corpus=corpus).article_entries

        def make(articles: Iterable[Article]) -> Iterator[Entry]:
            for batch, entries in pair_in_order(work, in_batches(articles), self.jobs):
                yield from map(self.finish, entries, batch, strict=True)

        return make

    def finish(self, entry: Entry, article: Article) -> Entry:
        return entry


class SubmissionWork(RowWork):
    def units(self, start: int) -> Iterator[Article]:
        """An article that cannot be used keeps its headline, to stand in for it."""
        lang = self.recipe.options.get("lang")
        return (row_article(r, lang)._replace(title=r.title) for r in self.table.rows_from(start))

    def finish(self, entry: Entry, article: Article) -> Entry:
        return submission.with_headline(entry, article, self.recipe.options)

    def checked(self, entries: Iterable[Entry]) -> Iterable[Entry]:
        return submission.checked(entries, self.table.name)


class GroupWork(Work[Group]):
    def __init__(
        self,
        groups: Groups,
        date_order: DateOrder | None,
        recipe: Recipe,
        jobs: int,
        report: Report,
    ) -> None:
        super().__init__(recipe, jobs, report)
        self._reader = GroupReader(groups, recipe.options.get("lang"), date_order, report)

    def units(self, start: int) -> Iterator[Group]:
        return self._reader.groups_from(start)

    def saved_entry(self, saved: SavedRows, unit: Group) -> Entry | None:
        return saved.take(unit.head, unit.digest)

    def maker(self) -> Callable[[Iterable[Group]], Iterable[Entry]]:
        work = self.recipe.group_entries
        return lambda groups: chain.from_iterable(map_in_order(work, in_tasks(groups), self.jobs))
