"""Chooses the sentences with the highest expected ROUGE-1 + ROUGE-2 F1.

For a summary of L words and a reference of R, that is (expected matches) / (L + R), up to a
constant. A word or pair that is already covered earns little or nothing more.
"""

import numpy as np

from saaransh.arrays import Array, Floats, Ints, offsets_of, tiled
from saaransh.model.features.evidence import Evidence
from saaransh.model.flaws import cannot_open, find_flawed, follows_directly
from saaransh.model.ledger import Chances, Ledger
from saaransh.ranking.selection import NEVER, grow
from saaransh.ranking.task import Task, query_bonus

# Greedy searches run side by side, each dividing a sentence's gain by its length to one of these
# powers, and the best summary wins. The last allows flaws, so that the rules never keep filler in
# place of the story. It can win only if the others are all far shorter.
_THRIFT = np.array([0, 0.5, 1, 0.25])
_MINDS_FLAWS = np.array([1, 1, 1, 0])
_FAR_SHORTER = 0.4
# Faults, on a scale where an expected F1 is below 1 and the best answer to a query gains 4.
_FLAW, _REPEAT = 2.0, 10.0
# A sentence repeats another if they share this much of the shorter one's content words.
_REPEAT_SHARE, _REPEAT_WORDS = 0.8, 3


def search(
    evidence: Evidence, chances: Chances, vectors: Array | None = None
) -> tuple[Floats, Floats]:
    """Each sentence's expected matches a word, and its priority.

    Sentence `vectors`, if given, also show which say the same: their product is 1 or more.
    """
    state = _Searches(evidence, chances, vectors)
    score = state.ledger.matches()[: evidence.batch.sentences] / evidence.batch.sentence_words
    priority = grow(state.batch, state.budget, state.gains, state.take).reshape(len(_THRIFT), -1)
    return score, priority[state.winners()[evidence.batch.sentence_article], np.arange(len(score))]


class _Searches:
    """The searches' summaries so far. Each has its own copy of every article, end to end."""

    def __init__(self, evidence: Evidence, chances: Chances, vectors: Array | None) -> None:
        source, task, copies = evidence.batch, evidence.passages.task, len(_THRIFT)
        sentence, article = tiled(source.sentences, copies), tiled(source.articles, copies)
        self.batch = source.keep(sentence, offsets_of(source.article_sentences[article]))
        self.budget = task.budget.keep(sentence, task.budget.article_room[article])
        self.ledger = Ledger(evidence, chances, copies)
        flaw = _FLAW * _MINDS_FLAWS.repeat(source.sentences)

        # For each sentence.
        self._index = np.arange(len(sentence))
        self._thrift = self.batch.sentence_words ** -_THRIFT.repeat(source.sentences)
        self._vectors = None if vectors is None else vectors[sentence]
        self._fixed_bonus = _steering(task)[sentence] - flaw * find_flawed(evidence)[sentence]
        self._flaw, self._cannot_open = flaw, cannot_open(evidence)[sentence]
        # "He said" after someone else's sentence would put words in the wrong mouth.
        self._unattributed = (evidence.sentence_leans & evidence.sentence_reports)[sentence]
        self._follows = follows_directly(source)[sentence]
        self._repeats = np.zeros(len(sentence), np.bool_)
        self._document = self._index - source.sentence_place[sentence]  # its first sentence
        self._opening = np.full(len(sentence), len(sentence))  # at that one, the first taken
        # For each summary.
        self._reference = evidence.article_reference[article]
        self._length = self._reference.copy()  # L + R
        self._matched, self._bonuses = np.zeros((2, len(article)))

    def gains(self) -> Floats:
        article = self.batch.sentence_article
        self._added = self.ledger.matches()
        matched, length = self._matched[article], self._length[article]
        rise = (matched + self._added) / (length + self.batch.sentence_words) - matched / length
        dangles = (
            self._cannot_open & (self._index < self._opening[self._document]) | self._unattributed
        )
        self._bonus = self._fixed_bonus - self._flaw * dangles - _REPEAT * self._repeats
        gain: Floats = rise * self._thrift + self._bonus
        return gain if self.budget.exact else np.where((gain > 0) | (matched == 0), gain, NEVER)

    def take(self, sentence: Ints) -> None:
        """Add these sentences, as the last call of `gains` rated them."""
        article = self.batch.sentence_article[sentence]
        self._matched[article] += self._added[sentence]
        self._bonuses[article] += self._bonus[sentence]
        self._length[article] += self.batch.sentence_words[sentence]
        np.minimum.at(self._opening, self._document[sentence], sentence)

        is_taken = np.zeros(len(self._index), np.bool_)
        is_taken[sentence] = True
        self._unattributed[1:] &= ~(is_taken[:-1] & self._follows[1:])
        # A summary that has stopped compares its sentences with any; it no longer matters.
        newest = np.zeros(len(self._matched), np.intp)
        newest[article] = sentence
        newest = newest[self.batch.sentence_article]
        smaller = np.minimum(self.ledger.content_words, self.ledger.content_words[newest])
        shared = self.ledger.cover(is_taken)
        self._repeats |= shared >= np.maximum(_REPEAT_SHARE * smaller, _REPEAT_WORDS)
        if self._vectors is not None:
            self._repeats |= (self._vectors * self._vectors[newest]).sum(axis=1) >= 1

    def winners(self) -> Ints:
        """Each article's best search. Ties go to the first."""
        merit = (self._matched / self._length + self._bonuses).round(9).reshape(len(_THRIFT), -1)
        words = (self._length - self._reference).reshape(merit.shape)
        merit[-1, words[:-1].max(axis=0) > _FAR_SHORTER * words[-1]] = NEVER
        winner: Ints = merit.argmax(axis=0)
        return winner


def _steering(task: Task) -> Floats:
    if task.relevance is None:
        return np.zeros(task.batch.sentences)
    bonus = query_bonus(task.relevance)
    if not task.in_order:
        # Beside an answer, an article's other sentences are its context; a book's are noise.
        answered = np.maximum.reduceat(task.relevance, task.batch.article_sentence[:-1]) > 0
        bonus -= _FLAW * (answered[task.batch.sentence_article] & (task.relevance == 0))
    return bonus
