"""Finds the line breaks that end a sentence, as against those that only wrap it."""

import numpy as np

from saaransh.arrays import Ints, owners, run_offsets, sums, where
from saaransh.text import characters as kinds
from saaransh.text.reading import Reading

_WIDEST_WRAP = 160
_WIDE_LINE = 60
# A wrapped line and the next word would fill this much of its paragraph's widest line.
_FULL_SHARE = 0.75
_BULLETS = np.array([ord(bullet) for bullet in "-*+•●▪◦‣–#>|"])


def find_line_ends(reading: Reading, endings: Ints) -> Ints:
    """The position after each line that ends a sentence, each text's last line included."""
    characters = reading.words.characters
    kind, code = characters.kind, characters.code
    newline = where(kind == kinds.NEWLINE)
    if not len(newline) or not len(reading.token_start):
        return characters.text_start
    newline = newline[(code[newline] != ord("\n")) | (code[newline - 1] != ord("\r"))]

    # Breaks before each token; a text's start counts as a blank line.
    breaks = np.concatenate((newline, characters.text_start, characters.text_start))
    tokens = len(reading.token_start)
    breaks_before = np.bincount(reading.token_start.searchsorted(breaks), minlength=tokens + 1)
    line_token = where(breaks_before)
    start, end = reading.token_start[line_token[:-1]], reading.token_end[line_token[1:] - 1]
    paragraph_line = run_offsets(breaks_before[line_token[:-1]] > 1)
    paragraph, text = owners(paragraph_line), characters.text_at(start)
    has_next = breaks_before[line_token[1:]] == 1
    next_token = np.minimum(line_token[1:], tokens - 1)
    next_start = reading.token_start[next_token]

    inner_endings = endings.searchsorted(end) - endings.searchsorted(start)
    marked = endings.searchsorted(end, "right") > endings.searchsorted(end)
    width = np.maximum.reduceat(end - start, paragraph_line[:-1])[paragraph]
    filled = end - start + 1 + reading.token_end[next_token] - next_start
    full = has_next & (filled >= _FULL_SHARE * width) & (width <= _WIDEST_WRAP)

    paragraphs, texts = len(paragraph_line) - 1, len(reading.text_language)
    prose = sums(paragraph, inner_endings + marked, paragraphs)[paragraph] > 0
    runs_on = sums(paragraph, inner_endings, paragraphs)[paragraph] > 0
    open_lines = sums(text, full & prose & ~marked, texts)[text]
    closed_lines = sums(text, full & marked, texts)[text]
    evident = (open_lines >= 2) | runs_on | (width >= _WIDE_LINE)
    wrapped = full & evident & (open_lines + runs_on > closed_lines)
    unfinished = (kind[next_start] == kinds.LOWER) | (kind[end - 1] == kinds.COMMA)

    next_end = reading.token_end[next_token]
    bullet = (code[next_start, None] == _BULLETS).any(axis=1)
    numbered = (kind[next_start] == kinds.DIGIT) & (next_end - next_start <= 3)
    numbered &= (kind[next_end - 1] == kinds.STOP) | (kind[next_end - 1] == kinds.CLOSER)
    goes_on = has_next & prose & (wrapped | unfinished) & ~bullet & ~numbered
    return np.concatenate((end[~goes_on], characters.text_start))
