"""Several documents tell one fact in different words. This finds what a summary has told."""

import numpy as np

from saaransh.arrays import Bools, Floats, sums, tiled
from saaransh.model.features.evidence import Evidence

# A sentence retells the summary if this share of its stems is there, weighted as below.
_TOLD_SHARE = 0.6
_TOLD_OPENING_SHARE = 0.45  # reports of one event open on the same fact, however they word it
# Less is enough for what an earlier document only foresaw, since a later one has the outcome.
_OVERTAKEN_SHARE = 0.25


class Retellings:
    """Like a `Ledger`, it holds several copies of a batch, each for a summary of its own."""

    def __init__(self, evidence: Evidence, copies: int) -> None:
        batch, stems = evidence.batch, evidence.stems.counts
        entry = tiled(len(stems.entry_term), copies)
        copy = np.arange(copies).repeat(len(stems.entry_term))
        self._sentence = stems.entry_sentence[entry] + copy * batch.sentences
        self._stem = stems.entry_term[entry] + copy * stems.terms
        # A stem that many sentences have names the event; a lone one is one writer's choice.
        weight = np.sqrt(np.minimum(stems.term_sentences, 4)) * ~batch.word_is_stop[stems.term_word]
        weight *= batch.article_is_joint[evidence.stems.article]
        self._weight = weight[stems.entry_term][entry]
        cues, latest = (
            evidence.sentence_cues,
            batch.sentence_document[batch.article_sentence[1:] - 1],
        )
        foresees = (cues.tentative > 0) & (batch.sentence_document < latest[batch.sentence_article])
        share = np.where(batch.sentence_place == 0, _TOLD_OPENING_SHARE, _TOLD_SHARE)
        share = np.tile(np.where(foresees, _OVERTAKEN_SHARE, share), copies)
        self._enough: Floats = share * sums(self._sentence, self._weight, len(share))
        self._told = np.zeros(copies * stems.terms, np.bool_)

    def after(self, is_taken: Bools) -> Bools:
        """Add these sentences, and say which sentences now only retell their summary."""
        self._told[self._stem[is_taken[self._sentence]]] = True
        told = sums(self._sentence, self._weight * self._told[self._stem], len(is_taken))
        return told > self._enough
