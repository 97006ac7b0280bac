"""One batch from raw text to chosen sentences. A single article is a batch of one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Ints, run_offsets, run_starts, sums, where
from saaransh.methods import method_of
from saaransh.options import Options
from saaransh.pipeline.candidates import find_candidates
from saaransh.ranking.budget import plan_budget
from saaransh.ranking.filler import cut_in_place_of_filler
from saaransh.ranking.selection import select, summary_texts
from saaransh.ranking.task import Task
from saaransh.results import SENTENCE_ROW
from saaransh.terms.corpus import CorpusTerms
from saaransh.text.languages import languages
from saaransh.text.sentences import Batch
lazy from saaransh.ranking.long_matches import with_long_matches

_TITLE_CHARS = 1000  # more is no title, and a long text would read it again for each section


class Outcome(NamedTuple):
    """A batch's summaries, in a form that is cheap to send between processes."""

    texts: list[str]
    langs: list[str]
    has_words: list[bool]
    truncated: list[bool]
    query_matched: list[bool | None]
    article_row: list[int]  # offsets
    rows: Array  # a `SENTENCE_ROW` for every sentence


def summarize_batch(
    whole: Batch,
    titles: Sequence[str],
    options: Options,
    corpus: CorpusTerms | None = None,
    queries: Sequence[str | None] = (),
) -> Outcome:
    """`queries` are the articles' own, with None where the option holds."""
    count, asked = whole.articles, _queries(whole, options, queries)
    outcome = Outcome(
        texts=[""] * count,
        langs=[languages()[number].code for number in whole.article_language.tolist()],
        has_words=(whole.article_words > 0).tolist(),
        truncated=[False] * count,
        query_matched=[False if query else None for query in asked],
        article_row=whole.article_sentence.tolist(),
        rows=sentence_rows(whole),
    )
    task, sentence = prepare_task(whole, titles, options, corpus, asked)
    if task is None:
        return outcome
    batch, budget = task.batch, task.budget
    score, priority = method_of(options).rank(task)
    chosen, truncated = cut_in_place_of_filler(task, score, *select(batch, budget, priority))
    is_cut = truncated
    if task.matches:
        batch, chosen, truncated, is_cut = with_long_matches(task, chosen, truncated)
        narrow_rows(outcome.rows, sentence, task.batch, batch)
    outcome.rows["score"][sentence], outcome.rows["selected"][sentence] = score, chosen

    origin = article_origins(whole, batch, sentence)
    for article, text in zip(origin, summary_texts(batch, budget, chosen, truncated), strict=True):
        outcome.texts[article] = text
    for at in where(is_cut).tolist():
        outcome.truncated[origin[at]] = True
    if task.matches:
        holds = chosen & task.matches.is_real & (batch.sentence_end > batch.sentence_start)
        answers = sums(batch.sentence_article, holds, batch.articles)
        for at in where(answers).tolist():
            outcome.query_matched[origin[at]] = True
    return outcome


def candidate_batch(whole: Batch, options: Options) -> tuple[Batch, Ints]:
    """The sentences that count, in the articles that have any, and their places in `whole`."""
    sentence = find_candidates(whole, options)
    return whole.keep(sentence, run_offsets(run_starts(whole.sentence_article[sentence]))), sentence


def article_origins(whole: Batch, batch: Batch, sentence: Ints) -> list[int]:
    """For each article of what `candidate_batch` returned, its place in `whole`."""
    origin: list[int] = whole.sentence_article[sentence[batch.article_sentence[:-1]]].tolist()
    return origin


def prepare_task(
    whole: Batch,
    titles: Sequence[str],
    options: Options,
    corpus: CorpusTerms | None = None,
    queries: Sequence[str | None] = (),
) -> tuple[Task | None, Ints]:
    batch, sentence = candidate_batch(whole, options)
    if not batch.articles:
        return None, sentence
    origin = article_origins(whole, batch, sentence)
    method = method_of(options)
    budget = plan_budget(batch, options, method.default_length)
    asked = _queries(whole, options, queries)
    asked = [asked[at] for at in origin]
    matches = method.match_query(batch, asked, options) if any(asked) else None
    return Task(
        batch, budget, options, [titles[at][:_TITLE_CHARS] for at in origin], matches, corpus
    ), sentence


def _queries(whole: Batch, options: Options, own: Sequence[str | None]) -> list[str]:
    """One for each article, empty where there is none."""
    shared = options.get("query") or ""
    return [(shared if each is None else each).strip() for each in own or [None] * whole.articles]


def narrow_rows(rows: Array, sentence: Ints, batch: Batch, narrowed: Batch) -> None:
    """Gives the rows of `batch`, which are at `sentence`, the offsets of what was kept of them."""
    if narrowed is not batch:
        rows["start"][sentence] += narrowed.sentence_start - batch.sentence_start
        rows["end"][sentence] += narrowed.sentence_end - batch.sentence_end


def sentence_rows(batch: Batch) -> Array:
    characters = batch.reading.words.characters
    document = characters.text_at(batch.sentence_start)
    rows = np.zeros(batch.sentences, SENTENCE_ROW)
    rows["start"] = batch.sentence_start - characters.text_start[document]
    rows["end"] = batch.sentence_end - characters.text_start[document]
    # Texts are either an article each, or all documents of one article.
    rows["document"] = document - batch.sentence_article
    return rows
