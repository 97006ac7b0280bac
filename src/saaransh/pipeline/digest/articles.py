"""Checks what `digest` is given. What is wrong with one article costs only that part of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from saaransh.errors import InputError, OptionError, TooLargeError
from saaransh.limits import MAX_DIGEST_ARTICLES, MAX_DIGEST_CHARS
from saaransh.pipeline.dates import DateOrder, read_dates, seconds
from saaransh.pipeline.digest.results import Source
from saaransh.pipeline.documents import Given, named_documents
from saaransh.pipeline.inputs import Article, check_article, is_missing
from saaransh.text.languages import language_number

_TITLE_CHARS, _URL_CHARS, _EXAMPLES = 300, 4000, 5


class Inputs(NamedTuple):
    """The first three are in step."""

    articles: list[Article]
    sources: list[Source]
    times: list[float]
    notes: list[str]


def check_articles(given: Iterable[Given] | Mapping[str, Given], order: DateOrder | None) -> Inputs:
    if order not in (None, "dmy", "mdy"):
        raise OptionError(f"Unknown date_order {order!r}. Use dmy or mdy.")
    rows = _rows(given)
    names = [row["id"] for row in rows]
    ids = _distinct(names)
    dates = read_dates([row.get("date") for row in rows], order)
    inputs = Inputs([], [], list(map(seconds, dates.moments)), [])
    unlinked, unknown = [], []
    for at, (key, row, moment) in enumerate(zip(ids, rows, dates.moments, strict=True)):
        title, url, lang = (_one_line(row.get(name)) for name in ("title", "url", "lang"))
        if lang and not _is_language(lang):
            unknown.append(at)
            lang = ""
        if not (link := _link(url)) and url:
            unlinked.append(at)
        title = title if len(title) <= _TITLE_CHARS else title[:_TITLE_CHARS] + "…"
        article = check_article(row["text"], title, lang, key)
        fault = row["text"].cause if isinstance(row["text"], Unusable) else article.fault
        inputs.articles.append(article._replace(fault=fault))
        date = moment.isoformat() if moment else None
        inputs.sources.append(Source(key, title or None, None, date, link))

    def note(places: Sequence[int], field: str, what: str, way_out: str) -> None:
        if places:
            shown = [f"{ids[at]} ({_one_line(rows[at].get(field))[:40]!r})" for at in places]
            inputs.notes.append(f"{listed(shown, what)} {way_out}")

    if renamed := [key for key, name in zip(ids, names, strict=True) if key != name]:
        inputs.notes.append(listed(renamed, "a repeated id, and got a number after it"))
    note(dates.unreadable, "date", "a date that cannot be read", "Put the year first: 2026-12-04.")
    note(
        dates.ambiguous,
        "date",
        "an ambiguous date, which is not used",
        "The day or the month may be first: give --date-order dmy or mdy.",
    )
    note(unlinked, "url", "a URL that is no web address", "Only http and https are linked.")
    note(unknown, "lang", "an unknown language", "It was detected instead.")
    return inputs


class Unusable(NamedTuple):
    """Stands for a text that a reader of files could not get."""

    cause: str


def listed(names: Sequence[str], what: str) -> str:
    """As in "2 articles have no text: 4, 9." """
    subject = "1 article has" if len(names) == 1 else f"{len(names):,} articles have"
    shown = ", ".join(names[:_EXAMPLES])
    return f"{subject} {what}: {shown}{', ...' if len(names) > _EXAMPLES else '.'}"


def within_limits[Row: Mapping[str, Any]](rows: Iterable[Row]) -> Iterator[Row]:
    """Stops at the first row past a limit, so that no more is read."""
    chars = 0
    for count, row in enumerate(rows, 1):
        chars += len(row["text"]) if isinstance(row["text"], str) else 0
        if count > MAX_DIGEST_ARTICLES or chars > MAX_DIGEST_CHARS:
            raise TooLargeError(
                f"A digest's limit is {MAX_DIGEST_ARTICLES:,} articles and {MAX_DIGEST_CHARS:,} "
                "characters. Split the articles by day or by region."
            )
        yield row


def _rows(given: Any) -> list[dict[str, Any]]:
    if isinstance(given, Mapping) and "text" in given:
        raise InputError(
            "articles must be a list, not one article or columns. Give a list of rows."
        )
    if hasattr(type(given), "columns"):
        raise InputError("articles must be a list of rows. Give frame.to_dict('records').")
    missing = {"text": Unusable("It has no 'text' key.")}
    named = named_documents(given, "articles")
    rows = list(within_limits({**missing, **row, "id": name} for name, row in named))
    if not rows:
        raise InputError("There are no articles. Give at least one.")
    return rows


def _distinct(names: list[str]) -> list[str]:
    """The second "7" is "7 (2)"."""
    taken, uses, ids = set(names), dict[str, int](), []
    for name in names:
        key = name
        uses[name] = uses.get(name, 0) + 1
        if uses[name] > 1:
            while (key := f"{name} ({uses[name]})") in taken:
                uses[name] += 1
            taken.add(key)
        ids.append(key)
    return ids


def _one_line(cell: object) -> str:
    return "" if is_missing(cell) else " ".join(str(cell).split())


def _is_language(lang: str) -> bool:
    try:
        language_number(lang)
    except OptionError:
        return False
    return True


def _link(url: str) -> str | None:
    """A web address, with nothing in it that could end an attribute or a Markdown link."""
    if re.match(r"www\.|[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}/", url[:_URL_CHARS], re.IGNORECASE):
        url = f"https://{url}"
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    is_plain_host = re.fullmatch(r"[^\s\\@<>\"'%]+", parts.netloc)
    if parts.scheme not in ("http", "https") or not is_plain_host or len(url) > _URL_CHARS:
        return None
    unsafe = re.compile(r"[\x00-\x20\x7f\"<>\\`{|}^\u200e\u200f\u202a-\u202e\u2066-\u2069]")
    return unsafe.sub(lambda found: quote(found[0]), url) if parts.hostname else None
