"""Turns Tesseract's rows into lines like those of a text layer, spelt as people type."""

import re
import unicodedata
from itertools import pairwise
from statistics import median

from saaransh.files.documents.layout.brackets import with_brackets_paired
from saaransh.files.documents.layout.page import Line, Page
from saaransh.files.documents.ocr.tesseract import SURE, Row, confidence

_BODY_SIZE = 11.0  # points, as which a page's usual type is taken
_SMALLER, _LARGER = 0.7, (1.3, 1.7, 2.3)
_ALIKE = 0.75
_TIGHTEST = 1.2  # ems from line to line
_NEAR = 5  # lines, among which the distance from one to the next is measured
# Mean confidences. One unsure letter gives a long word of a real line a low one.
_JUNK, _JUNK_RUN = 55, 35
_LETTERS_OF_A_RUN = 8
_CHILLUS = dict(zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True))
_OLD_CHILLU = re.compile(f"([{''.join(_CHILLUS)}])്\u200d")
_IDLE_JOINER = re.compile("[\u200c\u200d]+(?![\u0900-\u0d7f\u0621-\u06d3])|[\u200e\u200f]")
_BAR_FOR_DANDA = re.compile(r"(?<=[\u0900-\u0a7f\u0b00-\u0b7f]) ?[|।](?!\S)")
# In these scripts, the zero and the sign for a nasal look alike.
_ZERO_FOR_NASAL = re.compile("(?<=[ಅ-ೌఅ-ౌഅ-ൌ])[ಂంം]?([೦౦൦])[ಂంം]?(?![೦-೯౦-౯൦-൯])")
_NASALS = dict(zip("೦౦൦", "ಂంം", strict=True))
_BULLETS = "«»*°©®¢+•"


def text_and_junk(rows: list[Row]) -> tuple[list[Row], int]:
    """The rows to keep, and the number of words in junk that looks like lines of text."""
    kept, lost = list[Row](), 0
    for row in rows:
        letters = sum(sign.isalpha() for word in row.words for sign in word.text)
        inked, sure = sum(word.right - word.left for word in row.words), confidence(row.words)
        # A drawing's strokes lie far apart.
        is_run = letters >= _LETTERS_OF_A_RUN and inked > 0.7 * _width(row)
        if letters and sure >= (_JUNK_RUN if is_run else _JUNK if letters > 3 else SURE):
            kept.append(row)
        elif letters > 2 and not is_run and kept and _follows(kept[-1], row):
            kept.append(row)  # a sentence's last word, however unsure
        elif is_run:
            lost += len(row.words)
        elif sure >= SURE and sum(sign.isdigit() for w in row.words for sign in w.text) > 2:
            kept.append(row)  # figures, not a page's number or one that has strayed from its item
    return kept, lost


def as_page(rows: list[Row], height: int) -> Page:
    usual = median(row.size for row in rows for _ in row.words) or 1
    letter_width = median(_letter_width(row) for row in rows for _ in row.words) or 1
    scale = _BODY_SIZE / usual
    lines: list[Line] = []
    for at, row in enumerate(rows):
        left, right = min(w.left for w in row.words), max(w.right for w in row.words)
        size = _BODY_SIZE * _relative_size(row.size / usual, _letter_width(row) / letter_width)
        if (
            size > _BODY_SIZE
            and lines
            and lines[-1].size > _BODY_SIZE
            and _follows(rows[at - 1], row)
        ):
            size = lines[-1].size
        pitch = scale * _pitch(row, rows[max(at - _NEAR, 0) : at + _NEAR + 1])
        if size > _BODY_SIZE:  # a title has too few lines to outvote the body's
            pitch = max(pitch, _TIGHTEST * size)
        if text := _as_typed(row):
            y = scale * row.baseline
            lines.append(Line(text, scale * left, scale * right, y, size, pitch=pitch))
    return Page(lines, scale * height)


def _follows(row: Row, after: Row) -> bool:
    """Whether it is the next line, in the same type."""
    alike = _ALIKE * row.size < after.size < row.size / _ALIKE
    return alike and 0 < after.baseline - row.baseline < 2.2 * row.size


def _pitch(row: Row, near: list[Row]) -> float:
    alike = [each for each in near if _SMALLER < each.size / max(row.size, 1) < 1 / _SMALLER]
    steps = (after.baseline - each.baseline for each, after in pairwise(alike))
    ranked = sorted(step for step in steps if step > 0.8 * row.size)
    return ranked[len(ranked) // 4] if ranked else 1.5 * row.size


def _width(row: Row) -> int:
    return max(word.right for word in row.words) - min(word.left for word in row.words)


def _letter_width(row: Row) -> float:
    return sum(w.right - w.left for w in row.words) / sum(len(w.text) for w in row.words)


def _relative_size(height: float, width: float) -> float:
    """In a few steps, and only where both agree: each follows which letters a line has."""
    if height < _SMALLER and width < 1:
        return _SMALLER
    return max((size for size in _LARGER if size <= height and width > 1.1), default=1)


def _as_typed(row: Row) -> str:
    text = "•" if _opens_with_bullet(row) else row.words[0].text
    for before, word in pairwise(row.words):
        # Tesseract parts words at a subscript letter that reaches out to the right.
        parted = unicodedata.category(word.text[0]) in ("Mn", "Mc") or (
            "\u0c00" <= word.text[0] <= "\u0cff" and 0 <= word.left - before.right < row.size / 12
        )
        text += word.text if parted else f" {word.text}"
    text = _IDLE_JOINER.sub("", _OLD_CHILLU.sub(lambda old: _CHILLUS[old[1]], text))
    text = _ZERO_FOR_NASAL.sub(lambda zero: _NASALS[zero[1]], _BAR_FOR_DANDA.sub("।", text))
    text = text.replace("र्\u200dय", "ऱ्य")
    return with_brackets_paired(unicodedata.normalize("NFC", text)).strip()


def _opens_with_bullet(row: Row) -> bool:
    """A bullet is read as any small letter, but stands further from the next word."""
    if len(row.words) < 2:
        return False
    first, second = row.words[:2]
    small = len(first.text) <= 2 and first.right - first.left < 0.65 * row.size
    apart = second.left - first.right > 0.5 * row.size
    return first.text in _BULLETS or (small and apart and first.confidence < SURE)
