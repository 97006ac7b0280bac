"""Any number of articles in, and each out again with its summary, in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from saaransh.methods import method_of
from saaransh.options import Options
from saaransh.pipeline.engine import Outcome, candidate_batch, summarize_batch
from saaransh.pipeline.inputs import ALL_DROPPED, NO_ROOM, NO_WORDS, Article, in_batches
from saaransh.pipeline.workers import pair_in_order
from saaransh.results import Summary
from saaransh.terms.corpus import CorpusTerms, find_corpus_terms
from saaransh.text.sentences import Batch, read_batch


def summarize_stream(
    articles: Iterable[Article], options: Options, corpus: CorpusTerms | None, jobs: int = 1
) -> Iterator[tuple[Article, Summary]]:
    """One pass, with checked options. The articles may be only a part of `corpus`'s."""
    # A function of the caller's may well not exist in another process.
    stays_here = method_of(options).neural or callable(options.get("tokenizer"))
    work, jobs = partial(_summarize, options, corpus), 1 if stays_here else jobs
    for batch, outcome in pair_in_order(work, in_batches(articles), jobs):
        for at, article in enumerate(batch):
            summary = summary_at(outcome, at, [article.text], options, article.fault)
            is_emptied = summary.error and outcome.has_words[at]
            yield article._replace(fault=summary.error) if is_emptied else article, summary


def corpus_terms(articles: Callable[[], Iterable[Article]], options: Options) -> CorpusTerms | None:
    """For `scope="corpus"`, which asks for the articles several times. Otherwise none is read."""
    if options.get("scope") != "corpus":
        return None
    return find_corpus_terms(
        lambda: (candidate_batch(read_articles(b), options)[0] for b in in_batches(articles()))
    )


def read_articles(articles: Sequence[Article]) -> Batch:
    return read_batch([each.text for each in articles], [each.lang for each in articles])


def summary_at(
    outcome: Outcome, at: int, documents: Sequence[str], options: Options, fault: str | None = None
) -> Summary:
    return Summary(
        outcome.texts[at],
        outcome.langs[at],
        str(options["method"]),
        outcome.truncated[at],
        outcome.query_matched[at],
        None if outcome.texts[at] else fault or _why_empty(outcome, at),
        documents,
        outcome.rows[outcome.article_row[at] : outcome.article_row[at + 1]],
    )


def _why_empty(outcome: Outcome, at: int) -> str:
    if outcome.truncated[at]:
        return NO_ROOM
    return ALL_DROPPED if outcome.has_words[at] else NO_WORDS


def _summarize(options: Options, corpus: CorpusTerms | None, batch: list[Article]) -> Outcome:
    titles, queries = [each.title for each in batch], [each.query for each in batch]
    return summarize_batch(read_articles(batch), titles, options, corpus, queries)
