"""A summary and keywords for each story, many stories at a time."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from saaransh.arrays import (
    Array,
    Ints,
    offsets_of,
    owners,
    run_offsets,
    run_starts,
    running_totals,
    where,
)
from saaransh.methods import method_of
from saaransh.options import Options
from saaransh.pipeline.engine import article_origins, candidate_batch, summarize_batch
from saaransh.pipeline.inputs import Article, in_batches
from saaransh.pipeline.stream import corpus_terms, summary_at
from saaransh.pipeline.workers import map_in_order
from saaransh.results import Sentence, Summary, make_sentences
from saaransh.terms.corpus import CorpusTerms
from saaransh.terms.keywords import keyphrases
from saaransh.text.sentences import Batch, read_batch

_KEYWORDS = 5
_KEYWORD_WORDS = 80  # an article's opening names its story, and the rest costs far more to read


class Told(NamedTuple):
    summary: str
    sentences: list[Sentence]
    keywords: list[str]
    truncated: bool
    query_matched: bool | None
    error: str | None


def tell(stories: Sequence[list[Article]], options: Options, jobs: int) -> list[Told]:
    """Each story is articles with words, in one language and in order of time."""
    corpus = corpus_terms(lambda: (each for story in stories for each in story), options)
    stays_here = method_of(options).neural or callable(options.get("tokenizer"))
    # A language at a time, so that its words stay in the caches.
    order = sorted(range(len(stories)), key=lambda at: stories[at][0].lang or "")
    wholes = (Article("".join(each.text for each in stories[at])) for at in order)
    remaining = (stories[at] for at in order)
    batches = (list(islice(remaining, len(batch))) for batch in in_batches(wholes))
    done = map_in_order(partial(_tell, options, corpus), batches, 1 if stays_here else jobs)
    told = dict(zip(order, chain.from_iterable(done), strict=True))
    return [told[at] for at in range(len(stories))]


def _tell(options: Options, corpus: CorpusTerms | None, stories: list[list[Article]]) -> list[Told]:
    articles = [each for story in stories for each in story]
    # Text 2n is article n's title, which counts for keywords alone.
    texts = [text for each in articles for text in (each.title, each.text)]
    read = read_batch(texts, [each.lang for each in articles for _ in range(2)])
    article, in_body = np.divmod(read.sentence_article, 2)
    story_article = offsets_of(np.array(list(map(len, stories))))
    story, body = owners(story_article)[article], where(in_body)
    titles = [" ".join(dict.fromkeys(a.title for a in each if a.title)) for each in stories]
    outcome = summarize_batch(_by_story(read, body, story), titles, options, corpus)
    outcome.rows["document"] = (article - story_article[story])[body]
    keywords = _keywords(_by_story(read, _openings(read), story), options)
    told = []
    for at, members in enumerate(stories):
        summary = summary_at(outcome, at, [each.text for each in members], options)
        rows = outcome.rows[outcome.article_row[at] : outcome.article_row[at + 1]]
        # Another order could take another number of tokens.
        sentences = _as_cut(_chosen(rows, members, "tokens" not in options), summary)
        text = " ".join(word for each in sentences for word in each.text.split())
        flags = summary.truncated, summary.query_matched, summary.error
        told.append(Told(text, sentences, keywords[at], *flags))
    return told


def _openings(read: Batch) -> Ints:
    """The first sentences of each text. Debris does not use up their room."""
    words = read.sentence_words * ~read.sentence_debris
    return where(running_totals(words, read.sentence_article) - words < _KEYWORD_WORDS)


def _keywords(stories: Batch, options: Options) -> list[list[str]]:
    keywords: list[list[str]] = [[] for _ in range(stories.articles)]
    prose, sentence = candidate_batch(stories, options)
    if prose.articles:
        origins = article_origins(stories, prose, sentence)
        for at, phrases in zip(origins, keyphrases(prose, _KEYWORDS), strict=True):
            keywords[at] = phrases
    return keywords


def _chosen(rows: Array, members: list[Article], lead_first: bool) -> list[Sentence]:
    """Article by article. One that gives its opening, which says what happened, may go first."""
    index = where(rows["selected"])
    if lead_first:
        document = rows["document"][index]
        place = index - rows["document"].searchsorted(document)
        index = index[place[document.searchsorted(document)].argsort(kind="stable")]
    chosen = make_sentences([a.text for a in members], rows[index], [a.id for a in members])
    return [each._replace(index=at) for at, each in zip(index.tolist(), chosen, strict=True)]


def _by_story(read: Batch, sentence: Ints, sentence_story: Ints) -> Batch:
    return read.keep(sentence, run_offsets(run_starts(sentence_story[sentence])))


def _as_cut(sentences: list[Sentence], summary: Summary) -> list[Sentence]:
    """A sentence that was cut to fit ends where the summary does."""
    if not summary.truncated or len(sentences) != 1:
        return sentences
    (whole,), letters = sentences, len("".join(summary.text.split()))
    kept = islice((at for at, c in enumerate(whole.text, 1) if not c.isspace()), letters)
    size = max(kept, default=0)
    return [whole._replace(text=whole.text[:size], end=whole.start + size)] if size else []
