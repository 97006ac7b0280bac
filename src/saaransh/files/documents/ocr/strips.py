"""Finds short pieces of a page's lines by their ink alone, to try languages on."""

from statistics import median
from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from saaransh.arrays import Array

type Box = tuple[int, int, int, int]  # left, top, right, bottom

_FAINTEST_INK = 205  # of 255
_DARKEST_SHARE = 0.0001  # of the pixels: less than one word's
_LANES, _NARROWEST_LANE = 4, 300
_LEAST_BAND, _MOST_BAND = 5, 300  # pixels
_STRIPS_OF_PROSE = 4


class Strip(NamedTuple):
    box: Box
    band: int  # the height of its letters, without what stands above and below them

    @property
    def length(self) -> float:
        """In about as many letters."""
        return (self.box[2] - self.box[0]) / self.band

    @property
    def is_long(self) -> bool:
        """Across lines of text, or in a drawing, only short runs look like words."""
        return self.length > 4


def ink_of(page: Image) -> Array:
    """(height, width) true where it is nearer the darkest ink than white."""
    darkest = np.searchsorted(
        np.cumsum(page.histogram()), _DARKEST_SHARE * page.width * page.height
    )
    return np.asarray(page) < ((darkest + 2 * 255) // 3 if darkest < _FAINTEST_INK else 0)


def find_strips(page: Image) -> list[Strip]:
    """Narrow lanes down the page see lines apart even among columns and pictures."""
    ink = ink_of(page)
    width = max(page.width // _LANES + 1, _NARROWEST_LANE)
    strips = []
    for left in range(0, page.width, width):
        lane = ink[:, left : left + width]
        strokes = np.count_nonzero(lane[:, 1:] > lane[:, :-1], axis=1)
        inked = np.count_nonzero(lane, axis=1)
        for top, bottom in true_spans((strokes >= 4) | (inked > width // 4)):
            if _LEAST_BAND <= (band := bottom - top) <= _MOST_BAND:
                start, end = _whole_words(lane[top:bottom])
                if _looks_like_words(lane[top:bottom, start:end]):
                    above = _to_lightest(inked[max(top - band, 0) : top][::-1])
                    below = _to_lightest(inked[bottom : bottom + band])
                    box = left + start, top - above, left + end, bottom + below
                    strips.append(Strip(box, band))
    return strips


def too_few_for_prose(strips: list[Strip]) -> bool:
    """Whether too few are of one height for a paragraph, as among a picture's strokes."""
    bands = [strip.band for strip in strips if strip.is_long]
    usual = median(bands or [0])
    return sum(abs(band - usual) < usual / 4 for band in bands) < _STRIPS_OF_PROSE


def true_spans(flags: Array) -> list[list[int]]:
    """The start and end of each run of true values."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return list(edges.reshape(-1, 2).tolist())


def _whole_words(band: Array) -> tuple[int, int]:
    """From the first space to the last, if that leaves a fair part."""
    height, width = band.shape
    inked = band.any(axis=0)
    spaces = [(start, end) for start, end in true_spans(~inked) if end - start > height / 5]
    if spaces and spaces[-1][0] - spaces[0][1] > inked.sum() / 3:
        return spaces[0][1] - 1, spaces[-1][0] + 1
    return int(inked.argmax()), width - int(inked[::-1].argmax())


def _looks_like_words(band: Array) -> bool:
    height, width = band.shape
    strokes_a_row = np.count_nonzero(band[:, 1:] > band[:, :-1]) / height
    if width <= 2 * height or band.mean() > 0.7 or band.any(axis=0).mean() < 0.6:
        return False
    return bool(strokes_a_row > 0.5 * width / height)


def _to_lightest(inked: Array) -> int:
    return int(inked.argmin()) + 1 if len(inked) else 0
