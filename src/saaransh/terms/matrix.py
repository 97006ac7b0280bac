"""A weighted sentence-by-term matrix X, and the products of X with its transpose."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from saaransh.arrays import Array, Bools, Floats, Ints, offsets_of, spans, sums, where
from saaransh.terms.counts import Counts
from saaransh.text.sentences import Batch

_DENSE_SENTENCES, _DENSE_WORDS = 256, 20_000


@dataclass(frozen=True)
class Matrix:
    """One block for each article.

    A term that is in one sentence only adds to that row's sum and length and to nothing else,
    so such terms may be left out of `counts`.
    """

    batch: Batch
    counts: Counts
    entry_value: Floats
    row_sum: Floats  # (sentences,)
    row_square: Floats  # (sentences,) the sum of its squares

    @classmethod
    def of(cls, batch: Batch, counts: Counts, value: Floats) -> Matrix:
        sentence, rows = counts.entry_sentence, batch.sentences
        return cls(
            batch, counts, value, sums(sentence, value, rows), sums(sentence, value**2, rows)
        )

    def with_lone_terms(self, count: Ints, value: Floats) -> Matrix:
        """Give each sentence `count` more terms of its own, of this value."""
        total, square = self.row_sum + count * value, self.row_square + count * value**2
        return Matrix(self.batch, self.counts, self.entry_value, total, square)

    def divide_rows(self, divisor: Floats) -> Matrix:
        scale = 1 / np.where(divisor > 0, divisor, 1)
        value = self.entry_value * scale[self.counts.entry_sentence]
        return Matrix(
            self.batch, self.counts, value, self.row_sum * scale, self.row_square * scale**2
        )

    def unit_rows(self) -> Matrix:
        return self.divide_rows(np.sqrt(self.row_square))

    def times_others(self, vector: Floats) -> Floats:
        """(X Xᵀ without its diagonal) times a vector, in time linear in the entries."""
        counts = self.counts
        own = self.entry_value * vector[counts.entry_sentence]
        others = sums(counts.entry_term, own, counts.terms)[counts.entry_term] - own
        return sums(counts.entry_sentence, self.entry_value * others, self.batch.sentences)

    def article_is_small(self) -> Bools:
        """Whether X Xᵀ is worth forming. Other articles use `times_others`."""
        batch = self.batch
        return (batch.article_sentences <= _DENSE_SENTENCES) & (batch.article_words <= _DENSE_WORDS)

    def grams(self, wanted: Bools) -> Iterator[tuple[Ints, Array]]:
        """X Xᵀ of the wanted articles, as stacks of equal size, each with its rows' sentences.

        Matrices are padded with zeros, and padding rows have the sentence `batch.sentences`.
        An article's padded size depends on it alone, and so does its rounding.
        """
        batch, counts = self.batch, self.counts
        side = np.where(wanted, (batch.article_sentences + 7) // 8 * 8, 0)  # 9 to 16 give 16
        by_side = side.argsort(kind="stable")
        cell_start = np.empty(batch.articles, np.intp)
        cell_start[by_side] = offsets_of(side[by_side] ** 2)[:-1]
        article, place = batch.sentence_article, batch.sentence_position
        row_start = cell_start[article] + place * side[article]

        sentence, value = counts.entry_sentence, self.entry_value
        later = counts.term_entry[1:][counts.entry_term] - np.arange(1, len(sentence) + 1)
        if not wanted.all():
            later *= wanted[article[sentence]]
        entry = where(later > 0)
        later = later[entry]
        partner = spans(entry + 1, later)
        cell = row_start[sentence[entry]].repeat(later) + place[sentence][partner]
        cells = sums(cell, value[entry].repeat(later) * value[partner], int((side**2).sum()))
        rows = where(wanted[article])
        cells[row_start[rows] + place[rows]] = self.row_square[rows] / 2

        for size in sorted(set(side.tolist()) - {0}):
            members = where(side == size)
            upper = cells[cell_start[members[0]] :][: len(members) * size * size]
            upper = upper.reshape(-1, size, size)
            row = batch.article_sentence[members, None] + np.arange(size)
            row[row >= batch.article_sentence[members + 1, None]] = batch.sentences
            yield row, upper + upper.transpose(0, 2, 1)
