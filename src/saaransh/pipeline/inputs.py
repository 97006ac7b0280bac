"""Checks what callers pass as text, and groups articles into batches."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from saaransh.errors import EmptyTextError, InputError, SaaranshError, TooLargeError
from saaransh.limits import MAX_TEXT_CHARS
from saaransh.text.gibberish import gibberish_cause
from saaransh.text.languages import language_number

NO_WORDS = "The text has no words. Give an article to summarize."
NO_ROOM = "Not even one letter fits in so few tokens. Allow more."
ALL_DROPPED = "Every sentence has a phrase that is to be dropped. Drop fewer or longer phrases."
# Large enough to spread NumPy's overhead, small enough to stay in cache.
_BATCH_CHARS, _BATCH_ARTICLES = 200_000, 1000
_EXHAUSTED = object()


class Article(NamedTuple):
    """One article, from its table or list all the way to its summary."""

    text: str
    title: str = ""
    lang: str | None = None
    fault: str | None = None  # why it has no summary, unless that is for want of words
    id: Any = None
    line: int = 0
    query: str | None = None  # its own, in place of the option; a blank one is none at all


def check_article(
    text: object,
    title: object,
    lang: object,
    key: Any = None,
    line: int = 0,
    query: object = None,
) -> Article:
    """A text that is missing is empty. One that cannot be used is empty too, with a fault."""
    try:
        text = "" if is_missing(text) else check_text(text)
        return Article(text, check_title(title), _check_lang(lang), None, key, line, _own(query))
    except SaaranshError as error:
        return Article("", fault=str(error), id=key, line=line)


def column_articles(
    lang: str | None,
    texts: Iterable[object],
    titles: Iterable[object] | None,
    langs: Iterable[object] | None,
    queries: Iterable[object] | None = None,
) -> Iterator[Article]:
    """`lang` overrules `langs`."""
    columns = {"titles": titles, "langs": langs, "queries": queries}
    given = {name: column for name, column in columns.items() if column is not None}
    cell: dict[str, object] = dict.fromkeys(columns)
    for text, *others in zip_longest(texts, *given.values(), fillvalue=_EXHAUSTED):
        for name, other in zip(given, others, strict=True):
            if text is _EXHAUSTED or other is _EXHAUSTED:
                raise InputError(
                    f"{' and '.join(given)} must have one item for each text. Use None for none."
                )
            cell[name] = other
        yield check_article(text, cell["titles"], lang or cell["langs"], query=cell["queries"])


def check_text(text: object, what: str = "text") -> str:
    text = check_string(text, what)
    if cause := gibberish_cause(text):
        raise InputError(f"The {what} cannot be used. {cause}")
    return text


def check_string(text: object, what: str) -> str:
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
    return "" if is_missing(title) else check_string(title, "title")


def check_query(query: object) -> str:
    return check_string(query, "query")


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


def in_batches(articles: Iterable[Article]) -> Iterator[list[Article]]:
    batch, size = list[Article](), 0
    for article in articles:
        # A book goes alone, or each step taken for a shorter article would pass over it too.
        if batch and len(article.text) > _BATCH_CHARS:
            yield batch
            batch, size = [], 0
        batch.append(article)
        size += len(article.text) + len(article.title) + len(article.query or "")
        if size >= _BATCH_CHARS or len(batch) >= _BATCH_ARTICLES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _own(query: object) -> str | None:
    """A table may hold a year or a code as a number."""
    if is_missing(query):
        return None
    return check_query(str(query).removesuffix(".0") if isinstance(query, int | float) else query)


def _check_lang(lang: object) -> str | None:
    if is_missing(lang) or not str(lang).strip():
        return None
    language_number(str(lang))
    return str(lang)
