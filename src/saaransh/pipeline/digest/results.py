"""What `digest` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from saaransh.results import Sentence


class Source(NamedTuple):
    """One article of a digest. What it does not have is None."""

    id: str
    title: str | None = None
    lang: str | None = None
    date: str | None = None  # ISO 8601, with a time and a zone if they were given
    url: str | None = None  # http or https only
    copy_of: str | None = None  # the id of the article whose text it repeats
    error: str | None = None  # why it has no text

    def to_dict(self) -> dict[str, Any]:
        return _given(self._asdict())


class Story(NamedTuple):
    title: str
    summary: str
    keywords: list[str]
    sentences: Sequence[Sentence]  # only the chosen; `source` is an article's id
    articles: Sequence[Source]  # the one that gave the title is first
    languages: dict[str, int]  # articles by language, the commonest first
    lang: str | None = None  # of the title, the summary and the keywords
    truncated: bool = False
    query_matched: bool | None = None  # None without a query
    error: str | None = None  # why the summary is empty

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.articles]

    def to_dict(self) -> dict[str, Any]:
        url = {each.id: each.url for each in self.articles}
        sentences = [each.to_dict() | {"url": url[each.source or ""]} for each in self.sentences]
        lists = {
            "sentences": list(map(_given, sentences)),
            "articles": [each.to_dict() for each in self.articles],
        }
        return _given({"title": self.title, "ids": self.ids} | self._asdict() | lists)


@dataclass(frozen=True)
class Digest:
    """Every article is in exactly one story, or else in `left_out`."""

    stories: Sequence[Story]  # the largest first; an article with no text is one, at the end
    left_out: Sequence[Source]  # the articles of the stories past `top`
    notes: Sequence[str]  # a line each, on what could not be used as it was given

    @property
    def articles(self) -> list[Source]:
        return [each for story in self.stories for each in story.articles] + [*self.left_out]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command line."""
        return {
            "stories": [each.to_dict() for each in self.stories],
            "left_out": [each.to_dict() for each in self.left_out],
            "notes": list(self.notes),
        }


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
