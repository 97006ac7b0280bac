"""The counting core of every ROUGE profile: what a candidate and its reference share.

Texts alternate (a candidate, its reference, a candidate, ...), so text t is in pair t // 2.
Counts are arrays of (3, pairs): shared, in the candidate, and in the reference.
"""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from saaransh.arrays import (
    Array,
    Bools,
    Hashes,
    Ints,
    chain,
    equal_runs,
    owners,
    run_offsets,
    sizes_of,
    where,
)


class Tokens(NamedTuple):
    hash: Hashes  # (words,)
    text_word: Ints  # (texts + 1,) offsets


class Matches(NamedTuple):
    """Terms (words or n-grams) looked up in the other text of their pair."""

    term_shared: Bools  # (terms,)
    term_first: Ints  # (terms,) where its pair first has it; only meaningful if it is shared
    pair_shared: Array  # (pairs,)


def match(term_hash: Hashes, term_text: Ints, pairs: int, *, distinct: bool = False) -> Matches:
    """A term counts as often as the text with fewer of it has it, or once if `distinct`."""
    position, starts = equal_runs(term_hash, term_text >> 1)
    run = run_offsets(starts)
    size, first = sizes_of(run), position[run[:-1]]
    in_reference = np.add.reduceat(term_text[position] & 1, run[:-1])
    hits = np.minimum(in_reference, size - in_reference)
    term_first = np.empty_like(position)
    term_first[position] = np.where(hits, first, -1).repeat(size)
    pair_shared = np.bincount(term_text[first] >> 1, hits > 0 if distinct else hits, pairs)
    return Matches(term_first >= 0, term_first, pair_shared)


def count_ngrams(tokens: Tokens, words: Matches, word_text: Ints) -> list[Array]:
    """The counts of ROUGE-1, -2 and -4.

    An n-gram can be shared only if both its halves are, so each round sorts fewer terms.
    """
    lengths = sizes_of(tokens.text_word).reshape(-1, 2).T
    counts = [np.vstack((words.pair_shared, lengths))]
    start, term_hash, shared = np.arange(len(word_text)), tokens.hash, words.term_shared
    for half in (1, 2):
        start, term_hash = _join_halves(start[shared], term_hash[shared], word_text, half)
        shared, _, pair_shared = match(term_hash, word_text[start], lengths.shape[1])
        counts.append(np.vstack((pair_shared, np.maximum(lengths - (2 * half - 1), 0))))
    return counts


def _join_halves(start: Ints, term_hash: Hashes, word_text: Ints, half: int) -> tuple[Ints, Hashes]:
    """From n-grams of `half` words, those twice as long whose every part is among them."""
    text = word_text[start]
    left = where((start[half:] - start[:-half] == half) & (text[half:] == text[:-half]))
    return start[left], chain(term_hash[left], term_hash[left + half])


def count_subsequence(tokens: Tokens, words: Matches) -> Array:
    """The counts of ROUGE-L, with each shared word as one character for rapidfuzz."""
    shared = where(words.term_shared)
    text_shared = shared.searchsorted(tokens.text_word)
    pair_start = text_shared[:-1:2].repeat(sizes_of(text_shared[::2]))
    # Numbered within the pair: below 256, rapidfuzz uses a plain table.
    letter = (words.term_shared.cumsum() - 1)[words.term_first[shared]] - pair_start
    spelled = letter.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    bounds = text_shared.tolist()
    texts = [spelled[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]
    longest = list(map(LCSseq.similarity, texts[::2], texts[1::2]))
    return np.vstack((longest, sizes_of(tokens.text_word).reshape(-1, 2).T))


def count_all(tokens: Tokens) -> Array:
    """The counts of ROUGE-1, -2, -4 and -L, as (4, 3, pairs)."""
    word_text = owners(tokens.text_word)
    words = match(tokens.hash, word_text, len(tokens.text_word) // 2)
    return np.array([*count_ngrams(tokens, words, word_text), count_subsequence(tokens, words)])
