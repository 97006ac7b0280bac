"""What each sentence is still worth to a summary, given the sentences already in it."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Bools, Floats, spans, sums, tiled, where
from saaransh.model.features.evidence import Evidence

PAIR_WEIGHT = 1.5


class Chances(NamedTuple):
    """The probability of being in a person's summary."""

    word: Floats  # (words,)
    word_again: Floats  # (words,) of being there once more, given that it is there
    pair: Floats  # (pairs,)


class Ledger:
    """Holds several copies of a batch, end to end, each for a summary of its own.

    Only a term that sentences share can lose worth, so only such terms have entries.
    """

    def __init__(self, evidence: Evidence, chances: Chances, copies: int) -> None:
        batch, words, pairs = evidence.batch, evidence.words.counts, evidence.pairs.counts
        again = chances.word_again[words.entry_term]
        left = again**words.entry_count  # the share of a word's worth that an entry leaves
        sentence = np.concatenate((words.entry_sentence, pairs.entry_sentence))
        term = np.concatenate((words.entry_term, pairs.entry_term + words.terms))
        word_worth = chances.word[words.entry_term] * (1 - left) / (1 - again)
        worth = np.concatenate((word_worth, PAIR_WEIGHT * chances.pair[pairs.entry_term]))
        holders = np.concatenate((words.term_sentences, pairs.term_sentences))[term]
        is_content = np.zeros(len(term), np.bool_)
        is_content[: len(left)] = ~batch.word_is_stop[words.term_word][words.entry_term]

        original = tiled(batch.sentences, copies)
        self._unshared_worth = sums(sentence, worth * (holders == 1), batch.sentences)[original]
        self.content_words = sums(sentence, is_content, batch.sentences)[original]

        shared = where(holders > 1)
        in_copy, copy = tiled(len(shared), copies), np.arange(copies).repeat(len(shared))
        entry, term = shared[in_copy], term[shared]
        self._entry_sentence = sentence[entry] + copy * batch.sentences
        self._entry_worth, self._entry_is_content = worth[entry], is_content[entry]
        self._entry_left = np.concatenate((left, [0])).take(entry, mode="clip")
        # A term's entries are side by side: where they start, and how many they are.
        self._entry_first = term.searchsorted(term)[in_copy] + copy * len(shared)
        self._entry_holders = holders[entry]

    def matches(self) -> Floats:
        """What each sentence would add to its summary's expected matches."""
        unshared = self._unshared_worth
        return unshared + sums(self._entry_sentence, self._entry_worth, len(unshared))

    def cover(self, is_taken: Bools) -> Floats:
        """Take at most one sentence an article. Returns the content words each shares with it."""
        taken = where(is_taken[self._entry_sentence])
        holders = self._entry_holders[taken]
        entry = spans(self._entry_first[taken], holders)
        self._entry_worth[entry] *= self._entry_left[taken].repeat(holders)
        return sums(self._entry_sentence[entry], self._entry_is_content[entry], len(is_taken))
