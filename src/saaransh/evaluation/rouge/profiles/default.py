"""Our own words, unstemmed. A sentence ends at an end mark or a line break."""

import numpy as np

from saaransh.arrays import Array, where
from saaransh.evaluation.rouge.counting import Tokens, count_overlaps
from saaransh.evaluation.rouge.union import count_union
from saaransh.text.words.characters import NEWLINE
from saaransh.text.words.hashing import read_words
lazy from saaransh.text.sentences import read_batch


def count(texts: list[str]) -> Array:
    words = read_words(texts)
    return count_overlaps(Tokens(words.hash, words.text_word))


def count_lsum(texts: list[str]) -> Array:
    words = read_words(texts)
    cuts = np.append(read_batch(texts).sentence_start, where(words.characters.kind == NEWLINE))
    return count_union(Tokens(words.hash, words.text_word), words.start.searchsorted(cuts))
