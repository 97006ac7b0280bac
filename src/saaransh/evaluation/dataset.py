"""Labelled articles, cleaned as in the paper."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from saaransh.errors import InputError
from saaransh.files.tables import Table
from saaransh.options import Options
from saaransh.pipeline.inputs import Article, check_article
from saaransh.text.words.entities import ENTITY

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_NAMED_ROWS = 5


class Example(NamedTuple):
    id: str
    title: str
    text: str
    references: list[str]
    lang: str

    def article(self, options: Options) -> Article:
        return check_article(self.text, self.title, options.get("lang") or self.lang, self.id)


class Dataset(NamedTuple):
    name: str
    examples: list[Example]
    missing: int  # rows dropped for having no article or no summary
    repeated: int  # rows dropped for having the article or the summary of a row that was kept
    unusable: tuple[tuple[str, str], ...] = ()  # the other rows that were dropped: id and cause
    ids: tuple[str, ...] = ()  # of every row of the file, in order
    numbered: bool = False  # whether those are row numbers, for want of an id column

    def without(self, causes: Mapping[int, str]) -> Dataset:
        """`causes` says why, for each place in `examples` that is to go."""
        gone = tuple((self.examples[at].id, cause) for at, cause in sorted(causes.items()))
        kept = [example for at, example in enumerate(self.examples) if at not in causes]
        if not kept:
            raise InputError(f"{self.name} has no usable row. Id {gone[0][0]}: {gone[0][1]}")
        return self._replace(examples=kept, unusable=self.unusable + gone)

    def tell_unusable(self) -> Iterator[str]:
        if self.unusable:
            yield f"{self.name}: rows dropped as unusable: {len(self.unusable):,}."
        yield from (f"Id {key}: {cause}" for key, cause in self.unusable[:_NAMED_ROWS])


def read_dataset(
    path: str, columns: Mapping[str, str | None] | None = None, encoding: str | None = None
) -> Dataset:
    table = Table(path, needs=("text", "summary"), columns=columns, encoding=encoding)
    examples, unusable, ids = [], [], []
    for row in table:
        ids.append(row.id.strip())
        if row.error:
            unusable.append((row.id, row.error))
        else:
            examples.append(Example(row.id, row.title, row.text, list(row.summaries), row.lang))
    if unusable and not examples:
        raise InputError(f"{table.name} has no usable row. Id {unusable[0][0]}: {unusable[0][1]}")
    return clean(table.name, examples)._replace(
        unusable=tuple(unusable), ids=tuple(ids), numbered="id" not in table.columns
    )


def clean(name: str, rows: Iterable[Example]) -> Dataset:
    kept, missing, repeated = list[Example](), 0, 0
    articles, summaries = set[str](), set[frozenset[str]]()
    for row in rows:
        references = [text.strip() for text in row.references if _has_word(text)]
        article, summary = row.text.strip(), frozenset(references)
        if not references or not _has_word(article):
            missing += 1
        elif article in articles or summary in summaries:
            repeated += 1
        else:
            articles.add(article)
            summaries.add(summary)
            kept.append(row._replace(references=references))
    if not kept:
        raise InputError(
            f"{name} has no row with both an article and a summary. Give a labelled table."
        )
    return Dataset(name, kept, missing, repeated)


def _has_word(text: str) -> bool:
    return bool(_LETTER_OR_DIGIT.search(re.sub(ENTITY, " ", text) if "&" in text else text))
