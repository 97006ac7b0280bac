"""Checks what callers pass as text, and groups it into batches."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat, zip_longest
from typing import Any

from saaransh.errors import EmptyTextError, InputError, SaaranshError, TooLargeError
from saaransh.limits import MAX_TEXT_CHARS
from saaransh.pipeline.engine import Articles
from saaransh.text.languages import language_number

NO_WORDS = "The text has no words. Give an article to summarize."
# Large enough to spread NumPy's overhead, small enough to stay in cache.
_BATCH_CHARS, _BATCH_ARTICLES = 200_000, 1000
_EXHAUSTED = object()


def check_text(text: object, what: str = "text") -> str:
    if not isinstance(text, str):
        if is_missing(text):
            raise EmptyTextError(NO_WORDS)
        raise InputError(f"The {what} must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARS:
        raise TooLargeError(
            f"The {what} has {len(text):,} characters; the limit is {MAX_TEXT_CHARS:,}. "
            "Split it into parts."
        )
    return text


def check_title(title: object) -> str:
    return "" if is_missing(title) else check_text(title, "title")


def check_column(column: Any, name: str) -> Iterable[Any]:
    """Refuses what iterates over something other than texts, such as a frame's column names."""
    is_table = isinstance(column, Mapping) or hasattr(type(column), "columns")
    is_one_value = isinstance(column, str | bytes) or getattr(column, "ndim", 1) == 0
    is_iterable = hasattr(column, "__iter__") or hasattr(column, "__getitem__")
    if is_table or is_one_value or not is_iterable:
        raise InputError(
            f"{name} must be a list or one column, not {type(column).__name__}. "
            "Give an item for each text."
        )
    values: Iterable[Any] = _ArrowValues(column) if hasattr(column, "to_pylist") else column
    return values


class _ArrowValues:
    """An Arrow column's values, made one at a time and as often as they are asked for."""

    def __init__(self, column: Any) -> None:
        self._column = column

    def __iter__(self) -> Iterator[Any]:
        return (scalar.as_py() for scalar in self._column)


def is_missing(value: object) -> bool:
    """None, or what a data frame holds for an empty cell."""
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"


def in_batches(
    texts: Iterable[object],
    titles: Iterable[object] | None,
    langs: Iterable[object] | None,
    lang: str | None,
) -> Iterator[tuple[Articles, dict[int, str]]]:
    """Batches, each with the faults of its unusable articles, which are left empty."""
    articles, faults, size = Articles([], [], []), dict[int, str](), 0
    for text, title, own_lang in _aligned(texts, titles, langs):
        try:
            article = check_text(text), check_title(title), lang or _check_lang(own_lang)
        except SaaranshError as error:
            faults[len(articles.texts)], article = str(error), ("", "", None)
        # A book goes alone, or each step taken for a shorter article would pass over it too.
        if articles.texts and len(article[0]) > _BATCH_CHARS:
            yield articles, faults
            articles, faults, size = Articles([], [], []), {}, 0
        articles.texts.append(article[0])
        articles.titles.append(article[1])
        articles.langs.append(article[2])
        size += len(article[0]) + len(article[1])
        if size >= _BATCH_CHARS or len(articles.texts) >= _BATCH_ARTICLES:
            yield articles, faults
            articles, faults, size = Articles([], [], []), {}, 0
    if articles.texts:
        yield articles, faults


def _check_lang(lang: object) -> str | None:
    if is_missing(lang) or not str(lang).strip():
        return None
    language_number(str(lang))
    return str(lang)


def _aligned(
    texts: Iterable[object], titles: Iterable[object] | None, langs: Iterable[object] | None
) -> Iterator[tuple[object, object, object]]:
    columns = (
        texts,
        repeat(None) if titles is None else titles,
        repeat(None) if langs is None else langs,
    )
    for text, title, lang in zip_longest(*columns, fillvalue=_EXHAUSTED):
        if (
            text is _EXHAUSTED
            and (titles is None or title is text)
            and (langs is None or lang is text)
        ):
            return
        if text is _EXHAUSTED or title is _EXHAUSTED or lang is _EXHAUSTED:
            raise InputError(
                "titles and langs must have one item for each text. Use None for none."
            )
        yield text, title, lang
