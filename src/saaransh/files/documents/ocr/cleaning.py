"""Makes a picture of a page what Tesseract reads best: dark on even white, level, not too small."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from saaransh.arrays import Array
from saaransh.errors import TooLargeError
from saaransh.files.documents.ocr.strips import Strip, find_strips, ink_of
from saaransh.limits import MAX_PICTURE_PIXELS

MOST_PIXELS = 32_000_000  # a broadsheet at 300 dpi
_PAPER_PATCHES = 24  # along the longer side
_SKEW_PIXELS, _SKEW_POINTS = 1000, 20_000
_LEAST_DEGREES, _SLIGHT_DEGREES, _MOST_DEGREES = 0.5, 2.5, 10
# The height of a line's main band, which is about 28 pixels for 12 points at 200 dpi.
_SMALL_TYPE, _GOOD_TYPE, _LARGE_TYPE = 17, 28, 70


def check_pixels(size: tuple[int, int], name: str) -> None:
    if math.prod(size) > MAX_PICTURE_PIXELS:
        raise TooLargeError(
            f"{name} has a picture of more than {MAX_PICTURE_PIXELS:,} pixels, the limit. "
            "Scan it at 300 dpi, or scale it down."
        )


def on_white(picture: Image.Image) -> Image.Image:
    """Grey, with shadows and the paper's tint divided out."""
    page = _scaled(picture, 1) if picture.width * picture.height > MOST_PIXELS else picture
    patches = np.asarray(page.reduce(math.ceil(max(page.size) / _PAPER_PATCHES / 8)))
    if np.percentile(patches, 90) < 100 and np.median(patches) < np.mean(patches):
        return on_white(ImageOps.invert(page))  # light letters on a dark screen
    lightest = Image.fromarray(patches).filter(ImageFilter.MaxFilter(9))
    # A patch much darker than the rest is a picture or a banner, not paper.
    paper = np.maximum(np.asarray(lightest.filter(ImageFilter.BoxBlur(3))), patches.max() // 2 + 1)
    if paper.min() > 250:
        return page
    gain = Image.fromarray(np.float32(255) / paper).resize(page.size, Image.Resampling.BILINEAR)
    return Image.fromarray(np.minimum(np.asarray(page) * np.asarray(gain), 255).astype(np.uint8))


def ways_up(page: Image.Image) -> Iterator[tuple[Image.Image, list[Strip]]]:
    """The page levelled, in each turn that may be right, the likeliest first, with its strips."""
    if abs(degrees := _skew(page)) >= _LEAST_DEGREES:
        turned = page.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
        # A large turn may follow a drawing's lines. It must bring out more of the text.
        if abs(degrees) < _SLIGHT_DEGREES or _letters(find_strips(turned)) >= _letters(
            find_strips(page)
        ):
            page = turned
    turns = [
        (each, find_strips(each)) for each in (page, page.transpose(Image.Transpose.ROTATE_90))
    ]
    letters = [_letters(strips) for _, strips in turns]
    for at in (1, 0) if letters[1] > 1.5 * letters[0] else (0, 1):
        page, strips = turns[at]
        if strips and 3 * letters[at] >= max(letters):
            height = np.median([each.band for each in strips if each.is_long or not letters[at]])
            if not _SMALL_TYPE <= height <= _LARGE_TYPE:
                wanted = np.clip(height, _GOOD_TYPE, _LARGE_TYPE * 0.75)
                page = _scaled(page, float(wanted / height))
                strips = find_strips(page)
            yield page, strips
            page = page.transpose(Image.Transpose.ROTATE_180)
            yield page, find_strips(page)


def _letters(strips: list[Strip]) -> float:
    return sum(strip.length for strip in strips if strip.is_long)


def _scaled(page: Image.Image, scale: float) -> Image.Image:
    scale = min(scale, math.sqrt(MOST_PIXELS / page.width / page.height))
    size = math.ceil(page.width * scale), math.ceil(page.height * scale)
    return page.resize(size, Image.Resampling.LANCZOS)


def _skew(page: Image.Image) -> float:
    """The turn that makes the ink's rows, or its columns, rise and fall most sharply."""
    ink = ink_of(page.reduce(math.ceil(max(page.size) / _SKEW_PIXELS)))
    # Outlines only, or a picture's dark patches would outweigh the letters.
    rows, columns = np.nonzero(ink[1:, 1:] > (ink[:-1, 1:] & ink[1:, :-1]))
    if not len(rows):
        return 0
    random = np.random.default_rng(0)
    chosen = random.integers(len(rows), size=_SKEW_POINTS)
    # Spread within their pixels, or the grid itself would be sharpest at no turn at all.
    y, x = np.array([rows[chosen], columns[chosen]]) + random.random((2, _SKEW_POINTS))

    def sharpness(degrees: float) -> float:
        slope = math.tan(math.radians(degrees))
        return max(_sharpness(y - slope * x), _sharpness(x + slope * y))

    rough = max(np.arange(-_MOST_DEGREES, _MOST_DEGREES + 0.1, 0.5), key=sharpness)
    return float(max(rough + np.arange(-0.3, 0.35, 0.1), key=sharpness))


def _sharpness(position: Array) -> float:
    counts = np.bincount((position - position.min()).astype(int))
    return float(np.sum((counts[2:] - counts[:-2]) ** 2))
