"""The inputs of the networks for words and for word pairs, under the rules of `sentences`.

`sentence_score` is what the sentence network gave: see `Model.sentences` for its three rows.
"""

import numpy as np

from saaransh.arrays import Array, Ints, maxima, sums
from saaransh.model.features.evidence import Evidence
from saaransh.model.features.lookups import Lookups
from saaransh.model.network import Features, named, stack
from saaransh.model.priors import ROWS
from saaransh.text.words import characters as kinds


def word_features(evidence: Evidence, lookups: Lookups, sentence_score: Array) -> Features:
    batch, words, stems = evidence.batch, evidence.words, evidence.stems
    counts, first = words.counts, words.counts.term_word
    stem, kind, term = stems.word_term[first], evidence.word_kind[first], counts.entry_term
    word_share, pair_share, merit = sentence_score.take(counts.entry_sentence, axis=1)
    stem_merit = sentence_score[2][stems.counts.entry_sentence]
    earliness = (10 / (10 + evidence.sentence_words_before)).astype(np.float32)
    first_sentence = counts.entry_sentence[counts.term_entry[:-1]]
    last_sentence = counts.entry_sentence[counts.term_entry[1:] - 1]
    amounts = {
        "count": counts.term_total,
        "stem_count": stems.counts.term_total[stem],
        "share_of_sentences": counts.term_sentences / batch.article_sentences[words.article] * 8,
        "length": evidence.word_length[first] / 4,
        "earliness": maxima(term, earliness[counts.entry_sentence], counts.terms),
        "place_in_sentence": _place_in_sentence(evidence, first),
        "best_pair_share": 4 * maxima(term, pair_share, counts.terms),
        "best_merit": 4 * maxima(term, merit, counts.terms),
        "summed_word_share": 4 * sums(term, word_share, counts.terms),
        "summed_pair_share": 4 * sums(term, pair_share, counts.terms),
        "summed_merit": 4 * sums(term, merit, counts.terms),
        "best_word_share": 4 * maxima(term, word_share, counts.terms),
        "reach": (last_sentence - first_sentence + 1) / batch.article_sentences[words.article] * 4,
        "stem_merit": 4 * sums(stems.counts.entry_term, stem_merit, stems.counts.terms)[stem],
    }
    terms, letters = (
        np.bincount(words.article),
        np.bincount(batch.word_article, evidence.word_length),
    )
    of_article = {
        "article_words": np.log(batch.article_words / 300),
        "article_commonness": np.bincount(words.article, lookups.word_prior[0]) / terms,
        "article_word_length": letters / batch.article_words / 3,
        **_of_kind(evidence, sentence_score),
    }
    return {
        **_logarithms(amounts),
        "ends_sentence": first + 1 == batch.sentence_word[first_sentence + 1],
        "is_single": counts.term_total == 1,
        "is_stop_word": batch.word_is_stop[first],
        "is_number": kind == kinds.DIGIT,
        "is_capitalized": kind == kinds.UPPER,
        "is_lower_case": kind == kinds.LOWER,
        "in_title": lookups.word_in_title,
        "stem_in_title": lookups.stem_in_title[stem],
        **named(ROWS, lookups.word_prior),
        **lookups.request(words.article),
        **named(of_article, stack(*of_article.values()).take(words.article, axis=1)),
    }


def pair_features(
    evidence: Evidence, lookups: Lookups, sentence_score: Array, word_logit: Array
) -> Features:
    batch, words, pairs = evidence.batch, evidence.words, evidence.pairs
    counts, first = pairs.counts, pairs.counts.term_word
    pair_share = sentence_score[1][counts.entry_sentence]
    word_names = ("chance", "commonness", "count")
    of_word = stack(word_logit / 2, lookups.word_prior[0], np.log(words.counts.term_total))
    first_end = evidence.word_start[first] + evidence.word_length[first]
    of_kind = _of_kind(evidence, sentence_score)
    amounts = {
        "count": counts.term_total,
        "place_in_sentence": _place_in_sentence(evidence, first),
        "best_pair_share": 4 * maxima(counts.entry_term, pair_share, counts.terms),
        "summed_pair_share": 4 * sums(counts.entry_term, pair_share, counts.terms),
        "first_word_share": 4 * sentence_score[0][batch.word_sentence[first]],
    }
    return {
        **_logarithms(amounts),
        **named(word_names, of_word.take(words.word_term[first], axis=1), "left_"),
        **named(word_names, of_word.take(words.word_term[first + 1], axis=1), "right_"),
        "has_mark_inside": batch.reading.words.characters.kind[first_end] > kinds.SPACE,
        "in_title": lookups.pair_in_title,
        **named(ROWS, lookups.pair_prior),
        **lookups.request(pairs.article),
        **named(of_kind, stack(*of_kind.values()).take(pairs.article, axis=1)),
    }


def _of_kind(evidence: Evidence, sentence_score: Array) -> Features:
    """For each article, how much of it the sentence network expects a summary to copy."""
    batch = evidence.batch
    means = np.add.reduceat(sentence_score, batch.article_sentence[:-1], axis=1)
    names = ("word_share", "pair_share", "merit")
    return {
        **named(names, np.log(5 * means / batch.article_sentences), "article_"),
        "share_wanted": np.log(8 * evidence.article_reference / batch.article_words),
    }


def _logarithms(amounts: Features) -> Features:
    block = stack(*amounts.values())
    return named(amounts, np.log(block, out=block))


def _place_in_sentence(evidence: Evidence, word: Ints) -> Array:
    batch = evidence.batch
    return (word + 2 - batch.sentence_word[batch.word_sentence[word]]) / 8
