"""Labelled articles, cleaned as in the paper."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from saaransh.errors import InputError
from saaransh.files.tables import Table
from saaransh.options import Options
from saaransh.pipeline.inputs import Article, check_article
from saaransh.text.words.entities import ENTITY

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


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


def read_dataset(
    path: str, columns: Mapping[str, str | None] | None = None, encoding: str | None = None
) -> Dataset:
    table = Table(path, needs=("text", "summary"), columns=columns, encoding=encoding)
    rows = (Example(row.id, row.title, row.text, list(row.summaries), row.lang) for row in table)
    return clean(table.name, rows)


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
