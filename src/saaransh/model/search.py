"""Chooses the sentences with the highest expected ROUGE-1 + ROUGE-2 F1.

For a summary of L words and a reference of R, that is (expected matches) / (L + R), up to a
constant. Where a cap is to be filled, any sound sentence that adds matches is taken. A word or pair
that is already covered earns little or nothing more.
"""

import numpy as np

from saaransh.arrays import Array, Floats, Ints, offsets_of, tiled
from saaransh.model.essentials import find_essentials
from saaransh.model.features.evidence import Evidence
from saaransh.model.flaws import find_flawed, follows_directly, introductions, needs_context
from saaransh.model.ledger import Chances, Ledger
from saaransh.model.preferences import FLAW, bonus, opening_weight
from saaransh.model.retellings import Retellings
from saaransh.ranking.selection import NEVER, grow

# Greedy searches run side by side, each dividing a sentence's gain by its length to one of these
# powers, and the best summary wins. The last allows flaws, so that the rules never keep filler in
# place of the story. It can win only if the others are all far shorter.
_THRIFT = np.array([0.3, 0.7, 1, 0.25])
_MINDS_FLAWS = np.array([1, 1, 1, 0])
_FAR_SHORTER = 0.4
_REPEAT = 5 * FLAW
# Where the method chooses the length, this share of the reference makes it stop sooner.
_BREVITY = 0.8
_NEARLY_FULL = 1.15  # times the reference, or three quarters of the cap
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
        self._fills = task.fills
        joint = task.in_order and np.count_nonzero(source.article_is_joint)
        self._retellings = Retellings(evidence, copies) if joint else None
        essentials = find_essentials(evidence)

        # For each sentence.
        self._thrift = self.batch.sentence_words ** -_THRIFT.repeat(source.sentences)
        self._vectors = None if vectors is None else vectors[sentence]
        self._flaw = FLAW * _MINDS_FLAWS.repeat(source.sentences)
        if task.relevance is not None:  # a flaw is no reason to leave out the answer
            self._flaw = self._flaw * (1 - task.relevance[sentence])
        self._weight = opening_weight(evidence)[sentence]
        self._worth = essentials.worth[sentence]
        self._fixed_bonus = bonus(evidence, essentials)[sentence]
        self._fixed_bonus -= self._flaw * find_flawed(evidence, essentials)[sentence]
        # "He said" after someone else's sentence would put words in the wrong mouth.
        self._leans, self._may_lean = (
            (needs & ~essentials.stands_alone)[sentence] for needs in needs_context(evidence)
        )
        self._follows = follows_directly(source)[sentence]
        own = np.arange(len(sentence))
        self._introduction = own - sentence + introductions(evidence)[sentence]
        self._is_introduced = self._introduction == own
        self._runs_on, self._repeats = np.zeros((2, len(sentence)), np.bool_)
        # Each of several documents is entered at its opening, which says what it is about.
        self._opening = own - source.sentence_place[sentence]
        self._is_shut = (
            source.article_is_joint[source.sentence_article]
            & (evidence.sentence_place > 0)
            & task.in_order
        )[sentence]
        # For each summary.
        has_facts = np.logical_or.reduceat(essentials.worth > 0, source.article_sentence[:-1])
        brevity = np.where(has_facts | task.fills | task.budget.exact, 1, _BREVITY)
        self._reference = (brevity * evidence.article_reference)[article]
        self._length = self._reference.copy()  # L + R
        self._matched, self._bonuses = np.zeros((2, len(article)))

    def gains(self) -> Floats:
        article = self.batch.sentence_article
        self._added = self.ledger.matches() * self._weight + self._worth
        matched, length = self._matched[article], self._length[article]
        # Where the cap is to be filled, a sentence's words cost nothing but their room.
        longer = length if self._fills else length + self.batch.sentence_words
        rise = (matched + self._added) / longer - matched / length
        # What would only fill the cap, and not raise the F1, is not worth any risk.
        is_filler = self._added * length < matched * self.batch.sentence_words
        is_nearly_full = (self._length > (1 + _NEARLY_FULL) * self._reference)[article]
        leans = self._leans | is_filler & (self._may_lean | ~self._is_introduced | is_nearly_full)
        dangles = leans & ~self._runs_on | self._is_shut
        self._bonus = self._fixed_bonus - self._flaw * dangles - _REPEAT * self._repeats
        gain: Floats = np.minimum(rise * self._thrift, 1) + self._bonus
        return gain if self.budget.exact else np.where((gain > 0) | (matched == 0), gain, NEVER)

    def take(self, sentence: Ints) -> None:
        """Add these sentences, as the last call of `gains` rated them."""
        article = self.batch.sentence_article[sentence]
        self._matched[article] += self._added[sentence]
        self._bonuses[article] += self._bonus[sentence]
        self._length[article] += self.batch.sentence_words[sentence]

        is_taken = np.zeros(self.batch.sentences, np.bool_)
        is_taken[sentence] = True
        self._runs_on[1:] |= is_taken[:-1] & self._follows[1:]
        self._is_introduced |= is_taken[self._introduction]
        # A summary that has stopped compares its sentences with any; it no longer matters.
        newest = np.zeros(len(self._matched), np.intp)
        newest[article] = sentence
        newest = newest[self.batch.sentence_article]
        smaller = np.minimum(self.ledger.content_words, self.ledger.content_words[newest])
        shared = self.ledger.cover(is_taken)
        self._repeats |= shared >= np.maximum(_REPEAT_SHARE * smaller, _REPEAT_WORDS)
        if self._vectors is not None:
            self._repeats |= (self._vectors * self._vectors[newest]).sum(axis=1) >= 1
        if self._retellings:
            self._repeats |= self._retellings.after(is_taken)
            self._is_shut &= ~(is_taken | self._repeats)[self._opening]

    def winners(self) -> Ints:
        """Each article's best search. Ties go to the first."""
        merit = (self._matched / self._length + self._bonuses).round(9).reshape(len(_THRIFT), -1)
        words = (self._length - self._reference).reshape(merit.shape)
        merit[-1, words[:-1].max(axis=0) > _FAR_SHORTER * words[-1]] = NEVER
        winner: Ints = merit.argmax(axis=0)
        return winner
