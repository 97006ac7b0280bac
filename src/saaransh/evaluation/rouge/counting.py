"""The counting core of every ROUGE profile: what a candidate and its reference share.

Texts alternate (a candidate, its reference, a candidate, ...), so text t is in pair t // 2.
Counts are arrays of (3, pairs): shared, in the candidate, and in the reference.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from saaransh.arrays import (
    Array,
    Hashes,
    Ints,
    chain,
    equal_runs,
    offsets_of,
    owners,
    run_offsets,
    sizes_of,
    where,
)

_WORDS_AFTER_FIRST = np.array([0, 1, 3, 0]).reshape(4, 1, 1)  # of a term, in each metric


class Tokens(NamedTuple):
    hash: Hashes  # (words,)
    text_word: Ints  # (texts + 1,) offsets

    @property
    def pairs(self) -> int:
        return len(self.text_word) // 2

    @property
    def lengths(self) -> Ints:
        """(2, pairs): the words of each candidate, and of each reference."""
        return sizes_of(self.text_word).reshape(-1, 2).T


class Tally(NamedTuple):
    """Terms (words or n-grams) grouped into types: the equal terms of one pair."""

    position: Ints  # (terms,) sorted by type
    type_size: Ints  # (types,)
    type_first: Ints  # (types,) its first term
    type_pair: Ints  # (types,)
    in_reference: Ints  # (types,) how many of its terms
    hits: Ints  # (types,) as many as the text with fewer of it has

    def shared(self, pairs: int) -> Array:
        return np.bincount(self.type_pair, self.hits, pairs)

    def distinct_counts(self, pairs: int) -> Array:
        """Counts that take each text as a set."""
        sides = (self.hits, self.type_size - self.in_reference, self.in_reference)
        return np.array([np.bincount(self.type_pair, side > 0, pairs) for side in sides])

    def term_first(self) -> Ints:
        """For each term, the first of its type, or -1 if the other text lacks it."""
        first = np.empty_like(self.position)
        first[self.position] = np.where(self.hits, self.type_first, -1).repeat(self.type_size)
        return first


def tally(term_hash: Hashes, term_text: Ints) -> Tally:
    position, starts = equal_runs(term_hash, term_text // 2)
    run = run_offsets(starts)
    size, first = sizes_of(run), position[run[:-1]]
    in_reference = sizes_of(offsets_of(term_text[position] & 1)[run])
    hits = np.minimum(in_reference, size - in_reference)
    return Tally(position, size, first, term_text[first] // 2, in_reference, hits)


def count_overlaps(tokens: Tokens) -> Array:
    """The counts of ROUGE-1, -2, -4 and -L, as (4, 3, pairs).

    An n-gram can be shared only if its parts are, so each round sorts fewer terms.
    """
    counts = np.empty((4, 3, tokens.pairs))
    counts[:, 1:] = np.maximum(tokens.lengths - _WORDS_AFTER_FIRST, 0)
    word_text = owners(tokens.text_word)
    words = tally(tokens.hash, word_text)
    word_first = words.term_first()
    shared = where(word_first >= 0)
    start, term_hash = _join_halves(shared, tokens.hash[shared], word_text, 1)
    bigrams = tally(term_hash, word_text[start])
    kept = where(bigrams.term_first() >= 0)
    start, term_hash = _join_halves(start[kept], term_hash[kept], word_text, 2)
    for metric, terms in enumerate((words, bigrams, tally(term_hash, word_text[start]))):
        counts[metric, 0] = terms.shared(tokens.pairs)
    counts[3, 0] = _longest_subsequences(tokens, word_first, shared)
    return counts


def count_distinct_ngrams(tokens: Tokens) -> Array:
    """The counts of ROUGE-1, -2 and -4 over sets of n-grams, as (3, 3, pairs)."""
    word_text = owners(tokens.text_word)
    ngrams = [(np.arange(len(word_text)), tokens.hash)]
    for half in (1, 2):
        ngrams.append(_join_halves(*ngrams[-1], word_text, half))
    tallies = (tally(term_hash, word_text[start]) for start, term_hash in ngrams)
    return np.array([terms.distinct_counts(tokens.pairs) for terms in tallies])


def _join_halves(start: Ints, term_hash: Hashes, word_text: Ints, half: int) -> tuple[Ints, Hashes]:
    """From n-grams of `half` words, those twice as long whose every part is among them."""
    text = word_text[start]
    left = where((start[half:] - start[:-half] == half) & (text[half:] == text[:-half]))
    return start[left], chain(term_hash[left], term_hash[left + half])


def _longest_subsequences(tokens: Tokens, word_first: Ints, shared: Ints) -> list[int]:
    """Each shared word becomes one character, for rapidfuzz; the others cannot matter."""
    text_shared = shared.searchsorted(tokens.text_word)
    rank = np.empty_like(word_first)
    rank[shared] = np.arange(len(shared))
    # Numbered within the pair: below 256, rapidfuzz uses a plain table.
    letter = rank[word_first[shared]] - text_shared[:-1:2].repeat(sizes_of(text_shared[::2]))
    spelled = letter.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    texts = [spelled[start:end] for start, end in pairwise(text_shared.tolist())]
    return list(map(LCSseq.similarity, texts[::2], texts[1::2], strict=True))
