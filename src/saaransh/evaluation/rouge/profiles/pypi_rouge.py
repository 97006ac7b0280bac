"""The `rouge` package, quirks included.

Sentences end at every "." and words at blanks, so letter case and other punctuation count.
Blanks alone between two stops are a word. N-grams are sets. Its ROUGE-L is the share of distinct
words in the union of sentences' subsequences, so it is ROUGE-Lsum too.
"""

import itertools

import numpy as np

from saaransh.arrays import Array, Ints, chain, offsets_of
from saaransh.evaluation.rouge.counting import Tokens, count_distinct_ngrams
from saaransh.evaluation.rouge.union import CANDIDATE, tally_union


def count(texts: list[str]) -> Array:
    tokens, sentence_word = _read(texts)
    counts = count_distinct_ngrams(tokens)[[0, 1, 2, 0]]
    counts[3, 0] = tally_union(tokens, sentence_word, CANDIDATE).distinct_counts(tokens.pairs)[0]
    return counts


def count_lsum(texts: list[str]) -> Array:
    counts: Array = count(texts)[3]
    return counts


def _read(texts: list[str]) -> tuple[Tokens, Ints]:
    pieces = [[] if text.isspace() else list(filter(None, text.split("."))) for text in texts]
    sentences = [piece.split() or [""] for text in pieces for piece in text]
    sentence_word = offsets_of(np.array(list(map(len, sentences)), np.intp))
    text_word = sentence_word[offsets_of(np.array(list(map(len, pieces))))]
    words = itertools.chain.from_iterable(sentences)
    number = np.fromiter(map(dict[str, int]().setdefault, words, itertools.count(1)), np.uint64)
    return Tokens(chain(number, number), text_word), sentence_word
