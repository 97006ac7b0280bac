"""The library's functions."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Unpack

import numpy as np

from saaransh.errors import EmptyTextError
from saaransh.methods import method_of
from saaransh.options import Options, check, check_count
from saaransh.pipeline.engine import (
    Articles,
    Outcome,
    candidate_batch,
    sentence_rows,
    summarize_articles,
    summarize_batch,
)
from saaransh.pipeline.inputs import NO_WORDS, check_column, check_text, check_title, in_batches
from saaransh.results import Sentence, Summary, make_sentences
from saaransh.terms.corpus import CorpusTerms, find_corpus_terms
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch
lazy from saaransh.pipeline.workers import map_in_order
lazy from saaransh.terms.keywords import find_keyphrases


def summarize(text: str, *, title: str | None = None, **options: Unpack[Options]) -> Summary:
    """Summarize one text. Raises `EmptyTextError` if it has no words."""
    options = check(options)
    articles = Articles([check_text(text)], [check_title(title)], [options.get("lang")])
    outcome = summarize_articles(articles, options, corpus_terms([text], None, options))
    (summary,) = _summaries(outcome, [[text]], {}, options)
    if summary.error:
        raise EmptyTextError(summary.error)
    return summary


def summarize_many(
    texts: Iterable[str | None],
    *,
    titles: Iterable[str | None] | None = None,
    langs: Iterable[str | None] | None = None,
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
    return _summarize_many(texts, titles, langs, jobs, options)


def summarize_documents(
    documents: Mapping[str, str] | Sequence[str],
    *,
    title: str | None = None,
    **options: Unpack[Options],
) -> Summary:
    """One summary of several documents, given by name or as a list (named "1", "2", ...).

    Each sentence's `source` names its document, and its offsets count in that document.
    """
    options = check(options)
    if not isinstance(documents, Mapping):
        numbered = enumerate(check_column(documents, "documents"), 1)
        documents = {str(number): text for number, text in numbered}
    texts = [check_text(text) for text in documents.values()]
    check_text("".join(texts), "set of documents")
    batch = read_batch(texts, [options.get("lang")] * len(texts))
    if not len(batch.reading.words.start):
        raise EmptyTextError(NO_WORDS)
    together = batch.keep(np.arange(batch.sentences), np.array([0, batch.sentences]))
    outcome = summarize_batch(together, [check_title(title)], options)
    (summary,) = _summaries(outcome, [texts], {}, options)
    summary._names = [str(name) for name in documents]
    return summary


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


def _summarize_many(
    texts: Iterable[str | None],
    titles: Iterable[str | None] | None,
    langs: Iterable[str | None] | None,
    jobs: int,
    options: Options,
) -> Iterator[Summary]:
    if options.get("scope") == "corpus":
        texts = list(texts) if isinstance(texts, Iterator) else texts
        langs = list(langs) if isinstance(langs, Iterator) else langs
    corpus = corpus_terms(texts, langs, options)
    yield from summarize_stream(texts, titles, langs, jobs, options, corpus)


def summarize_stream(
    texts: Iterable[str | None],
    titles: Iterable[str | None] | None,
    langs: Iterable[str | None] | None,
    jobs: int,
    options: Options,
    corpus: CorpusTerms | None,
) -> Iterator[Summary]:
    """One pass, with checked options. The texts may be only a part of what `corpus` came from."""
    sent: deque[tuple[list[str], dict[int, str]]] = deque()

    def batches() -> Iterator[Articles]:
        for articles, faults in in_batches(texts, titles, langs, options.get("lang")):
            sent.append((articles.texts, faults))
            yield articles

    work = partial(summarize_articles, options=options, corpus=corpus)
    outcomes: Iterator[Outcome] = map(work, batches())
    if jobs > 1 and not method_of(options).neural:
        outcomes = map_in_order(work, batches(), jobs)
    for outcome in outcomes:
        sources, faults = sent.popleft()
        yield from _summaries(outcome, zip(sources, strict=True), faults, options)


def corpus_terms(
    texts: Iterable[str | None], langs: Iterable[str | None] | None, options: Options
) -> CorpusTerms | None:
    """For `scope="corpus"`, and otherwise nothing is read."""
    if options.get("scope") != "corpus":
        return None
    return find_corpus_terms(
        lambda: (
            candidate_batch(read_batch(articles.texts, articles.langs), options)[0]
            for articles, _ in in_batches(texts, None, langs, options.get("lang"))
        )
    )


def _summaries(
    outcome: Outcome, documents: Iterable[Sequence[str]], faults: dict[int, str], options: Options
) -> Iterator[Summary]:
    method, rows, offsets = str(options["method"]), outcome.rows, outcome.article_row
    for at, (sources, text) in enumerate(zip(documents, outcome.texts, strict=True)):
        yield Summary(
            text,
            outcome.langs[at],
            method,
            outcome.truncated[at],
            outcome.query_matched[at],
            None if text else faults.get(at, NO_WORDS),
            sources,
            rows[offsets[at] : offsets[at + 1]],
        )
