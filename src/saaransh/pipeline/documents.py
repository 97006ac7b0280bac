"""Several documents as one article, in order of time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from saaransh.errors import EmptyTextError, InputError
from saaransh.pipeline.dates import read_dates, seconds
from saaransh.pipeline.inputs import (
    NO_WORDS,
    check_column,
    check_string,
    check_text,
    check_title,
    is_missing,
)
from saaransh.text.sentences import Batch, read_batch

Given = str | Mapping[str, Any] | None  # a text, or a mapping with `text` and perhaps more
Documents = Mapping[str, Given] | Sequence[Given]


class Member(NamedTuple):
    name: str
    text: str
    title: str
    time: float  # -inf where no date is given


def check_documents(documents: Documents) -> list[Member]:
    """The undated in the order given, then the dated from the oldest."""
    members: dict[str, Member] = {}
    named = list(named_documents(documents))
    for (name, fields), time in zip(named, _times(named), strict=True):
        if name in members:
            raise InputError(f"Two documents are named {name!r}. Give each its own id.")
        if "text" not in fields:
            raise InputError(f"The document {name!r} has no 'text'. Put its text under that key.")
        text = (
            "" if is_missing(fields["text"]) else check_text(fields["text"], f"document {name!r}")
        )
        members[name] = Member(name, text, check_title(fields.get("title")), time)
    check_string("".join(each.text for each in members.values()), "set of documents")
    return sorted(members.values(), key=lambda each: each.time)


def read_together(members: Sequence[Member], lang: str | None) -> Batch:
    """One article, in the language of most of its words."""
    batch = read_batch([each.text for each in members], [lang] * len(members))
    if not len(batch.reading.words.start):
        raise EmptyTextError(NO_WORDS)
    together = batch.keep(np.arange(batch.sentences), np.array([0, batch.sentences]))
    language_words = np.bincount(batch.article_language, batch.article_words)
    return replace(together, article_language=language_words.argmax(keepdims=True))


def named_documents(
    documents: Iterable[Given] | Mapping[str, Given], what: str = "documents"
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each with its key, its `id`, or else its number from 1."""
    if isinstance(documents, Mapping):
        yield from ((str(name), _fields(each)) for name, each in documents.items())
        return
    for number, fields in enumerate(map(_fields, check_column(documents, what)), 1):
        yield str(number if is_missing(fields.get("id")) else fields["id"]), fields


def _fields(document: Given) -> Mapping[str, Any]:
    return document if isinstance(document, Mapping) else {"text": document}


def _times(named: Sequence[tuple[str, Mapping[str, Any]]]) -> list[float]:
    dates = read_dates([fields.get("date") for _, fields in named], None)
    for places, fault in (dates.unreadable, "cannot be read"), (dates.ambiguous, "is ambiguous"):
        for name, fields in (named[at] for at in places):
            raise InputError(
                f"The date of document {name!r}, {str(fields['date'])[:40]!r}, {fault}. "
                "Give a date object, or the year first, as in 2026-12-04."
            )
    return list(map(seconds, dates.moments))
