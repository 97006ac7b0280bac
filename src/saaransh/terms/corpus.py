"""The most frequent 1- to 4-grams of a whole corpus, for `--scope corpus`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from saaransh.arrays import Array, Hashes, HashIndex, Ints, equal_runs, run_starts, where
from saaransh.terms.counts import Counts, extend_ngrams, tabulate
from saaransh.terms.ngrams import LONGEST_NGRAM, MOST_TERMS
from saaransh.text.sentences import Batch

_TALLY = np.dtype(
    [("hash", "u8"), ("n", "i1"), ("total", "i8"), ("sentences", "i8"), ("first", "i8")]
)


@dataclass(frozen=True)
class CorpusTerms:
    index: HashIndex
    term_sentences: Ints  # how many of the corpus's sentences hold it
    sentences: int

    def count(self, batch: Batch) -> tuple[Counts, Ints]:
        """The batch's counts of these terms, and each counted term's `term_sentences`."""
        occurrences, starts, frequencies = [], [], []
        for word, hashes in _ngrams(batch, self.index, LONGEST_NGRAM):
            term = self.index.find(hashes)
            known = where(term < self.index.absent)
            order, first = equal_runs(hashes[known], batch.word_article[word[known]])
            occurrences.append(word[known[order]])
            starts.append(first)
            frequencies.append(self.term_sentences[term[known[order[first]]]])
        counts = tabulate(batch, np.concatenate(occurrences), np.concatenate(starts))
        return counts, np.concatenate(frequencies)


def find_corpus_terms(read_batches: Callable[[], Iterable[Batch]]) -> CorpusTerms:
    """Exact, in one pass for each length of n-gram.

    An n-gram is no more frequent than the shorter ones in it, and loses ties to them. So only
    those made of terms already among the best are tallied, and memory stays small.
    """
    best, sentences = np.zeros(0, _TALLY), 0
    for n in range(1, LONGEST_NGRAM + 1):
        index, tallies, words, sentences = HashIndex(best["hash"]), [best[:0]], 0, 0
        for batch in read_batches():
            *_, (word, hashes) = _ngrams(batch, index, n)
            tallies.append(_tally(batch, n, word, hashes, words))
            words, sentences = words + len(batch.word_hash), sentences + batch.sentences
            if sum(map(len, tallies[1:])) > len(tallies[0]):
                tallies = [_merge(np.concatenate(tallies))]
        best = np.concatenate((best, _merge(np.concatenate(tallies))))
        best = best[np.lexsort((best["first"], best["n"], -best["total"]))[:MOST_TERMS]]
        best = best[best["hash"].argsort()]
    return CorpusTerms(HashIndex(best["hash"]), best["sentences"], sentences)


def _ngrams(batch: Batch, known: HashIndex, longest: int) -> Iterator[tuple[Ints, Hashes]]:
    word, hashes = np.arange(len(batch.word_hash)), batch.word_hash
    yield word, hashes
    for n in range(1, longest):
        word, hashes = extend_ngrams(
            batch, n, word, hashes, word[known.find(hashes) < known.absent]
        )
        yield word, hashes


def _tally(batch: Batch, n: int, word: Ints, hashes: Hashes, words_before: int) -> Array:
    order = hashes.argsort(kind="stable")
    starts_term = run_starts(hashes[order])
    counts = tabulate(batch, word[order], starts_term)
    tally = np.empty(counts.terms, _TALLY)
    tally["hash"], tally["n"], tally["total"] = hashes[order[starts_term]], n, counts.term_total
    tally["sentences"], tally["first"] = counts.term_sentences, counts.term_word + words_before
    return tally


def _merge(tally: Array) -> Array:
    tally = tally[tally["hash"].argsort(kind="stable")]
    starts = where(run_starts(tally["hash"]))
    merged = tally[starts]
    for column in ("total", "sentences"):
        merged[column] = np.add.reduceat(tally[column], starts)
    return merged
