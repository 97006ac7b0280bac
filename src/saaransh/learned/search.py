"""Chooses the sentences with the highest expected ROUGE-1 + ROUGE-2 F1.

For a summary of L words and a reference of R, that is (expected matches) / (L + R), up to a
constant. A word or pair that is already covered earns little or nothing more.
"""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Floats, Ints, offsets_of, spans, sums, where
from saaransh.job import query_bonus
from saaransh.learned.evidence import Evidence
from saaransh.learned.flaws import find_flawed, follows_directly
from saaransh.selection import NEVER, Budget, grow

_PAIR_WEIGHT = 1.5
# Three greedy searches run side by side, each dividing a sentence's gain by its length to one
# of these powers, and the best summary wins.
_THRIFT = np.array([0, 0.5, 1])
# Faults, on a scale where an expected F1 is below 1 and the best answer to a query gains 4.
_FLAW, _REPEAT = 2.0, 10.0
# A sentence repeats another if they share this much of the shorter one's content words.
_REPEAT_SHARE, _REPEAT_WORDS = 0.8, 3
_REPEAT_COSINE = 0.8


class Chances(NamedTuple):
    """The probability of being in a person's summary."""

    word: Floats  # (words,)
    word_again: Floats  # (words,) of being there once more, given that it is there
    pair: Floats  # (pairs,)


def search(
    evidence: Evidence, chances: Chances, vectors: Array | None = None
) -> tuple[Floats, Floats]:
    """Each sentence's expected matches a word, and its priority.

    Sentence `vectors`, if given, also show which sentences say the same.
    """
    state = _Searches(evidence, chances, vectors)
    score = state.matches()[: evidence.batch.sentences] / evidence.batch.sentence_words
    priority = grow(state.batch, state.budget, state.gains, state.take)
    return score, priority.reshape(len(_THRIFT), -1)[state.winners()]


class _Searches:
    """The searches' summaries so far. Each has its own copy of every article, end to end."""

    def __init__(self, evidence: Evidence, chances: Chances, vectors: Array | None) -> None:
        self._source = source = evidence.batch
        job, runs = evidence.passages.job, len(_THRIFT)
        sentence, article = _copies(source.sentences), _copies(source.articles)
        self.batch = source.keep(sentence, offsets_of(source.article_sentences[article]))
        self.budget = Budget(
            job.budget.unit, job.budget.sentence_cost[sentence], job.budget.article_room[article]
        )
        self._vectors = None if vectors is None else vectors[sentence]
        self._tabulate(evidence, chances)
        self._thrift = self.batch.sentence_words ** -_THRIFT.repeat(source.sentences)
        bonus = -_FLAW * find_flawed(evidence)
        self._bonus = (bonus if job.relevance is None else bonus + query_bonus(job.relevance))[
            sentence
        ]
        self._leans = _FLAW * evidence.sentence_leans[sentence]
        self._repeats = np.zeros(len(sentence), np.bool_)
        # "He said" after someone else's sentence would put words in the wrong mouth.
        self._unattributed = (evidence.sentence_leans & evidence.sentence_reports)[sentence]
        self._follows = follows_directly(source)[sentence]
        self._index = np.arange(len(sentence))
        self._opening = np.full(runs * source.articles, len(sentence))
        self._length = evidence.article_reference[article]
        self._matched, self._extras = np.zeros((2, runs * source.articles))

    def _tabulate(self, evidence: Evidence, chances: Chances) -> None:
        """Entries for the terms that sentences share; the rest are summed once, as `_own`."""
        source, words, pairs = self._source, evidence.words.counts, evidence.pairs.counts
        again = chances.word_again[words.entry_term]
        left = again**words.entry_count  # the share of a term's worth that an entry leaves
        sentence = np.concatenate((words.entry_sentence, pairs.entry_sentence))
        term = np.concatenate((words.entry_term, pairs.entry_term + words.terms))
        worth = np.concatenate(
            (
                chances.word[words.entry_term] * (1 - left) / (1 - again),
                _PAIR_WEIGHT * chances.pair[pairs.entry_term],
            )
        )
        holders = np.concatenate((words.term_sentences, pairs.term_sentences))
        is_shared = holders[term] > 1
        self._own = sums(sentence, worth * ~is_shared, source.sentences)[_copies(source.sentences)]
        is_content = np.zeros(len(term), np.bool_)
        is_content[: len(left)] = ~source.word_is_stop[words.term_word][words.entry_term]
        content = sums(sentence, is_content, source.sentences)
        self._content = content[_copies(source.sentences)]

        shared = where(is_shared)
        entry = shared[_copies(len(shared))]
        run = np.arange(len(_THRIFT)).repeat(len(shared))
        self._entry_sentence = sentence[entry] + run * source.sentences
        self._entry_worth = worth[entry]
        self._entry_is_content = is_content[entry]
        self._entry_left = np.append(left, 0).take(entry, mode="clip")
        # A term's entries are side by side: where they start, and how many they are.
        self._entry_holders = holders[term[entry]]
        first = term[shared].searchsorted(term[shared])
        self._entry_first = first[_copies(len(shared))] + run * len(shared)

    def matches(self) -> Floats:
        """What each sentence would add to its summary's expected matches."""
        return self._own + sums(self._entry_sentence, self._entry_worth, len(self._own))

    def gains(self) -> Floats:
        article = self.batch.sentence_article
        self._added = self.matches()
        matched, length = self._matched[article], self._length[article]
        gain = (matched + self._added) / (length + self.batch.sentence_words) - matched / length
        dangles = (self._index < self._opening[article]) | self._unattributed
        self._extra = self._bonus - self._leans * dangles - _REPEAT * self._repeats
        gain = gain * self._thrift + self._extra
        return gain if self.budget.exact else np.where((gain > 0) | (matched == 0), gain, NEVER)

    def take(self, sentence: Ints) -> None:
        article, every = self.batch.sentence_article[sentence], self.batch.sentence_article
        self._matched[article] += self._added[sentence]
        self._extras[article] += self._extra[sentence]
        self._length[article] += self.batch.sentence_words[sentence]
        self._opening[article] = np.minimum(self._opening[article], sentence)

        is_taken = np.zeros(len(every), np.bool_)
        is_taken[sentence] = True
        self._unattributed[1:] &= ~(is_taken[:-1] & self._follows[1:])
        taken = where(is_taken[self._entry_sentence])
        holders = self._entry_holders[taken]
        entry = spans(self._entry_first[taken], holders)
        self._entry_worth[entry] *= self._entry_left[taken].repeat(holders)

        common = sums(self._entry_sentence[entry], self._entry_is_content[entry], len(every))
        taken_content = np.zeros(len(self._matched))
        taken_content[article] = self._content[sentence]
        smaller = np.minimum(self._content, taken_content[every])
        self._repeats |= common >= np.maximum(_REPEAT_SHARE * smaller, _REPEAT_WORDS)
        if self._vectors is not None:
            taken_vector = np.zeros((len(self._matched), self._vectors.shape[1]), np.float32)
            taken_vector[article] = self._vectors[sentence]
            self._repeats |= (self._vectors * taken_vector[every]).sum(axis=1) >= _REPEAT_COSINE

    def winners(self) -> tuple[Ints, Ints]:
        """For each sentence, the search that did best on its article, and its own number."""
        merit = (self._matched / self._length + self._extras).round(9)
        winner = merit.reshape(len(_THRIFT), -1).argmax(axis=0)
        return winner[self._source.sentence_article], np.arange(self._source.sentences)


def _copies(count: int) -> Ints:
    return np.concatenate([np.arange(count)] * len(_THRIFT))
