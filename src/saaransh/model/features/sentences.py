"""The inputs of the three networks, each a (features, rows) matrix of values near ±1.

Changing any of them changes what stored models mean, and so needs a new model format.
None looks at line breaks or spacing, which differ between copies of one text.
"""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Ints, maxima, sums
from saaransh.model.features.evidence import Evidence
from saaransh.model.network import stack
from saaransh.model.priors import Priors
from saaransh.terms.matrix import Matrix
from saaransh.terms.tfidf import smooth_idf
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import SPEECH_VERB

FEATURE_COUNTS = {"sentences": 66, "words": 26, "pairs": 17, "meaning": 13}
_LONGEST_REFERENCE = 300  # words; the model has seen none longer
_SHARE_SCALE = np.array([3, 2, 2, 2, 3, 4, 4, 2, 10, 1 / 3, 1, 4])[:, None]  # see `_word_shares`


class Lookups(NamedTuple):
    """What the titles and the priors say about each term."""

    word_in_title: Array
    stem_in_title: Array
    pair_in_title: Array
    word_prior: Array  # (2, words)
    pair_prior: Array  # (2, pairs)
    article_titled: Array
    article_wanted: Array  # the reference length, as a feature


def look_up(evidence: Evidence, priors: Priors) -> Lookups:
    titles = evidence.passages.task.titles
    word, stem, pair = (count > 0 for count in evidence.count_in(titles))
    titled = sums(evidence.stems.article, stem, len(titles)) > 0  # with a word of the article
    wanted = np.minimum(evidence.article_reference, _LONGEST_REFERENCE) / 40
    words = len(evidence.words.hash)
    prior = priors(np.concatenate((evidence.words.hash, evidence.pairs.hash)))
    return Lookups(
        word,
        stem,
        pair,
        prior[:, :words],
        prior[:, words:],
        titled,
        np.log(wanted),
    )


def sentence_features(evidence: Evidence, lookups: Lookups) -> Array:
    batch, place, signs = evidence.batch, evidence.sentence_place, evidence.sentence_signs
    article, starts, length = (
        batch.sentence_article,
        batch.article_sentence[:-1],
        batch.sentence_words,
    )
    count = batch.article_sentences[article]
    central, like_first = _centrality(evidence)
    title_stems, title_pairs = _title_overlap(evidence, lookups)
    best = np.maximum.reduceat(stack(central, title_stems), starts, axis=1).take(article, axis=1)

    # The first rows are also given for the neighbours and for the opening sentence.
    traits = stack(
        np.log(length / 20),
        evidence.sentence_leans,
        central / (best[0] + 1e-6),
        title_stems / (best[1] + 1e-6),
        evidence.passages.passage_quotes,
        _word_shares(evidence, lookups),
    )
    article_means = np.add.reduceat(traits, starts, axis=1) / batch.article_sentences
    reference, before = evidence.article_reference[article], evidence.sentence_words_before
    index, follows = np.arange(len(place)), place > 0
    return stack(
        traits,
        traits[:3].take(index - 1, axis=1) * (follows & (batch.sentence_place > 0)),
        traits[:3].take(index + 1, axis=1, mode="clip") * (batch.sentence_position < count - 1),
        traits[:6].take(batch.sentence_document, axis=1),
        article_means.take(article, axis=1),
        place == 0,
        place == 1,
        1 / (1 + place),
        place / count,
        np.minimum(stack(before, before + length) / reference, 3),
        np.log(stack(1 + place, 1 + before / 20, count / 16, 0.1 + central)),
        np.sqrt(stack(title_stems, best[1], title_pairs, signs[kinds.COMMA])),
        stack(signs[kinds.CLAUSE_MARK], signs[kinds.EXCLAMATION], evidence.sentence_unfinished) > 0,
        3 * like_first,
        stack(lookups.article_titled, lookups.article_wanted).take(article, axis=1),
    )


def _centrality(evidence: Evidence) -> tuple[Array, Array]:
    """Each sentence's summed cosines with the others, and with the opening sentence."""
    batch, stems = evidence.batch, evidence.stems
    counts = stems.counts
    idf = smooth_idf(batch.article_sentences[stems.article], counts.term_sentences)
    idf *= ~batch.word_is_stop[counts.term_word]
    matrix = Matrix.of(batch, counts, idf[counts.entry_term]).unit_rows()
    opening = (evidence.sentence_place == 0).astype(np.float64)
    return matrix.times_others(np.ones(batch.sentences)), matrix.times_others(opening)


def _title_overlap(evidence: Evidence, lookups: Lookups) -> tuple[Array, Array]:
    """How many of the title's stems and word pairs each sentence holds, in fives."""
    batch, stems, pairs = evidence.batch, evidence.stems.counts, evidence.pairs.counts
    if not np.count_nonzero(lookups.article_titled):
        return np.zeros(batch.sentences), np.zeros(batch.sentences)
    content = lookups.stem_in_title & ~batch.word_is_stop[stems.term_word]
    return (
        sums(stems.entry_sentence, content[stems.entry_term], batch.sentences) / 5,
        sums(pairs.entry_sentence, lookups.pair_in_title[pairs.entry_term], batch.sentences) / 5,
    )


def _word_shares(evidence: Evidence, lookups: Lookups) -> Array:
    """Means over each sentence's words."""
    batch, stems, pairs = evidence.batch, evidence.stems, evidence.pairs
    content = ~batch.word_is_stop
    spread = np.log(stems.counts.term_sentences, dtype=np.float32)[stems.word_term] * content
    new: Array = batch.word_sentence[stems.counts.term_word][stems.word_term] == batch.word_sentence
    if not evidence.passages.task.in_order:
        new = np.exp(-spread)  # any sentence with the stem is as likely to be its first
    repeats = np.concatenate((pairs.counts.term_total > 1, [False]))[pairs.word_term]
    repeats[batch.sentence_word[1:] - 1] = False
    values = stack(
        spread * new,  # it introduces what the article goes on to discuss
        spread,
        new * content,
        content,
        repeats,
        lookups.stem_in_title[stems.word_term] & content,
        evidence.word_kind == kinds.DIGIT,
        evidence.word_kind == kinds.UPPER,
        (batch.word_roles & SPEECH_VERB) > 0,
        np.minimum(evidence.word_length, 15),
        lookups.word_prior.take(evidence.words.word_term, axis=1),
    )
    totals: Array = np.add.reduceat(values, batch.sentence_word[:-1], axis=1) * _SHARE_SCALE
    return totals / batch.sentence_words


def word_features(evidence: Evidence, lookups: Lookups, sentence_score: Array) -> Array:
    """`sentence_score` is the sentence network's output, after `exp`."""
    batch, words, stems = evidence.batch, evidence.words, evidence.stems
    counts, first = words.counts, words.counts.term_word
    stem, kind = stems.word_term[first], evidence.word_kind[first]
    in_entry = sentence_score.take(counts.entry_sentence, axis=1)
    in_stem_entry = sentence_score[2][stems.counts.entry_sentence]
    earliness = (10 / (10 + evidence.sentence_words_before)).astype(np.float32)
    sentences = batch.article_sentences[words.article]
    positive = stack(
        counts.term_total,
        stems.counts.term_total[stem],
        counts.term_sentences / sentences * 8,
        evidence.word_length[first] / 4,
        maxima(counts.entry_term, earliness[counts.entry_sentence], counts.terms),
        _place_in_sentence(evidence, first),
        4 * maxima(counts.entry_term, in_entry[1], counts.terms),
        4 * maxima(counts.entry_term, in_entry[2], counts.terms),
        *(4 * sums(counts.entry_term, score, counts.terms) for score in in_entry),
        4 * sums(stems.counts.entry_term, in_stem_entry, stems.counts.terms)[stem],
    )
    of_article = stack(
        lookups.article_titled,
        lookups.article_wanted,
        np.log(batch.article_words / 300),
        np.bincount(words.article, lookups.word_prior[0]) / np.bincount(words.article),
        np.bincount(batch.word_article, evidence.word_length) / batch.article_words / 3,
    )
    return stack(
        np.log(positive, out=positive),
        counts.term_total == 1,
        batch.word_is_stop[first],
        kind == kinds.DIGIT,
        kind == kinds.UPPER,
        kind == kinds.LOWER,
        lookups.word_in_title,
        lookups.stem_in_title[stem],
        lookups.word_prior,
        of_article.take(words.article, axis=1),
    )


def pair_features(
    evidence: Evidence, lookups: Lookups, sentence_score: Array, word_logit: Array
) -> Array:
    batch, pairs = evidence.batch, evidence.pairs
    counts, first = pairs.counts, pairs.counts.term_word
    in_entry = sentence_score[1][counts.entry_sentence]
    of_word = stack(word_logit / 2, lookups.word_prior[0], np.log(evidence.words.counts.term_total))
    gap = evidence.word_start[1:] - evidence.word_start[:-1] - evidence.word_length[:-1]
    parted = batch.reading.words.characters.kind[evidence.word_start[1:] - gap] > kinds.SPACE
    positive = stack(
        counts.term_total,
        _place_in_sentence(evidence, first),
        4 * maxima(counts.entry_term, in_entry, counts.terms),
        4 * sums(counts.entry_term, in_entry, counts.terms),
        4 * sentence_score[0][batch.word_sentence[first]],
    )
    return stack(
        np.log(positive, out=positive),
        of_word.take(evidence.words.word_term[first], axis=1),
        of_word.take(evidence.words.word_term[first + 1], axis=1),
        parted[first],
        lookups.pair_in_title,
        lookups.pair_prior,
        stack(lookups.article_titled, lookups.article_wanted).take(pairs.article, axis=1),
    )


def _place_in_sentence(evidence: Evidence, word: Ints) -> Array:
    batch = evidence.batch
    return (word + 2 - batch.sentence_word[batch.word_sentence[word]]) / 8
