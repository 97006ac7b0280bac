"""Finds the letters that glyphs stand for.

Indic glyphs are drawn in another order than their letters are typed, and conjuncts have no letter
of their own. A PDF records the typed letters as the ActualText of a group of glyphs.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from playa.content import GlyphObject, MarkedContent, TextObject
from playa.pdftypes import str_value
from playa.utils import decode_text

LOST = "\N{REPLACEMENT CHARACTER}"  # a glyph whose letter is not recorded
JOINERS = ("\u200c", "\u200d")  # drawn as a space, with a width that they do not take up
_WIDE_LETTER = re.compile("[क-यल-ह]़?ि?")
_INVISIBLE = 3  # a rendering mode


class Glyph(NamedTuple):
    """One glyph, or the glyphs of one syllable. `y` is the baseline, counted from the top."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str


@dataclass
class FontUse:
    """Counts of one page's glyphs, by the name of their font."""

    glyphs: Counter[str] = field(default_factory=Counter)
    recorded: Counter[str] = field(default_factory=Counter)  # those with ActualText
    # The others beyond ASCII, by font, number and letters.
    bare: Counter[tuple[str, int, str]] = field(default_factory=Counter)
    invisible: int = 0  # as in the text that OCR programs lay over a scan


def find_glyphs(texts: Iterable[TextObject], fonts: FontUse) -> Iterator[Glyph]:
    # Spans are told apart by identity: two in a row may hold the same syllable.
    for _, group in groupby(((_span(text), text) for text in texts), lambda each: id(each[0])):
        glyphs: list[Glyph] = []
        for span, text in group:
            y, size, before = text.origin[1], text.size, len(glyphs)
            font = text.fontname
            for glyph in text:
                x, letters = glyph.matrix[4], _letters(glyph)
                glyphs.append(Glyph(letters, x, x + glyph.displacement[0], y, size, font))
                if not (span or letters.isascii()):
                    fonts.bare[font, glyph.cid, letters] += 1
            fonts.glyphs[font] += (count := len(glyphs) - before)
            if span:
                fonts.recorded[font] += count
            if text.gstate.render_mode == _INVISIBLE:
                fonts.invisible += count
        if span and glyphs:
            yield _as_typed(glyphs, decode_text(str_value(span.props["ActualText"])))
        else:
            yield from map(_checked, glyphs)


def _letters(glyph: GlyphObject) -> str:
    """Where a font gives no letter, playa answers with the glyph's own number."""
    unmapped = glyph.cid < 0x20 and glyph.text == chr(glyph.cid)
    return LOST if unmapped or not glyph.text else glyph.text


def _span(text: TextObject) -> MarkedContent | None:
    for mark in text.mcstack:
        if "ActualText" in mark.props:
            return mark
    return None


def _as_typed(glyphs: list[Glyph], typed: str) -> Glyph:
    letters = [g for g in glyphs if g.right > g.left and g.text not in (" ", *JOINERS)] or glyphs
    left, right = min(g.left for g in letters), max(g.right for g in letters)
    return letters[-1]._replace(text=typed, left=left, right=right)


def _checked(glyph: Glyph) -> Glyph:
    """Some programs record the thin stroke of ि as the consonant it was first seen with."""
    thin = 0.1 < (glyph.right - glyph.left) / glyph.size < 0.3
    return glyph._replace(text=LOST) if thin and _WIDE_LETTER.fullmatch(glyph.text) else glyph
