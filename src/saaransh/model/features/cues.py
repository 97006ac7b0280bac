"""Words that show what a sentence does, such as deciding, obliging or thanking.

Each language's file lists them under `cues`, by role. An entry is a word, two words joined by `_`,
a stem (`approv*`: its first seven letters, or five if it has fewer) or an ending (`-ಬೇಕು`: its last
four, or three). Roles are shared, so what is learned or ruled for one language holds in all.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Bools, Hashes, HashIndex, Ints, chain, equal_runs, scramble
from saaransh.text.languages import languages
from saaransh.text.words.hashing import Words, read_words

_STEMS, _ENDINGS = np.array([[5], [7]]), np.array([[3], [4]])  # in letters


class Cues(NamedTuple):
    """How many words of each role a sentence has. Each is (sentences,)."""

    court: Array  # the parties and papers of a case
    ruling: Array  # what a court does with them
    official: Array  # the furniture of circulars, notices and minutes
    decision: Array
    obligation: Array
    deadline: Array
    future: Array
    tentative: Array  # "may", "is feared"
    amount: Array
    ceremony: Array  # welcomes, thanks, references, copies and signposts
    definition: Array
    pointer: Array  # "he", "these" and the like, which point at something said before
    here: Array  # "this paper", "this year": pointers that need nothing before


def word_roles(words: Words, start: Ints, end: Ints, word_hash: Hashes) -> Array:
    """The role bits of each of these words, as a whole or by its stem or ending."""
    # The articles of a batch share most of their words.
    spelling = chain(word_hash, (end - start).view(np.uint64))
    order, is_new = equal_runs(spelling, np.zeros_like(start))
    at, roles = order[is_new], np.empty(len(order), np.intp)
    found = np.bitwise_or.reduce(_look_up(_keys(words, start[at], end[at], word_hash[at])))
    roles[order] = found[is_new.cumsum() - 1]
    return roles


def pair_roles(pair_hash: Hashes) -> Array:
    return _look_up(pair_hash)


def has_role(roles: Array, role: str) -> Bools:
    found: Bools = roles & 1 << Cues._fields.index(role) > 0
    return found


def count_cues(roles: Array, word_sentence: Ints, sentences: int) -> Cues:
    """From each word's role bits."""
    word = roles.nonzero()[0]
    role, at = (roles[word] >> np.arange(len(Cues._fields))[:, None] & 1).nonzero()
    cells = np.bincount(
        role * sentences + word_sentence[word[at]], None, len(Cues._fields) * sentences
    )
    return Cues(*cells.reshape(-1, sentences))


def _keys(words: Words, start: Ints, end: Ints, word_hash: Hashes) -> Hashes:
    """(5, words): the whole, both stems and both endings, each at most the word."""
    first = np.vstack((start, start, np.maximum(end - _ENDINGS, start)))
    last = np.vstack((np.minimum(start + _STEMS, end), end, end))
    parts = words.hasher.hash(first.ravel(), last.ravel()).reshape(first.shape)
    # A stem, an ending and a word of the same letters must differ.
    parts[2:] = ~parts[2:]
    return np.vstack((word_hash, scramble(parts)))


def _look_up(keys: Hashes) -> Array:
    index, roles = _table()
    found: Array = roles[index.find(keys.ravel())].reshape(keys.shape)
    return found


@cache
def _table() -> tuple[HashIndex, Array]:
    listed = [
        (entry, 1 << Cues._fields.index(role))
        for language in languages()
        for role, entries in language.cues.items()
        for entry in entries.split()
    ]
    words = read_words([entry for entry, _ in listed])
    first, last = words.text_word[:-1], words.text_word[1:] - 1
    start, end = words.start[first], words.end[first]
    whole, short_stem, long_stem, short_ending, long_ending = _keys(
        words, start, end, words.hash[first]
    )
    stem = np.where(end - start >= _STEMS[1], long_stem, short_stem)
    ending = np.where(end - start >= _ENDINGS[1], long_ending, short_ending)
    is_stem, is_ending = np.array([(entry[-1] == "*", entry[0] == "-") for entry, _ in listed]).T
    pair = chain(words.hash[first], words.hash[last])
    keys = np.select([last > first, is_stem, is_ending], [pair, stem, ending], whole)
    index = HashIndex(np.array(sorted(set(keys.tolist())), np.uint64))
    roles = np.zeros(index.absent + 1, np.intp)
    np.bitwise_or.at(roles, index.find(keys), [role for _, role in listed])
    return index, roles
