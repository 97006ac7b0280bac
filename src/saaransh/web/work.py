"""What the workers do: call the library, and return the reply's JSON ready to send."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from saaransh import api
from saaransh.errors import EmptyTextError, SaaranshError
from saaransh.evaluation.rouge import rouge, shared_spans
from saaransh.options import Options
from saaransh.results import Summary
from saaransh.web.lanes import attempt


class Upload(NamedTuple):
    data: bytes
    name: str  # for messages and the format; never a path


class Article(NamedTuple):
    text: str
    title: str | None
    options: Options


def to_json(value: object) -> bytes:
    # Half of a surrogate pair has no UTF-8; its backslash escape is also its JSON escape.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def summarize(article: Article) -> bytes:
    return to_json(api.summarize(article.text, title=article.title, **article.options).to_dict())


def summarize_each(articles: list[Article]) -> list[bytes | SaaranshError]:
    """What `summarize` gives for each, with those that have the same options in one batch."""
    groups = defaultdict[str, list[int]](list)
    for at, article in enumerate(articles):
        groups[repr(article.options)].append(at)
    replies: dict[int, bytes | SaaranshError] = {}
    for group in groups.values():
        found = attempt(partial(_summarize_alike, [articles[at] for at in group]))
        for place, at in enumerate(group):
            replies[at] = found if isinstance(found, SaaranshError) else found[place]
    return [replies[at] for at in range(len(articles))]


def _summarize_alike(articles: list[Article]) -> list[bytes | SaaranshError]:
    texts, titles, options = zip(*articles, strict=True)
    return [
        EmptyTextError(summary.error) if summary.error else to_json(summary.to_dict())
        for summary in api.summarize_many(texts, titles=titles, **options[0])
    ]


def summarize_many(
    texts: list[str | None], titles: list[str | None] | None, options: Options
) -> bytes:
    return _listed(api.summarize_many(texts, titles=titles, **options))


def compress(passages: list[str | None], query: str, options: Options) -> bytes:
    others = {name: value for name, value in options.items() if name != "query"}
    return _listed(api.compress(passages, query, **others))


def _listed(summaries: Iterable[Summary]) -> bytes:
    return b'{"summaries": [%b]}' % b", ".join(to_json(each.to_dict()) for each in summaries)


def digest(articles: Any, settings: dict[str, Any]) -> bytes:
    return to_json(api.digest(articles, **settings).to_dict())


def split(text: str, lang: str | None) -> bytes:
    lang, sentences = api.split_text(text, lang=lang)
    return to_json({"lang": lang, "sentences": [sentence.to_dict() for sentence in sentences]})


def keywords(text: str, top: int, lang: str | None) -> bytes:
    return to_json({"keywords": api.keywords(text, top=top, lang=lang)})


def score(candidates: Any, references: Any, profile: str) -> bytes:
    return to_json(rouge(candidates, references, profile=profile).to_dict())


def shared_words(candidate: str, reference: str) -> bytes:
    in_candidate, in_reference = shared_spans(candidate, reference)
    return to_json({"candidate": in_candidate, "reference": in_reference})
