"""The union of longest common subsequences, sentence against sentence (Lin 2004, section 3.2).

Which of several longest subsequences is taken changes the score. Like the packages, we walk back
from the end, take a match at once, and otherwise step along the covered text if that loses
nothing. rapidfuzz breaks ties another way, so it cannot serve here.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from saaransh.arrays import Array, Ints, owners, run_starts, where
from saaransh.evaluation.rouge.counting import Tally, Tokens, tally

CANDIDATE, REFERENCE = 0, 1
_MIRRORED_BYTE = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def count_union(tokens: Tokens, sentence_word: Ints) -> Array:
    """The counts of ROUGE-Lsum."""
    shared = tally_union(tokens, sentence_word, REFERENCE).shared(tokens.pairs)
    return np.vstack((shared, tokens.lengths))


def tally_union(tokens: Tokens, sentence_word: Ints, covered_side: int) -> Tally:
    """The words of each pair, keeping on one side only those that some subsequence covers.

    `sentence_word` holds the first word of each sentence, in any order.
    """
    word_text = owners(tokens.text_word)
    word_type = tally(tokens.hash, word_text).term_first()
    begins = np.bincount(np.append(sentence_word, tokens.text_word))
    word_sentence = begins.astype(np.bool_).cumsum()[:-1]
    keep = word_text % 2 != covered_side
    # A word that is not shared matters only on the other side, and a run of them as one.
    word = where((word_type >= 0) | (keep & run_starts(word_type, word_sentence)))
    text_sentences: list[list[list[int]]] = [[] for _ in range(2 * tokens.pairs)]
    types, first = word_type[word].tolist(), where(run_starts(word_sentence[word]))
    bounds = pairwise([*first.tolist(), len(word)])
    for text, (start, end) in zip(word_text[word[first]].tolist(), bounds, strict=True):
        text_sentences[text].append(types[start:end])
    covered = map(
        _cover, text_sentences[covered_side::2], text_sentences[1 - covered_side :: 2], strict=True
    )
    flags = "".join(covered).encode()
    keep[word[~keep[word]]] = np.frombuffer(flags, np.uint8) == ord("1")
    return tally(tokens.hash[keep], word_text[keep])


def _cover(sentences: list[list[int]], others: Iterable[list[int]]) -> str:
    """For each word of `sentences`, "1" if its subsequence with any of `others` has it.

    All sentences share one integer, a bit a word, with a gap bit around each to stop carries.
    Rows of the table come from Hyyrö's (2004) bit-parallel recurrence. They are kept mirrored,
    so that walking back is moving to higher bits, which is the way that a borrow travels.
    """
    size = (sum(map(len, sentences)) + len(sentences)) // 8 + 1
    places, gaps, bit = dict[int, int](), 1, 2
    for sentence in sentences:
        for word in sentence:
            places[word] = places.get(word, 0) | bit
            bit <<= 1
        gaps |= bit
        bit <<= 1

    def mirror(bits: int) -> int:
        return int.from_bytes(bits.to_bytes(size, "little").translate(_MIRRORED_BYTE), "big")

    every = bit - 1
    words, last_words, covered = every ^ gaps, mirror(gaps >> 1), 0
    mirrored_places = {word: mirror(bits) for word, bits in places.items()}
    for other in others:
        flat, rows = words, []  # a bit of `flat` is 0 where the table's row steps up
        for word in other:
            matches = places.get(word, 0)
            # In each run of 1s, the first match becomes the step, and its carry undoes the next
            # step: flat 0111 and a match at 0010 give 1001 | 0101 = 1101.
            carried = flat & matches
            flat = ((flat + carried) | (flat - carried)) & words
            rows.append(mirror((every ^ flat) | matches))  # stops: steps, gaps and matches
        cursors = last_words
        for word, stops in zip(reversed(other), reversed(rows), strict=True):
            # A cursor borrows from the first stop at or above it, the one bit that turns off:
            # stops 101000 - cursor 000010 = 100110, and 101000 & ~100110 = 001000.
            cursors = stops & ~(stops - cursors)
            taken = cursors & mirrored_places.get(word, 0)
            covered |= taken
            cursors += taken  # past a matched word: 001000 + 001000 = 010000
    marks = zip(f"{covered:0{8 * size}b}", f"{mirror(words):0{8 * size}b}", strict=True)
    return "".join([mark for mark, is_word in marks if is_word == "1"])
