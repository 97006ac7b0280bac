"""The paper's TF-IDF matrix, with a sentence as the document."""

from typing import cast

import numpy as np

from saaransh.arrays import Array, Floats, sums
from saaransh.terms.corpus import CorpusTerms
from saaransh.terms.matrix import Matrix
from saaransh.terms.ngrams import count_ngrams
from saaransh.text.sentences import Batch


def ngram_tfidf(batch: Batch, printed: bool = False, corpus: CorpusTerms | None = None) -> Matrix:
    """By default scikit-learn's weights; if `printed`, the formula that the paper prints."""
    idf = printed_idf if printed else smooth_idf
    if corpus:
        counts, frequency = corpus.count(batch)
        term_idf, lone = idf(corpus.sentences, frequency), np.zeros(batch.sentences, np.intp)
    else:
        counts, lone = count_ngrams(batch)
        documents = batch.article_sentences[batch.word_article[counts.term_word]]
        term_idf = idf(documents, counts.term_sentences)
    matrix = Matrix.of(batch, counts, counts.entry_count * term_idf[counts.entry_term])
    matrix = matrix.with_lone_terms(lone, idf(batch.article_sentences, 1)[batch.sentence_article])
    if printed:
        return matrix.divide_rows(sums(counts.entry_sentence, counts.entry_count, len(lone)) + lone)
    return matrix.unit_rows()


def smooth_idf(documents: Array | int, frequency: Array | int) -> Floats:
    return cast("Floats", np.log((1 + documents) / (1 + frequency)) + 1)


def printed_idf(documents: Array | int, frequency: Array | int) -> Floats:
    return cast("Floats", np.log(documents / (1 + frequency)))
