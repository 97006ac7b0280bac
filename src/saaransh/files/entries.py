"""What a batch's workers do: articles or groups in, and an entry for each out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from saaransh.errors import EmptyTextError
from saaransh.files.journal import Entry
from saaransh.files.resuming import digest
from saaransh.options import Options
from saaransh.pipeline.engine import article_origins, candidate_batch
from saaransh.pipeline.inputs import NO_WORDS, Article
from saaransh.pipeline.stream import read_articles, summarize_stream
from saaransh.results import Summary
from saaransh.terms.corpus import CorpusTerms
from saaransh.text.languages import UNKNOWN
from saaransh.text.sentences import Batch
lazy from saaransh.api import summarize_documents
lazy from saaransh.pipeline.documents import check_documents, read_together
lazy from saaransh.terms.keywords import keyphrases

_AS_THEY_ARE = ("lang", "truncated", "error", "query_matched")


class Group(NamedTuple):
    head: Article  # its id, first line, language, query and fault; it has no text
    ids: list[str]  # of all its rows
    documents: dict[str, dict[str, Any]]  # the rows that have an article, by place in `ids`
    digest: int


class Recipe(NamedTuple):
    options: Options
    results: Sequence[str]  # the columns after the id
    keywords: int | None
    corpus: CorpusTerms | None = None

    def article_entries(self, articles: list[Article]) -> list[Entry]:
        done = summarize_stream(articles, self.options, self.corpus)
        found = self._keywords(read_articles(articles)) if self.keywords else [[]] * len(articles)
        return [
            self._entry(article, summary, digest(given), keywords=keywords)
            for given, (article, summary), keywords in zip(articles, done, found, strict=True)
        ]

    def group_entries(self, groups: list[Group]) -> list[Entry]:
        return list(map(self._group_entry, groups))

    def _group_entry(self, group: Group) -> Entry:
        head, options = group.head, self.options.copy()
        options["lang"], options["query"] = head.lang, head.query or options.get("query")
        try:
            summary = summarize_documents(group.documents, **options)
        except EmptyTextError:
            cells: dict[str, Any] = {"offsets": [], "sources": [], "keywords": [], "ids": group.ids}
            error, lang = head.fault or NO_WORDS, head.lang or UNKNOWN
            blank = {"summary": "", "lang": lang, "truncated": False, "error": error}
            result = map((cells | blank).get, self.results)
            return Entry(head.line, head.fault, None, [head.id, *result], group.digest)
        keywords = []
        if self.keywords:
            (keywords,) = self._keywords(read_together(check_documents(group.documents), head.lang))
        chosen = (each for each in summary.sentences if each.selected)
        return self._entry(
            head._replace(fault=summary.error),
            summary,
            group.digest,
            keywords=keywords,
            ids=group.ids,
            sources=[group.ids[int(str(each.source))] for each in chosen],
        )

    def _keywords(self, whole: Batch) -> list[list[str]]:
        batch, sentence = candidate_batch(whole, self.options)
        origins = article_origins(whole, batch, sentence)
        found = dict(zip(origins, keyphrases(batch, self.keywords or 0), strict=True))
        return [found.get(at, []) for at in range(whole.articles)]

    def _entry(self, article: Article, summary: Summary, digest: int, **cells: Any) -> Entry:
        cells |= {name: getattr(summary, name) for name in self.results if name in _AS_THEY_ARE}
        cells["summary"] = summary.text
        if "offsets" in self.results:
            cells["offsets"] = summary.spans
        result = [article.id, *(cells[name] for name in self.results)]
        return Entry(article.line, article.fault, summary.query_matched, result, digest)
