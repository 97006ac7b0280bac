"""An article's most frequent 1- to 4-grams, as the paper takes them."""

import numpy as np

from saaransh.arrays import Ints, equal_runs, run_offsets, running_totals, sizes_of, where
from saaransh.terms.counts import Counts, extend_ngrams, tabulate
from saaransh.text.sentences import Batch

LONGEST_NGRAM = 4
MOST_TERMS = 2000


def count_ngrams(batch: Batch) -> tuple[Counts, Ints]:
    """The terms that repeat, and how many terms seen just once each sentence has.

    Ties for the last places go to the shorter n-gram, then to the one that occurs first.
    """
    word, hashes = np.arange(len(batch.word_hash)), batch.word_hash
    occurrences, starts, once = [], [], []
    for n in range(1, LONGEST_NGRAM + 1):
        order, first = equal_runs(hashes, batch.word_article[word])
        repeats = ~first
        repeats[:-1] |= repeats[1:]
        kept = where(repeats)
        repeated = word[order[kept]]
        occurrences.append(repeated)
        starts.append(first[kept])
        in_sentence = np.bincount(batch.word_sentence[repeated], minlength=batch.sentences)
        once.append(np.maximum(batch.sentence_words - (n - 1), 0) - in_sentence)
        if n < LONGEST_NGRAM:
            word, hashes = extend_ngrams(batch, n, word, hashes, repeated)

    occurrence, starts_term = np.concatenate(occurrences), np.concatenate(starts)
    terms = np.bincount(batch.word_article[occurrence[starts_term]], minlength=batch.articles)
    if terms.max() > MOST_TERMS:
        length = np.arange(LONGEST_NGRAM).repeat([len(each) for each in occurrences])
        term = run_offsets(starts_term)
        first_word, total = occurrence[term[:-1]], sizes_of(term)
        article = batch.word_article[first_word]
        order = np.lexsort((first_word, length[term[:-1]], -total, article))
        frequent = np.empty(len(order), np.bool_)
        frequent[order] = running_totals(np.ones_like(order), article[order]) <= MOST_TERMS
        admitted = frequent.repeat(total)
        occurrence, starts_term = occurrence[admitted], starts_term[admitted]
    return tabulate(batch, occurrence, starts_term), _admit(
        batch, np.array(once), MOST_TERMS - terms
    )


def _admit(batch: Batch, once: Ints, room: Ints) -> Ints:
    """How many of each sentence's (lengths, sentences) terms fit in its article's room."""
    article, starts = batch.sentence_article, batch.article_sentence[:-1]
    of_length = np.add.reduceat(once, starts, axis=1)
    earlier = once.cumsum(axis=1) - once
    room_left = room - of_length.cumsum(axis=0) + of_length + earlier[:, starts]
    admitted: Ints = np.minimum(np.maximum(room_left[:, article] - earlier, 0), once).sum(axis=0)
    return admitted
