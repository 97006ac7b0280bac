"""Retrieved passages, cut down together to what answers one question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from saaransh.errors import OptionError, TooLargeError
from saaransh.limits import MAX_PASSAGES, MAX_TEXT_CHARS
from saaransh.methods import method_of
from saaransh.options import Options
from saaransh.pipeline.candidates import find_candidates
from saaransh.pipeline.engine import narrow_rows, sentence_rows
from saaransh.pipeline.inputs import (
    NO_ROOM,
    NO_WORDS,
    Article,
    check_article,
    check_column,
    check_query,
    is_missing,
)
from saaransh.pipeline.stream import read_articles
from saaransh.ranking.answers import choose_answers
from saaransh.ranking.budget import plan_budget
from saaransh.results import Summary
from saaransh.text.languages import languages

_DEFAULT_LENGTH: Options = {"words": 75}


def check_question(query: object) -> str:
    if is_missing(query) or not (question := check_query(query).strip()):
        raise OptionError("The query is empty. Give a question, or some words to look for.")
    return question


def check_passages(passages: Iterable[str | None], lang: str | None) -> list[Article]:
    checked, size = [], 0
    for passage in check_column(passages, "passages"):
        checked.append(check_article(passage, None, lang))
        size += len(checked[-1].text)
        if size > MAX_TEXT_CHARS or len(checked) > MAX_PASSAGES:
            raise TooLargeError(
                f"The passages are past the limit of {MAX_PASSAGES:,}, with "
                f"{MAX_TEXT_CHARS:,} characters in all. Give fewer."
            )
    return checked


def compress_passages(passages: Sequence[Article], query: str, options: Options) -> list[Summary]:
    """The options have been checked."""
    whole = read_articles(passages)
    rows = sentence_rows(whole)
    summaries = [
        Summary(
            "",
            languages()[language].code,
            str(options["method"]),
            False,
            False,
            passage.fault or (None if words else NO_WORDS),
            [passage.text],
            rows[first:stop],
        )
        for passage, language, words, (first, stop) in zip(
            passages,
            whole.article_language.tolist(),
            whole.article_words.tolist(),
            pairwise(whole.article_sentence.tolist()),
            strict=True,
        )
    ]
    language = np.bincount(whole.article_language, whole.article_words).argmax(keepdims=True)
    together = replace(
        whole, article_sentence=np.array([0, whole.sentences]), article_language=language
    )
    if not len(sentence := find_candidates(together, options)):
        return summaries
    batch = together.keep(sentence)
    matches = method_of(options).match_query(batch, [query], options)
    rows["score"][sentence] = matches.relevance
    if not np.count_nonzero(matches.is_real):
        return summaries
    narrowed, chosen = choose_answers(batch, plan_budget(batch, options, _DEFAULT_LENGTH), matches)
    narrow_rows(rows, sentence, batch, narrowed)
    rows["selected"][sentence[chosen]] = True
    length = batch.sentence_end - batch.sentence_start
    is_cut = narrowed.sentence_end - narrowed.sentence_start < length
    for at, text in zip(chosen.tolist(), narrowed.sentence_texts(chosen), strict=True):
        summary = summaries[whole.sentence_article[sentence[at]]]
        summary.text = f"{summary.text} {text}".lstrip()
        summary.truncated |= bool(is_cut[at])
        summary.query_matched = bool(text)
        summary.error = None if text else NO_ROOM
    return summaries
