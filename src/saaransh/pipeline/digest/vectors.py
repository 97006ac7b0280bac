"""Articles as weighted terms, and their likeness within blocks of a bounded size.

Comparing every pair would take quadratic time. So a cheap guess at each article's nearest others
deals them into blocks, and only the pairs within a block are measured, exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from saaransh.arrays import (
    Array,
    Floats,
    Ints,
    offsets_of,
    owners,
    run_starts,
    running_totals,
    sizes_of,
    spans,
    sums,
    where,
)
from saaransh.pipeline.digest.profiles import KINDS, Profiles
from saaransh.pipeline.digest.usual import usual_shares

BLOCK = 1000
_PRIOR_ARTICLES = 20  # how many articles' worth of trust a term's usual share gets
_OVER_USUAL = 10  # a term's share counts up to this, or a day-filling story would lose its names
_RARITY_POWER = 1.5
_TELLING_TERMS, _TERM_NEIGHBOURS, _NEAREST = 60, 3, 4
_DENSE_SHARE = 0.02  # a term in more of a block's rows than this is quicker in a dense product
_DENSE_TERMS = 4096  # at a time


@dataclass(frozen=True)
class Vectors:
    """Sparse rows. Terms that only one article has are left out, as they add to no product."""

    row_entry: Ints  # offsets
    entry_term: Array
    entry_weight: Array  # an article's have unit length, so a product of rows is a cosine
    entry_headline: Array  # its share of the article's headline; an article's add up to 1

    @property
    def rows(self) -> int:
        return len(self.row_entry) - 1

    def take(self, row: Ints) -> Vectors:
        size = sizes_of(self.row_entry)[row]
        entry = spans(self.row_entry[row], size)
        columns = self.entry_term, self.entry_weight, self.entry_headline
        return Vectors(offsets_of(size), *(each[entry] for each in columns))

    def means(self, group: Ints) -> Vectors:
        """A row for each group. The product of two is the mean over their members' pairs."""
        entry_group, size = group[owners(self.row_entry)], np.bincount(group)
        key, entry = np.unique(entry_group << 32 | self.entry_term, return_inverse=True)
        weight, headline = (
            (sums(entry, each, len(key)) / size[key >> 32]).astype(np.float32)
            for each in (self.entry_weight, self.entry_headline)
        )
        row_entry = offsets_of(np.bincount(key >> 32, minlength=len(size)))
        return Vectors(row_entry, key.astype(np.int32), weight, headline)

    def likeness(self) -> Floats:
        """(rows, rows) products, with 0 for a row and itself."""
        return self._products(np.arange(len(self.entry_term)), self.entry_weight, self.entry_weight)

    def headline_found(self) -> Floats:
        """(rows, rows): the share of one's headline that is anywhere in the other."""
        entry = where(np.isin(self.entry_term, self.entry_term[self.entry_headline > 0]))
        return self._products(entry, self.entry_headline, np.ones_like(self.entry_headline))

    def headline_likeness(self) -> Floats:
        """(rows, rows) cosines of the headlines alone."""
        weight = np.sqrt(self.entry_headline)
        return self._products(where(weight > 0), weight, weight)

    def _products(self, entry: Ints, left: Array, right: Array) -> Floats:
        order, starts = _sorted(self.entry_term[entry])
        entry, rows = entry[order], self.rows
        row, left, right = owners(self.row_entry)[entry], left[entry], right[entry]
        term = starts.cumsum() - 1
        holders = np.bincount(term)[term]
        is_dense = holders > max(_DENSE_SHARE * rows, 1)

        rare = where(~is_dense & (holders > 1) & (left > 0))
        one, other = rare.repeat(holders[rare]), spans(where(starts)[term[rare]], holders[rare])
        total = sums(row[one] * rows + row[other], left[one] * right[other], rows * rows)
        products = total.astype(np.float32).reshape(rows, rows)

        dense = where(is_dense)
        chunk, column = np.divmod(starts[dense].cumsum() - 1, _DENSE_TERMS)
        for number in np.unique(chunk):
            at, here = dense[chunk == number], column[chunk == number]
            sides = np.zeros((2, rows, here[-1] + 1), np.float32)
            sides[:, row[at], here] = left[at], right[at]
            products += sides[0] @ sides[1].T
        np.fill_diagonal(products, 0)
        return products


def weigh(profiles: Profiles, article: Ints) -> Vectors:
    """A row for each of these articles: log count times rarity, within its own language."""
    row_of = np.full(len(profiles.article_language), -1, np.int32)
    row_of[article] = np.arange(len(article))
    language = profiles.article_language[article]
    # A kind at a time, which keeps the temporaries small.
    parts, terms, lengths = [], 0, np.zeros((2, len(article)))
    for number, kind in enumerate(KINDS):
        found = profiles.terms[profiles.terms["kind"] == number]
        found = found[row_of[found["article"]] >= 0]
        hashes, term = np.unique(found["hash"], return_inverse=True)
        row, holders = row_of[found["article"]], np.bincount(term)[term]
        usual = usual_shares(found["hash"], language[row], kind.rare_share)
        own = term * (language.max() + 1) + language[row]
        articles = np.bincount(language)[language[row]] + _PRIOR_ARTICLES
        share = (np.bincount(own)[own] + _PRIOR_ARTICLES * usual) / articles
        rarity = -np.log(np.minimum(share, _OVER_USUAL * usual))
        weight = kind.weight**0.5 * np.log1p(found["count"], dtype=float) * rarity**_RARITY_POWER
        headline = kind.weight * rarity**2 * found["in_headline"] * (not kind.next_letters)
        lengths += sums(row, weight**2, len(article)), sums(row, headline, len(article))
        columns = row, (term + terms).astype(np.int32), np.float32(weight), np.float32(headline)
        parts.append([each[holders > 1] for each in map(np.asarray, columns)])
        terms += len(hashes)
    row, term, weight, headline = map(np.concatenate, zip(*parts, strict=True))
    weight /= np.sqrt(lengths[0], dtype=np.float32)[row]
    headline /= lengths[1].clip(1e-9).astype(np.float32)[row]
    order = _sorted(row)[0]
    row_entry = offsets_of(np.bincount(row, minlength=len(article)))
    return Vectors(row_entry, term[order], weight[order], headline[order])


def blocks(vectors: Vectors) -> Iterator[Ints]:
    """Every row once, in blocks of at most `BLOCK` that keep the likeliest pairs together."""
    members = [[row] for row in range(vectors.rows)]
    if vectors.rows > BLOCK:
        for one, other in _likely_pairs(vectors):
            small, large = sorted((members[one], members[other]), key=len)
            if small is not large and len(small) + len(large) <= BLOCK:
                large += small
                for row in small:
                    members[row] = large
    block: list[int] = []
    for together in sorted((m for row, m in enumerate(members) if m[0] == row), key=len):
        if len(block) + len(together) > BLOCK:
            yield np.sort(block)
            block = []
        block += together
    if block:
        yield np.sort(block)


def _sorted(number: Array) -> tuple[Ints, Array]:
    """A stable order, and where in it each number starts. Values sort faster than `argsort`."""
    key = number.astype(np.intp) << 32
    key |= np.arange(len(number))
    key.sort()
    return key & 0xFFFFFFFF, run_starts(key >> 32)


def _likely_pairs(vectors: Vectors) -> Iterator[tuple[int, int]]:
    """Rows that give one term much the same weight, summed over their most telling terms."""
    offsets, weight = vectors.row_entry.tolist(), vectors.entry_weight
    entry = np.concatenate(
        [start + weight[start:end].argsort()[-_TELLING_TERMS:] for start, end in pairwise(offsets)]
    )
    entry = entry[np.lexsort((weight[entry], vectors.entry_term[entry]))]
    row, term = vectors.row_entry.searchsorted(entry, "right") - 1, vectors.entry_term[entry]
    pairs, products = [], []
    for step in range(1, _TERM_NEIGHBOURS + 1):
        at = where(term[step:] == term[:-step])
        one, other = row[at], row[at + step]
        pairs.append(np.minimum(one, other) << 32 | np.maximum(one, other))
        products.append(weight[entry[at]] * weight[entry[at + step]])
    pair, which = np.unique(np.concatenate(pairs), return_inverse=True)
    pair = pair[np.argsort(-sums(which, np.concatenate(products), len(pair)), kind="stable")]
    ends = np.stack((pair >> 32, pair & 0xFFFFFFFF), axis=1)
    order = _sorted(ends.ravel())[0]
    is_near = running_totals(np.ones(len(order), np.intp), ends.ravel()[order]) <= _NEAREST
    return map(tuple, ends[np.unique(order[is_near] // 2)].tolist())
