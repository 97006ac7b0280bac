"""How well each spelling of a key word would label its article.

The score is a weighted sum. The weights were searched for on news in seven languages, to bring
the words of an article's headline to the top.
"""

import numpy as np

from saaransh.arrays import Array, Ints, maxima, sums, where
from saaransh.terms.keywords.words import KeyWords
from saaransh.text.sentences import Batch

_OPENING_WORDS = 100  # the bonus for appearing early has halved by then
_DATELINE_WORDS = 3
_LONG_WORD = 14  # letters


def ranked_terms(batch: Batch, words: KeyWords) -> Ints:
    """The terms that are key words: article after article, the best first."""
    word = where(words.is_key)
    term, first, count = np.unique(words.term[word], return_index=True, return_counts=True)
    word_stem, sentence = words.stem[word], batch.word_sentence[word]
    stem, stems = word_stem[first], int(words.stem.max()) + 1
    count_in_any_form = np.bincount(word_stem)[stem]

    def largest(values: Array) -> Array:
        return maxima(word_stem, values.astype(float), stems)[stem]

    # Where an article is made of several documents, each has its own opening.
    document = batch.sentence_document[sentence]
    place = word - batch.sentence_word[document]
    document_words = sums(batch.sentence_document, batch.sentence_words, batch.sentences)[document]
    mean_place = sums(word_stem, place / document_words, stems)[stem] / count_in_any_form
    code, end = batch.reading.words.characters.code, words.end[word]
    is_dateline = (place < _DATELINE_WORDS) & (
        (code[end] == ord(":")) | (code[end + 1] == ord(":"))
    )
    letters, ending_letters = np.array([each[3:] for each in words.entries])[
        words.term_entry[term]
    ].T
    score = (
        0.9 * np.log(count_in_any_form)
        + 1.1 * np.log(count)
        + 2.1 * largest(_OPENING_WORDS / (_OPENING_WORDS + place))
        + 0.7 * largest(sentence == document)
        - 1.0 * mean_place
        - 1.0 * is_dateline[first]
        - 0.07 * np.minimum(letters, _LONG_WORD)
        - 0.15 * ending_letters
    )
    ranked: Ints = term[np.lexsort((-score, words.term_article[term]))]
    return ranked
