"""The model: three small networks and the priors."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Floats, Hashes, maxima
from saaransh.model.features.evidence import Evidence, Terms
from saaransh.model.features.lookups import look_up
from saaransh.model.features.sentences import sentence_features
from saaransh.model.features.terms import pair_features, word_features
from saaransh.model.ledger import Chances
from saaransh.model.network import Features, Network, sigmoid
from saaransh.model.priors import Priors
from saaransh.model.search import search
from saaransh.ranking.sections import Reach
from saaransh.ranking.selection import NEVER
from saaransh.ranking.task import Ranking

_OPENINGS_CHANCE = 0.1  # that several documents are summed up by the first sentence of each


class Model(NamedTuple):
    priors: Priors
    # For each sentence, logarithms of: the share of its words that a person's summary has, the
    # share of its pairs, and its merit beside the article's best sentence.
    sentences: Network
    words: Network  # logits of being in the summary once, and twice
    pairs: Network  # the logit of being in the summary
    reach: Reach  # how much of a long text it reads at once
    lead_chance: float  # see `_hedge`
    encoder: str = ""  # the sentence encoder whose features it also reads
    meaning: Network | None = None  # what those add to the outputs of `sentences`
    seen: Hashes = np.zeros(0, np.uint64)  # of the rows that `train` fitted it to

    def chances(self, evidence: Evidence, more_features: Features | None = None) -> Chances:
        lookups = look_up(evidence, self.priors)
        features = sentence_features(evidence, lookups) | (more_features or {})
        score = sentence_scores(features, self.sentences, self.meaning)
        logit = self.words(word_features(evidence, lookups, score))
        pair_logit = self.pairs(pair_features(evidence, lookups, score, logit[0]))
        once, twice = sigmoid(logit)
        return Chances(once, np.minimum(twice / once, 0.9), sigmoid(pair_logit[0]))

    def rank(
        self,
        evidence: Evidence,
        more_features: Features | None = None,
        vectors: Array | None = None,
    ) -> Ranking:
        chances = _hedge(evidence, self.chances(evidence, more_features), self.lead_chance)
        score, priority = search(evidence, chances, vectors)
        passage = evidence.passages.sentence_passage
        return Ranking(
            np.concatenate((score, [0]))[passage], np.concatenate((priority, [NEVER]))[passage]
        )


def sentence_scores(features: Features, network: Network, more: Network | None = None) -> Array:
    logarithm = network(features) + (more(features) if more else 0)
    scores: Array = np.exp(np.minimum(np.maximum(logarithm, -5), 0))
    return scores


def _hedge(evidence: Evidence, chances: Chances, lead_chance: float) -> Chances:
    """Allow that the summary is just the opening words, as it is at many a news desk.

    This costs little on sources like the training sets, and gains on those unlike them. It
    applies as the summary grows from 8% to 18% of the article: shorter ones are rarely copied.
    """
    batch, reference = evidence.batch, evidence.article_reference
    room = reference[batch.sentence_article] - evidence.sentence_words_before
    in_lead = np.minimum(room / batch.sentence_words, 1)
    weight = lead_chance * np.minimum(np.maximum(10 * reference / batch.article_words - 0.8, 0), 1)
    if np.count_nonzero(joint := batch.article_is_joint):
        # Of several documents, it is the opening sentence of each.
        in_lead = np.where(joint[batch.sentence_article], evidence.sentence_place == 0, in_lead)
        weight[joint] = _OPENINGS_CHANCE

    def mixed(chance: Floats, terms: Terms) -> Floats:
        counts = terms.counts
        lead = maxima(counts.entry_term, in_lead[counts.entry_sentence], counts.terms)
        hedged: Floats = chance + weight[terms.article] * (lead - chance)
        return hedged

    return chances._replace(
        word=mixed(chances.word, evidence.words), pair=mixed(chances.pair, evidence.pairs)
    )
