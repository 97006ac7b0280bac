"""What a batch summarizes: each row, or each group of rows. Either comes with a digest."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from saaransh.files.entries import Group
from saaransh.files.report import Report
from saaransh.files.resuming import digest
from saaransh.files.tables import Row
from saaransh.files.tables.cells import cell_text
from saaransh.limits import MAX_TEXT_CHARS
from saaransh.pipeline.inputs import Article, check_article
lazy from saaransh.files.groups import Groups, group_name
lazy from saaransh.pipeline.dates import DateOrder, read_dates

_NO_ARTICLE = "It has no article."
_UNREADABLE = "It cannot be read. Put the year first, as in 2026-12-04."
_AMBIGUOUS = "The day or the month may be first. Give --date-order dmy or mdy."
_TOO_LONG = f"The group has over {MAX_TEXT_CHARS:,} characters, the limit. Split it into parts."
_TASK_CHARS, _TASK_GROUPS = 200_000, 64


def row_article(row: Row, lang: str | None) -> Article:
    query = cell_text(row.others.get("query")).strip() or None
    article = check_article(row.text, row.title, lang or row.lang, row.typed_id, row.line, query)
    return article._replace(fault=row.error) if row.error else article


class GroupReader:
    def __init__(
        self, groups: Groups, lang: str | None, order: DateOrder | None, report: Report
    ) -> None:
        """Gathers the rows, and notes those that will not play their full part."""
        self._groups, self._lang = groups, lang
        cells = dict[str, None]()
        for row in groups.gather():
            report.members += 1
            cells[_date_cell(row)] = None
            if not group_name(row):
                report.ungrouped.add(row.line, row.id)
            if not (article := row_article(row, lang)).text.strip():
                report.left_out.add(row.line, row.id, article.fault or _NO_ARTICLE)
        # One date such as 25/03 shows how to read the others.
        written = list(filter(None, cells))
        self._dates: dict[str, date | None] = {}
        if written:
            moments, unreadable, ambiguous = read_dates(written, order)
            self._dates = dict(zip(written, moments, strict=True))
            causes = {written[at]: _UNREADABLE for at in unreadable}
            causes |= {written[at]: _AMBIGUOUS for at in ambiguous}
            for row in groups.table if causes else ():
                if cause := causes.get(_date_cell(row)):
                    report.undated.add(row.line, row.id, f"{_date_cell(row)[:40]!r}. {cause}")

    def groups_from(self, start: int) -> Iterator[Group]:
        return (self._group(key, rows) for key, rows in self._groups.groups_from(start))

    def _group(self, key: Any, rows: Iterable[Row]) -> Group:
        ids, documents = list[str](), dict[str, dict[str, Any]]()
        langs, queries = set[str | None](), dict[str | None, None]()
        line = size = check = 0
        fault = None
        for row in rows:
            article, moment = row_article(row, self._lang), self._dates.get(_date_cell(row))
            line, size, fault = line or row.line, size + len(article.text), fault or article.fault
            check = zlib.crc32(ascii((row.id, digest(article), moment)).encode(), check)
            queries[article.query] = None
            if article.text.strip() and size <= MAX_TEXT_CHARS:
                langs.add(article.lang)
                fields = {"text": article.text, "title": article.title, "date": moment}
                documents[str(len(ids))] = fields
            ids.append(row.id)
        if size > MAX_TEXT_CHARS:
            documents, fault = {}, _TOO_LONG
        lang = self._lang or (langs.pop() if len(langs) == 1 else None)
        query = " ".join(filter(None, queries)) or None
        return Group(Article("", "", lang, fault, key, line, query), ids, documents, check)


def _date_cell(row: Row) -> str:
    return cell_text(row.others.get("date")).strip()


def in_tasks(groups: Iterable[Group]) -> Iterator[list[Group]]:
    task, size = list[Group](), 0
    for group in groups:
        task.append(group)
        size += sum(len(each["text"]) for each in group.documents.values())
        if size >= _TASK_CHARS or len(task) == _TASK_GROUPS:
            yield task
            task, size = [], 0
    if task:
        yield task
