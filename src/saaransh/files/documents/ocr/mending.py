"""Reads again, in other languages, what a page's own pack was unsure of.

The Indic packs know no Latin letters, and often lose a 1 from a number. Giving Tesseract both packs
for the whole page takes half as long again, and turns short Indic words into Latin ones.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from PIL.Image import Image

from saaransh.files.documents.ocr.packs import read_boxes
from saaransh.files.documents.ocr.strips import Box, ink_of, true_spans
from saaransh.files.documents.ocr.tesseract import ENGLISH, SURE, Row, Word, confidence

_LATIN = re.compile("[A-Za-z0-9]")
_NUMBER = re.compile(r"\W*\d[\d\W]*")
_MAY_BE_IT = re.compile(r"[\d।॥|!?]")  # a sign that stands apart, and reads as a digit in English
_LONG_INDIC_WORD = re.compile(r"(?:(?!\d)[\u0900-\u0d7f\u200c\u200d]){6,}[.,]?")
_LIKELY, _HALF_SURE = 50, 30
_SURER = 10  # by this much, to replace another reading


class Doubt(NamedTuple):
    row: int
    words: list[Word]
    box: Box


def _is_unsure(word: Word) -> bool:
    return word.confidence < SURE


def _has_digits(word: Word) -> bool:
    return bool(re.search("[0-9]", word.text))


def _may_be_english(word: Word) -> bool:
    """English comes out short, or with digits and signs. A long word that is half sure is not."""
    is_own = _LONG_INDIC_WORD.fullmatch(word.text) and word.confidence >= _HALF_SURE
    return _has_digits(word) or (_is_unsure(word) and not is_own)


def find_doubts(rows: list[Row], is_unsure: Callable[[Word], bool] = _is_unsure) -> Iterator[Doubt]:
    """Each run of such words, with the space around it."""
    for at, row in enumerate(rows):
        for unsure, run in groupby(row.words, is_unsure):
            if unsure and (words := list(run)):
                yield Doubt(at, words, box_of(words, row))


def box_of(words: list[Word], row: Row) -> Box:
    """Out to their neighbours, since a digit that was lost lies outside its word's box."""
    left, right = min(word.left for word in words), max(word.right for word in words)
    reach, gap = round(row.size), round(row.size / 10)
    start = max([left - reach, *(word.right + gap for word in row.words if word.right < left)])
    end = min([right + reach, *(word.left - gap for word in row.words if word.left > right)])
    return max(min(start, left), 0), max(row.top - 2, 0), max(end, right), row.bottom + 2


def with_packs(page: Image, rows: list[Row], packs: list[str]) -> list[Row]:
    """The rows that have unsure words, read again with all of these."""
    doubted = sorted({doubt.row for doubt in find_doubts(rows)})
    boxes, mended = [box_of(rows[at].words, rows[at]) for at in doubted], list(rows)
    for at, words in zip(doubted, read_boxes(page, boxes, packs), strict=True):
        if confidence(words) > confidence(rows[at].words):
            mended[at] = rows[at]._replace(words=words)
    return mended


def with_english(page: Image, rows: list[Row], *, only_numbers: bool) -> list[Row]:
    doubts = list(find_doubts(rows, _has_digits if only_numbers else _may_be_english))
    skipped = list(_skipped(page, rows))
    readings = read_boxes(page, [doubt.box for doubt in doubts + skipped], [ENGLISH])
    mended = [list(row.words) for row in rows]
    for doubt, english in zip(doubts, readings, strict=False):
        for word in english:
            rivals = [rival for rival in doubt.words if _overlap(rival, word)]
            if rivals and _is_better(word, rivals):
                mended[doubt.row] = _replaced(mended[doubt.row], rivals, _trimmed(word, rivals))
    for (at, (blot,), _), english in zip(skipped, readings[len(doubts) :], strict=True):
        digits = re.sub("[^0-9]", "", "".join(w.text for w in english if _overlap(w, blot)))
        if len(digits) == len(blot.text) and not any(w.left == blot.left for w in mended[at]):
            mended[at] = _replaced(mended[at], [], blot._replace(text=digits, confidence=SURE))
    return [row._replace(words=words) for row, words in zip(rows, mended, strict=True)]


def _skipped(page: Image, rows: list[Row]) -> Iterator[Doubt]:
    """Ink between two spaces for which there is no word, as where 11 was passed over.

    Each is tried alone and between its neighbours, since bare strokes give no clue to their size.
    """
    ink = ink_of(page)
    for at, row in enumerate(rows):
        reach, band = 2 * round(row.size), ink[row.top : row.bottom]
        start = max(min(word.left for word in row.words) - reach, 0)
        inked = band[:, start : max(word.right for word in row.words) + reach].any(axis=0)
        spaces = [span for span in true_spans(~inked) if span[1] - span[0] > row.size / 6]
        blots = [Word("", start + a[1], start + b[0], 0) for a, b in pairwise(spaces)]
        taken = {max(blots, key=partial(_shared, word), default=None) for word in row.words}
        for blot in (
            each for each in blots if each not in taken and each.right - each.left < reach
        ):
            own = band[:, blot.left : blot.right]
            near = "".join(word.text for word in row.words if _shared(word, blot) > -row.size / 2)
            if own.any(axis=1).sum() > row.size / 2.5 and not _MAY_BE_IT.search(near):
                signs = blot._replace(text="?" * len(true_spans(own.any(axis=0))))
                for margin in (3, reach):
                    box = max(blot.left - margin, 0), row.top, blot.right + margin, row.bottom
                    yield Doubt(at, [signs], box)


def _shared(a: Word, b: Word) -> int:
    return min(a.right, b.right) - max(a.left, b.left)


def _overlap(a: Word, b: Word) -> bool:
    return 2 * _shared(a, b) > min(a.right - a.left, b.right - b.left)


def _is_better(word: Word, rivals: list[Word]) -> bool:
    own = "".join(rival.text for rival in rivals)
    if (
        _NUMBER.fullmatch(word.text)
        and any(map(_has_digits, rivals))
        and not any(map(str.isalpha, own))
    ):
        return word.confidence > _LIKELY  # the other pack is sure of its wrong numbers too
    # A short Indic word can look much like one or two Latin letters.
    margin = _SURER if len(_LATIN.findall(word.text)) > 2 else 3 * _SURER
    surer = word.confidence >= max(SURE, confidence(rivals) + margin)
    return surer and bool(_LATIN.search(word.text))


def _trimmed(word: Word, rivals: list[Word]) -> Word:
    """The edge of a neighbouring letter can read as a full stop after a number."""
    is_bare = all(rival.text.isalnum() for rival in rivals)
    return word._replace(text=word.text.strip(".,:;'‘’_")) if is_bare else word


def _replaced(words: list[Word], rivals: list[Word], word: Word) -> list[Word]:
    rightwards = words[0].left <= words[-1].left
    kept = [each for each in words if each not in rivals]
    before = sum((each.left + each.right < word.left + word.right) == rightwards for each in kept)
    while not rightwards and before and _LATIN.match(kept[before - 1].text):
        before -= 1  # within Urdu, English still runs rightwards
    return [*kept[:before], word, *kept[before:]]
