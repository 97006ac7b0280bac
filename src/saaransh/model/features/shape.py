"""Inputs of the sentence network that see the whole document: its end, headings, lists and kind."""

import numpy as np

from saaransh.arrays import Array, sums
from saaransh.model.features.cues import Cues
from saaransh.model.features.evidence import Evidence
from saaransh.model.features.lookups import Lookups
from saaransh.model.network import Features, named, stack
from saaransh.text.words import characters as kinds


def shape_features(evidence: Evidence, lookups: Lookups) -> Features:
    batch, (before, after) = evidence.batch, evidence.sentence_extent
    article, length = batch.sentence_article, batch.sentence_words
    first_kind = batch.reading.words.characters.kind[batch.sentence_start]
    share_before = before / (before + length + after)
    own = {
        **_wording(evidence, lookups),
        **named(Cues._fields, np.array(evidence.sentence_cues) > 0),
        "is_heading": evidence.sentence_is_heading,
        "is_item": (first_kind <= kinds.DIGIT) & (first_kind != kinds.QUOTE),
        "starts_small": first_kind == kinds.LOWER,
        "asks": evidence.sentence_asks,
    }
    block = stack(*own.values())
    means = np.add.reduceat(block, batch.article_sentence[:-1], axis=1) / batch.article_sentences
    index, wording = np.arange(batch.sentences), own["word_wording"] + own["pair_wording"]
    # The heading over a sentence, or else its document's first sentence.
    heading = np.maximum.accumulate(
        index * (evidence.sentence_is_heading | (batch.sentence_place == 0))
    )
    has_next = batch.sentence_position < batch.article_sentences[article] - 1
    words = batch.article_words
    return {
        **own,
        **named(own, 3 * means.take(article, axis=1), "usual_"),
        "previous_wording": wording[index - 1] * (batch.sentence_place > 0),
        "next_wording": wording.take(index + 1, mode="clip") * has_next,
        "heading_wording": wording[heading] * evidence.sentence_is_heading[heading],
        "after_heading": evidence.sentence_is_heading[heading] / (1 + index - heading),
        "words_after": np.log(1 + after / 20) / 2,
        "lateness": 20 / (20 + after),
        "through_document": 2 * share_before,
        "in_first_tenth": np.maximum(1 - 10 * share_before, 0),
        "in_last_tenth": np.maximum(10 * share_before - 9, 0),
        "article_words": np.log(words / 300)[article],
        "share_wanted": np.log(8 * evidence.article_reference / words)[article],
    }


def _wording(evidence: Evidence, lookups: Lookups) -> Features:
    """How much merit its words and pairs, such as "we propose", usually bring a sentence."""
    batch, words, pairs = evidence.batch, evidence.words, evidence.pairs
    root = np.sqrt(batch.sentence_words)

    def total(prior: Array, entry_term: Array, entry_sentence: Array) -> Array:
        return sums(entry_sentence, prior[entry_term], batch.sentences) / root

    word, pair = lookups.word_prior[2], lookups.pair_prior[2]
    return {
        "word_wording": total(word, words.counts.entry_term, words.counts.entry_sentence),
        "pair_wording": total(pair, pairs.counts.entry_term, pairs.counts.entry_sentence),
        "opening_wording": 2 * word[words.word_term[batch.sentence_word[:-1]]],
    }
