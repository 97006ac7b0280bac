"""XLSX, XLS and ODS: every visible sheet that holds the table, one after another."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median
from typing import Any, NamedTuple

from saaransh.errors import InputError
from saaransh.files.tables.cells import Unreadable, cell_text
from saaransh.files.tables.columns import HEADER_SEARCH_ROWS, Roles
from saaransh.files.tables.formats.workbook.pages import Page, read_pages
from saaransh.files.tables.formats.workbook.writing import write as write
from saaransh.files.tables.names import plain_name
from saaransh.files.tables.records import Record, Records, without_last_blanks
from saaransh.files.tables.source import Source

_SAMPLE_ROWS = 200
_ARTICLE_CHARS = 200  # a cell of so many may be an article, however long the others are


class _Part(NamedTuple):
    """A sheet, and where a table would start in it."""

    page: Page
    header: int  # counted from 0
    names: tuple[str, ...]
    roles: set[str]  # those that it has, of those that are read

    def records(self) -> Iterator[Record]:
        rows = self.page.rows(self.header + 1)
        return ((line, self.names, cells) for line, cells in enumerate(rows, self.header + 2))

    def sample(self) -> list[Sequence[Any]]:
        return list(islice(filter(None, self.page.rows(self.header + 1)), _SAMPLE_ROWS))


def read(source: Source, roles: Roles) -> Records:
    if source.survey is None:
        sheets = [_survey(page, roles) for page in read_pages(source)]
        source.survey = parts = _find_table(sheets, source.name, roles)
        source.rows = sum(part.page.height for part in parts)
        source.unread_sheets = [s.page.name for s in sheets if s not in parts and s.page.height]
    first: _Part = source.survey[0]
    yield first.header + 1, first.names, ()
    for part in source.survey:
        yield from without_last_blanks(part.records(), source.name)


def _survey(page: Page, roles: Roles) -> _Part:
    top = [list(map(_label, row)) for row in islice(page.rows(0), HEADER_SEARCH_ROWS)] or [[]]
    if (at := roles.find_header(top)) is None:
        at = roles.guess_header(top)
    return _Part(page, at, tuple(top[at]), roles.named_in(top[at]) & {*roles.needs, *roles.wants})


def _label(cell: Any) -> str:
    return "" if isinstance(cell, Unreadable) else cell_text(cell).strip()


def _find_table(sheets: list[_Part], table: str, roles: Roles) -> list[_Part]:
    """The visible sheets that have the main column, or else the one sheet that comes closest."""
    main = set(roles.needs[:1])
    visible = [part for part in sheets if part.page.is_visible]
    found = [part for part in visible if main <= part.roles and part.sample()]
    if not found:
        return [
            max(visible + sheets, key=lambda p: (main <= p.roles, len(p.roles), bool(p.sample())))
        ]
    if any(part.roles != found[0].roles for part in found):
        listed = "; ".join(f"{p.page.name!r} has {', '.join(sorted(p.roles))}" for p in found)
        raise InputError(
            f"The sheets of {table} have different columns: {listed}. "
            "Give them the same columns, or hide the sheets that should not be read."
        )
    for part in visible:
        if part not in found and _holds_articles(part, found[0]):
            raise InputError(
                f"The sheet {part.page.name!r} of {table} seems to hold articles, but lacks the "
                f"header of {found[0].page.name!r}. Give it that header, or hide it."
            )
    return found


def _holds_articles(part: _Part, table: _Part) -> bool:
    """Whether a sheet goes on with the table, unlike a cover, notes or a list of codes."""
    articles = [
        max((len(_label(cell)), at) for at, cell in enumerate(row)) for row in table.sample()
    ]
    enough = min(_ARTICLE_CHARS, 0.5 * median(size for size, _ in articles))
    column = max(articles)[1]
    names = {plain_name(name) for name in table.names if name}
    shares_a_name = len(names) > 1 and not names.isdisjoint(map(plain_name, part.names))
    if not shares_a_name and part.page.number < table.page.number:
        return False
    rows = part.sample() if shares_a_name else islice(part.page.rows(0), _SAMPLE_ROWS)
    for row in rows:
        cells = list(map(_label, row))
        is_row = sum(map(bool, cells)) >= min(2, len(names))
        suspects = cells if shares_a_name else cells[column : column + 1]
        if is_row and any(len(cell) >= enough for cell in suspects):
            return True
        if is_row and max(map(len, cells)) >= _ARTICLE_CHARS and len(part.sample()) > 1:
            return True
    return False
