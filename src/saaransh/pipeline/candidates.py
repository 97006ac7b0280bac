"""Which sentences a summary may hold: not debris, not dropped, and not repeats."""

from functools import lru_cache

import numpy as np

from saaransh.arrays import Bools, Ints, equal_runs, offsets_of, scramble, sums, where
from saaransh.options import Options
from saaransh.text.sentences import Batch
from saaransh.text.words.lexicon import BOILERPLATE, Lexicon, build_lexicon


def find_candidates(batch: Batch, options: Options) -> Ints:
    """The sentences that count. An article with nothing but debris keeps its debris."""
    wanted = batch.sentence_words > 0
    if phrases := options.get("drop"):
        wanted = _unless_none_left(batch, wanted, ~_holds_phrase(batch, tuple(phrases)))
    if not options.get("keep_debris"):
        wanted = _unless_none_left(batch, wanted, ~batch.sentence_debris)
    sentence = where(wanted)
    if not len(sentence):
        return sentence
    # Words are tagged with their place in the sentence, so that order matters.
    place = np.arange(len(batch.word_hash)) - batch.sentence_word[batch.word_sentence]
    tagged = scramble(batch.word_hash * (2 * place + 1).view(np.uint64))
    total = np.concatenate((np.zeros(1, np.uint64), tagged.cumsum()))
    hashes = total[batch.sentence_word[sentence + 1]] - total[batch.sentence_word[sentence]]
    order, first = equal_runs(hashes, batch.sentence_article[sentence])
    return np.sort(sentence[order[first]])


def _unless_none_left(batch: Batch, wanted: Bools, allowed: Bools) -> Bools:
    left = sums(batch.sentence_article, wanted & allowed, batch.articles)
    none_left: Bools = left == 0
    return wanted & (allowed | none_left[batch.sentence_article])


def _holds_phrase(batch: Batch, phrases: tuple[str, ...]) -> Bools:
    words, listed = batch.reading.words, _phrase_lexicon(phrases)
    column = np.zeros(len(batch.reading.text_language), np.intp)
    roles, length = listed.phrase_roles(words, listed.index.find(words.hash), column)
    first = where(roles & BOILERPLATE)
    # A phrase may run over an end mark, and then both sentences go.
    edges = np.bincount(first, minlength=len(roles) + 1)
    edges -= np.bincount(first + length[first], minlength=len(roles) + 1)
    covered = offsets_of(edges.cumsum() > 0)
    start = batch.sentence_first_word
    holds: Bools = covered[start + batch.sentence_words] > covered[start]
    return holds


@lru_cache(maxsize=8)
def _phrase_lexicon(phrases: tuple[str, ...]) -> Lexicon:
    count = len(phrases)
    return build_lexicon(phrases, np.full(count, BOILERPLATE), np.zeros(count, np.intp), 1)
