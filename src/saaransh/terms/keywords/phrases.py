"""The phrase that a key word is shown in: "Bank of Kerala" for "Kerala"."""

import numpy as np

from saaransh.arrays import Bools, Ints, chain, owners, run_offsets, scramble, where
from saaransh.terms.keywords.words import KeyWords, classes_of
from saaransh.text.sentences import Batch

_LONGEST_PHRASE = 4
_OFTEN = 4


def phrase_bounds(batch: Batch, words: KeyWords) -> tuple[Ints, Ints]:
    """For each word, the first and last words of the phrase that it stands in."""
    offsets = run_offsets(~np.roll(_is_bound_to_next(batch, words), 1))
    run, word = owners(offsets), np.arange(len(words.stem))
    first, last = offsets[run], offsets[run + 1] - 1
    is_phrase = last - first < _LONGEST_PHRASE  # more is a sentence that is said twice
    return np.where(is_phrase, first, word), np.where(is_phrase, last, word)


def _is_bound_to_next(batch: Batch, words: KeyWords) -> Bools:
    """Two key words are bound if they repeat and never part.

    For a capitalized name, or a pair that is said often, it is enough that one word never leaves
    the pair and the other is in it half the time. A name that repeats needs less still, and may
    have a stop word inside.
    """
    is_name = words.is_key & words.is_capitalized
    is_filler = batch.word_is_stop & ~words.is_key & ~words.is_capitalized & words.joins_next
    over_filler = is_name & np.roll(is_filler, -1) & np.roll(is_name, -2)
    left = where(words.joins_next & (over_filler | (words.is_key & np.roll(words.is_key, -1))))
    right = left + 1 + over_filler[left]
    stem = scramble(words.stem.astype(np.uint64))
    hashes = chain(chain(stem[left], stem[left + 1]), stem[right])
    pair, _ = classes_of(hashes, batch.word_article[left])
    together = np.bincount(pair)[pair]
    counts = np.bincount(words.stem, words.is_key)[words.stem[[left, right]]]
    rarer, commoner = counts.min(axis=0), counts.max(axis=0)

    repeats, are_names = together > 1, is_name[left] & is_name[right]
    holds = repeats & (together == commoner)
    holds |= (are_names | (together >= _OFTEN)) & (together == rarer) & (2 * together >= commoner)
    holds |= are_names & repeats & (2 * together >= rarer) & (3 * together >= commoner)
    holds &= repeats | ~over_filler[left]
    holds &= stem[left] != stem[right]
    is_bound = np.zeros(len(stem), np.bool_)
    is_bound[left[holds]] = is_bound[right[holds] - 1] = True
    return is_bound
