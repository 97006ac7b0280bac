"""Index tricks on flat arrays.

`offsets` cut an array into groups: group g is `values[offsets[g]:offsets[g + 1]]`.
No result depends on the other groups, not even in its last bit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint64]

# Arrays of no dimension, which NumPy takes as operands faster than it takes scalars.
_POSITION_BITS = np.array(24, np.uint64)
_POSITION_MASK = np.array((1 << 24) - 1, np.uint64)
_HASH_MASK = np.array(~_POSITION_MASK)
_SCRAMBLE_SHIFT = np.array(29, np.uint64)
_SCRAMBLE_FACTOR = np.array(0xBF58476D1CE4E5B9, np.uint64)
_CHAIN_FACTOR = np.array(0x9E3779B97F4A7C15, np.uint64)
_ONE = np.array(1, np.intp)
_TRUE = np.ones(1, np.bool_)
_FEW_HASHES = 64  # bisecting this many costs less than the calls that would spare it


def where(flags: Array) -> Ints:
    """The positions of the true flags."""
    return flags.nonzero()[0]


def offsets_of(sizes: Array) -> Ints:
    """The offsets of groups of these sizes; given flags, how many are true before each."""
    offsets = np.zeros(len(sizes) + 1, np.intp)
    np.add.accumulate(sizes, dtype=np.intp, out=offsets[1:])
    return offsets


def sizes_of(offsets: Ints) -> Ints:
    return offsets[1:] - offsets[:-1]


def owners(offsets: Ints) -> Ints:
    """The group of each element."""
    return np.arange(len(offsets) - 1).repeat(sizes_of(offsets))


def spans(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each pair, end to end."""
    shift: Ints = (starts + sizes - sizes.cumsum()).repeat(sizes)
    shift += np.arange(len(shift))
    return shift


def tiled(count: int, copies: int) -> Ints:
    """`range(count)`, several times over."""
    return np.arange(count)[None].repeat(copies, axis=0).ravel()


def merge(ordered: Ints, *more: Ints | list[int]) -> Ints:
    """All in order, in linear time if each is sorted."""
    merged = np.concatenate((ordered, *more))
    merged.sort(kind="stable")
    return merged


def run_starts(*columns: Array) -> Bools:
    """True where any column differs from its previous element, and at the first."""
    starts = np.empty(len(columns[0]), np.bool_)
    starts[:1] = True
    np.not_equal(columns[0][1:], columns[0][:-1], out=starts[1:])
    for column in columns[1:]:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def run_offsets(starts: Bools) -> Ints:
    """The offsets of the groups that begin at the true flags."""
    return where(np.concatenate((starts, _TRUE)))


def true_runs(flags: Bools) -> tuple[Ints, Ints]:
    """Where each run of true flags starts and ends; the first and last flags must be false."""
    edges = where(flags[1:] != flags[:-1])
    return edges[0::2] + _ONE, edges[1::2] + _ONE


def running_totals(values: Array, group: Ints) -> Ints:
    """The sum of whole numbers up to and including each, within runs of one `group`."""
    totals = offsets_of(values)
    runs = run_offsets(run_starts(group))
    return totals[1:] - totals[runs[:-1]].repeat(sizes_of(runs))


def sums(group: Ints, values: Array, groups: int) -> Floats:
    """The sum of the values of each group, which need not be contiguous."""
    return np.bincount(group, values, groups).astype(np.float64, copy=False)


def maxima(group: Ints, values: Array, groups: int) -> Array:
    """The largest value of each group, or 0; groups need not be contiguous."""
    largest = np.zeros(groups, values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def first_maxima(values: Array, offsets: Ints) -> Ints:
    """The position of the first largest value of each group; none may be empty."""
    starts = offsets[:-1]
    best = where(values == np.maximum.reduceat(values, starts).repeat(sizes_of(offsets)))
    return best[best.searchsorted(starts)]


def equal_runs(hashes: Hashes, group: Ints) -> tuple[Ints, Bools]:
    """Bring together the equal hashes of each group; `group` must not decrease.

    Returns the positions, sorted by hash and then position, and which of them start a run.
    A position rides in its hash's low 24 bits, since sorting values is several times faster
    than `argsort`. So hashes are compared on 40 bits, and there may be 16 million of them.
    """
    keys = hashes & _HASH_MASK
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    position = (keys & _POSITION_MASK).view(np.intp)
    return position, run_starts(keys >> _POSITION_BITS, group[position])


def scramble(hashes: Hashes) -> Hashes:
    """Spread each bit of a hash over its high bits, one to one."""
    mixed: Hashes = hashes ^ (hashes >> _SCRAMBLE_SHIFT)
    mixed *= _SCRAMBLE_FACTOR
    return mixed


def chain(first: Hashes, second: Hashes) -> Hashes:
    """The hash of `first` followed by `second`: how n-grams are built from words."""
    return scramble(first * _CHAIN_FACTOR + second)


class HashIndex:
    """Finds hashes in a fixed list, in constant time each."""

    def __init__(self, hashes: Hashes) -> None:
        """`hashes` are sorted and distinct. One that is absent is found at `len(hashes)`."""
        bits = len(hashes).bit_length() + 3
        self._shift = np.array(64 - bits, np.uint64)
        bucket_size = np.bincount((hashes >> self._shift).view(np.intp), minlength=1 << bits)
        self._bucket_start = offsets_of(bucket_size).astype(np.int32)
        self._hashes = np.append(hashes, ~np.uint64(0))
        self.absent = len(hashes)

    def find(self, hashes: Hashes) -> Ints:
        if len(hashes) <= _FEW_HASHES:
            row = self._hashes.searchsorted(hashes)
        else:
            row = self._bucket_start.take((hashes >> self._shift).view(np.intp)).astype(np.intp)
            behind = where(self._hashes.take(row) < hashes)  # not the first in their buckets
            row[behind] = self._hashes.searchsorted(hashes[behind])
        return np.where(self._hashes.take(row) == hashes, row, self.absent)
