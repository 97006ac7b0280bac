"""The inputs of the sentence network. Each is scaled to lie near ±1.

Stored models depend on what each name means, so give a changed feature a new name.
None looks at line breaks or spacing, which differ between copies of one text.
"""

import numpy as np

from saaransh.arrays import Array, sums
from saaransh.model.features.evidence import Evidence
from saaransh.model.features.lookups import Lookups
from saaransh.model.features.shape import shape_features
from saaransh.model.network import Features, named, stack
from saaransh.terms.matrix import Matrix
from saaransh.terms.tfidf import smooth_idf
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import SPEECH_VERB


def sentence_features(evidence: Evidence, lookups: Lookups) -> Features:
    batch, signs = evidence.batch, evidence.sentence_signs
    article, starts = batch.sentence_article, batch.article_sentence[:-1]
    central, like_opening = _centrality(evidence)
    title_stems, title_pairs = _title_overlap(evidence, lookups)
    best = np.maximum.reduceat(stack(central, title_stems), starts, axis=1)
    most_central, most_title_stems = best.take(article, axis=1)
    traits = {
        "length": np.log(batch.sentence_words / 20),
        "leans": evidence.sentence_leans,
        "centrality": central / (most_central + 1e-6),
        "title_likeness": title_stems / (most_title_stems + 1e-6),
        "quotes": evidence.passages.passage_quotes,
        **_word_means(evidence, lookups),
    }
    return {
        **traits,
        **_traits_of_others(evidence, traits),
        **_position(evidence),
        "raw_centrality": np.log(0.1 + central, dtype=np.float32),
        "title_stems": np.sqrt(title_stems, dtype=np.float32),
        "most_title_stems": np.sqrt(most_title_stems),
        "title_pairs": np.sqrt(title_pairs, dtype=np.float32),
        "commas": np.sqrt(signs[kinds.COMMA], dtype=np.float32),
        "clause_mark": signs[kinds.CLAUSE_MARK] > 0,
        "exclaims": signs[kinds.EXCLAMATION] > 0,
        "unfinished": evidence.sentence_unfinished,
        "like_opening": 3 * like_opening,
        **lookups.request(article),
        **shape_features(evidence, lookups),
    }


def _traits_of_others(evidence: Evidence, traits: Features) -> Features:
    """Those of its neighbours and its document's first sentence, and its article's means."""
    batch, index = evidence.batch, np.arange(evidence.batch.sentences)
    article, every = batch.sentence_article, stack(*traits.values())
    of_neighbours = ("length", "leans", "centrality")
    of_first = (*of_neighbours, "title_likeness", "quotes", "introduces")
    near, first = (stack(*map(traits.__getitem__, names)) for names in (of_neighbours, of_first))
    has_previous = (evidence.sentence_place > 0) & (batch.sentence_place > 0)
    has_next = batch.sentence_position < batch.article_sentences[article] - 1
    means = np.add.reduceat(every, batch.article_sentence[:-1], axis=1) / batch.article_sentences
    return {
        **named(of_neighbours, near.take(index - 1, axis=1) * has_previous, "previous_"),
        **named(of_neighbours, near.take(index + 1, axis=1, mode="clip") * has_next, "next_"),
        **named(of_first, first.take(batch.sentence_document, axis=1), "first_"),
        **named(traits, means.take(article, axis=1), "mean_"),
    }


def _position(evidence: Evidence) -> Features:
    batch, place, before = evidence.batch, evidence.sentence_place, evidence.sentence_words_before
    count = batch.article_sentences[batch.sentence_article]
    reference = evidence.article_reference[batch.sentence_article]
    in_references = np.minimum(stack(before, before + batch.sentence_words) / reference, 3)
    logarithms = np.log(stack(1 + place, 1 + before / 20, count / 16))
    return {
        "is_first": place == 0,
        "is_second": place == 1,
        "earliness": 1 / (1 + place),
        "share_before": place / count,
        **named(("start_in_references", "end_in_references"), in_references),
        **named(("place", "words_before", "article_sentences"), logarithms),
    }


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


def _word_means(evidence: Evidence, lookups: Lookups) -> Features:
    batch, stems, pairs = evidence.batch, evidence.stems, evidence.pairs
    content = ~batch.word_is_stop
    # How widely the article uses the word's stem, and whether this sentence is the first to.
    spread = np.log(stems.counts.term_sentences, dtype=np.float32)[stems.word_term] * content
    new: Array = batch.word_sentence[stems.counts.term_word][stems.word_term] == batch.word_sentence
    if not evidence.passages.task.in_order:
        new = np.exp(-spread)  # any sentence with the stem is as likely to be its first
    repeats = np.concatenate((pairs.counts.term_total > 1, [False]))[pairs.word_term]
    repeats[batch.sentence_word[1:] - 1] = False
    commonness, lift = lookups.word_prior[:2].take(evidence.words.word_term, axis=1)
    scale_and_value = {
        "introduces": (3, spread * new),
        "spread": (2, spread),
        "new_words": (2, new * content),
        "content_words": (2, content),
        "repeated_pairs": (3, repeats),
        "title_words": (4, lookups.stem_in_title[stems.word_term] & content),
        "numbers": (4, evidence.word_kind == kinds.DIGIT),
        "capitals": (2, evidence.word_kind == kinds.UPPER),
        "speech_verbs": (10, (batch.word_roles & SPEECH_VERB) > 0),
        "word_length": (1 / 3, np.minimum(evidence.word_length, 15)),
        "commonness": (1, commonness),
        "lift": (4, lift),
    }
    scales, values = zip(*scale_and_value.values(), strict=True)
    totals = np.add.reduceat(stack(*values), batch.sentence_word[:-1], axis=1)
    return named(scale_and_value, totals * np.array(scales)[:, None] / batch.sentence_words)
