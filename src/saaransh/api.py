"""The library's functions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal, Unpack

from saaransh.errors import EmptyTextError
from saaransh.options import Options, check, check_count
from saaransh.pipeline.engine import candidate_batch, sentence_rows, summarize_batch
from saaransh.pipeline.inputs import (
    NO_WORDS,
    Article,
    check_column,
    check_text,
    check_title,
    column_articles,
)
from saaransh.pipeline.stream import corpus_terms, summarize_stream, summary_at
from saaransh.results import Sentence, Summary, make_sentences
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch
lazy from saaransh.pipeline.digest import make_digest
lazy from saaransh.pipeline.digest.results import Digest
lazy from saaransh.pipeline.documents import Documents, Given, check_documents, read_together
lazy from saaransh.pipeline.passages import check_passages, check_question, compress_passages
lazy from saaransh.terms.keywords import find_keyphrases


def summarize(text: str, *, title: str | None = None, **options: Unpack[Options]) -> Summary:
    """Summarize one text. Raises `EmptyTextError` if it has no words."""
    options = check(options)
    articles = [Article(check_text(text), check_title(title), options.get("lang"))]
    ((_, summary),) = summarize_stream(articles, options, corpus_terms(lambda: articles, options))
    if summary.error == NO_WORDS:
        raise EmptyTextError(NO_WORDS)
    return summary


def summarize_many(
    texts: Iterable[str | None],
    *,
    titles: Iterable[str | None] | None = None,
    langs: Iterable[str | None] | None = None,
    queries: Iterable[str | None] | None = None,
    jobs: int = 1,
    **options: Unpack[Options],
) -> Iterator[Summary]:
    """Summarize each text, lazily and in order, in `jobs` processes.

    A text that is missing or unusable keeps its place: its summary is empty, and `.error` says
    why. `scope="corpus"` reads the texts several times, so it holds an iterator's in memory.
    """
    options = check(options)
    jobs = check_count("jobs", jobs)
    texts = check_column(texts, "texts")
    titles = None if titles is None else check_column(titles, "titles")
    langs = None if langs is None else check_column(langs, "langs")
    queries = None if queries is None else check_column(queries, "queries")

    def summaries(*columns: Any) -> Iterator[Summary]:
        if options.get("scope") == "corpus":
            columns = tuple(list(each) if isinstance(each, Iterator) else each for each in columns)
        articles = partial(column_articles, options.get("lang"), *columns)
        stream = summarize_stream(articles(), options, corpus_terms(articles, options), jobs)
        yield from (summary for _, summary in stream)

    return summaries(texts, titles, langs, queries)


def summarize_documents(
    documents: Documents,
    *,
    title: str | None = None,
    **options: Unpack[Options],
) -> Summary:
    """One summary of several documents, given by name or as a list (named "1", "2", ...).

    Each is a text, or a mapping with `text` and any of `id`, `title` and `date`. Without dates they
    are taken to be in order of time. Each sentence's `source` names its document, and its
    offsets count in that document.
    """
    options = check(options)
    members = check_documents(documents)
    title = check_title(title) or " ".join(
        dict.fromkeys(each.title for each in members if each.title)
    )
    outcome = summarize_batch(read_together(members, options.get("lang")), [title], options)
    summary = summary_at(outcome, 0, [each.text for each in members], options)
    summary._names = [each.name for each in members]
    return summary


def compress(passages: Iterable[str | None], query: str, **options: Any) -> list[Summary]:
    """What answers the query in each passage, in order. The length is for all of them together.

    A passage that does not help gets an empty summary. So does one that is missing or unusable,
    and then `.error` says why.
    """
    checked, query = check(options), check_question(query)
    articles = check_passages(passages, checked.get("lang"))
    return compress_passages(articles, query, checked) if articles else []


def digest(
    articles: Iterable[Given] | Mapping[str, Given],
    *,
    top: int | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    jobs: int = 1,
    **options: Unpack[Options],
) -> Digest:
    """Group articles into stories, within and across languages, and summarize each story.

    Each is a text, or a mapping with `text` and any of `id`, `title`, `date`, `url` and `lang`.
    The option `lang` is the reader's language. What cannot be used is named in `.notes`.
    """
    top = None if top is None else check_count("top", top)
    return make_digest(articles, check(options), top, date_order, check_count("jobs", jobs))


def keywords(text: str, *, top: int = 10, lang: str | None = None) -> list[str]:
    """At most `top` key words and phrases, the best first, spelled as in the text."""
    top = check_count("top", top)
    options = check({"lang": lang})
    batch, _ = candidate_batch(read_batch([check_text(text)], [options.get("lang")]), options)
    if not batch.articles:
        raise EmptyTextError(NO_WORDS)
    return find_keyphrases(batch, top)


def split_sentences(text: str, *, lang: str | None = None) -> Sequence[Sentence]:
    """Every sentence of a text, with its offsets. Raises `EmptyTextError` if it has no words."""
    return split_text(text, lang=lang)[1]


def split_text(text: str, *, lang: str | None = None) -> tuple[str, Sequence[Sentence]]:
    """A text's language and its sentences."""
    batch = read_batch([check_text(text)], [check({"lang": lang}).get("lang")])
    if not len(batch.reading.words.start):
        raise EmptyTextError(NO_WORDS)
    return languages()[batch.article_language[0]].code, make_sentences([text], sentence_rows(batch))
