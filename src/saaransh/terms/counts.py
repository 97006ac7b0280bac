"""Counts of terms in sentences. A term belongs to one article."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from saaransh.arrays import (
    Bools,
    Floats,
    Hashes,
    Ints,
    chain,
    equal_runs,
    owners,
    run_offsets,
    run_starts,
    sizes_of,
    sums,
    where,
)
from saaransh.text.sentences import Batch


@dataclass(frozen=True)
class Counts:
    """A sparse sentence-by-term table. Its entries are sorted by term, then by sentence."""

    entry_sentence: Ints
    entry_count: Ints
    term_entry: Ints  # (terms + 1,) offsets
    term_total: Ints  # occurrences in its article
    term_word: Ints  # the word of the batch where it first occurs

    @property
    def terms(self) -> int:
        return len(self.term_total)

    @cached_property
    def entry_term(self) -> Ints:
        return owners(self.term_entry)

    @cached_property
    def term_sentences(self) -> Ints:
        return sizes_of(self.term_entry)

    def entries_of(self, sentence: Ints, sentences: int) -> Ints:
        """The entries of some of a batch's `sentences`."""
        wanted = np.zeros(sentences, np.bool_)
        wanted[sentence] = True
        return where(wanted[self.entry_sentence])


def count_words(batch: Batch, word: Ints, hashes: Hashes | None = None) -> Counts:
    """Count the terms that start at these words; by default, the words themselves."""
    hashes = batch.word_hash[word] if hashes is None else hashes
    order, starts_term = equal_runs(hashes, batch.word_article[word])
    return tabulate(batch, word[order], starts_term)


def count_content_words(batch: Batch) -> Counts:
    return count_words(batch, where(~batch.word_is_stop))


def tabulate(batch: Batch, word: Ints, starts_term: Bools) -> Counts:
    """`word` lists the occurrences of one term after another, each term's in reading order."""
    sentence = batch.word_sentence[word]
    entry = run_offsets(starts_term | run_starts(sentence))
    term_entry = run_offsets(starts_term[entry[:-1]])
    term = entry[term_entry]
    return Counts(
        sentence[entry[:-1]], sizes_of(entry), term_entry, sizes_of(term), word[term[:-1]]
    )


def extend_ngrams(
    batch: Batch, n: int, word: Ints, hashes: Hashes, admitted: Ints
) -> tuple[Ints, Hashes]:
    """From n-grams, given as first words and hashes, to those one word longer.

    One is formed only if the two n-grams in it both start at `admitted` words, which leaves
    few beyond pairs.
    """
    is_admitted = np.zeros(len(batch.word_hash) + 1, np.bool_)
    is_admitted[admitted] = True
    extends = is_admitted[:-1] & is_admitted[1:]
    extends[batch.sentence_word[1:] - 1] = False
    kept = where(extends[word])
    word = word[kept]
    return word, chain(hashes[kept], batch.word_hash[word + n])


def lengths_and_shares(batch: Batch, counts: Counts) -> tuple[Floats, Floats]:
    """Each sentence's number of counted words, and each term's share of its article's."""
    sentence_total = sums(counts.entry_sentence, counts.entry_count, batch.sentences)
    article_total = sums(batch.sentence_article, sentence_total, batch.articles)
    return sentence_total, counts.term_total / article_total[batch.word_article[counts.term_word]]
