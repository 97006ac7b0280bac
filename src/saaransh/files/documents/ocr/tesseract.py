"""Asks Tesseract. Pictures go in on standard input, so its command line has nothing of a user's."""

import io
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from PIL.Image import Image

from saaransh.files.documents.faults import PageError
from saaransh.files.documents.ocr.running import run_tesseract

PACKS = {
    "hi": "hin",
    "en": "eng",
    "bn": "ben",
    "ta": "tam",
    "te": "tel",
    "gu": "guj",
    "kn": "kan",
    "ml": "mal",
    "pa": "pan",
    "or": "ori",
    "ur": "urd",
    "mr": "mar",
    "ne": "nep",
}  # in the order in which they are tried
ENGLISH = PACKS["en"]
SURE = 75  # a confidence that few misread words reach
_WHOLE_PAGE, _ONE_COLUMN = "3", "6"


class Word(NamedTuple):
    text: str
    left: int
    right: int
    confidence: float  # 0 to 100


class Row(NamedTuple):
    """A line of a picture, in pixels. Its words are in the order of reading."""

    words: list[Word]
    top: int
    bottom: int
    baseline: float
    size: float


def confidence(words: Iterable[Word]) -> float:
    """The mean over their characters."""
    each = [word.confidence for word in words for _ in word.text]
    return sum(each) / max(len(each), 1)


def installed_packs() -> set[str]:
    """Empty without a Tesseract that runs."""
    try:
        listed = run_tesseract("--list-langs") if shutil.which("tesseract") else b""
    except PageError, OSError:
        return set()
    return set(listed.decode(errors="replace").split())


def how_to_install(packs: Iterable[str]) -> str:
    if sys.platform == "darwin":
        return "Run: brew install tesseract tesseract-lang"
    if sys.platform == "win32":
        return (
            "Run: winget install --interactive UB-Mannheim.TesseractOCR, "
            f"choose the languages {', '.join(packs)}, and add its folder to PATH."
        )
    names = " ".join(f"tesseract-ocr-{pack}" for pack in packs)
    return f"On Debian or Ubuntu, run: sudo apt install tesseract-ocr {names}"


def recognize(picture: Image, packs: Iterable[str], *, one_column: bool = False) -> list[Row]:
    picture.save(file := io.BytesIO(), "PPM")
    layout = _ONE_COLUMN if one_column else _WHOLE_PAGE
    options = ["-l", "+".join(packs), "--psm", layout, "-c", "tessedit_create_hocr=1"]
    if one_column:  # of strips, which are never light on dark; trying that doubles the time
        options += "-c", "tessedit_do_invert=0"
    hocr = run_tesseract("stdin", "stdout", *options, picture=file.getvalue())
    return [row for row in _rows(ElementTree.fromstring(hocr.decode(errors="ignore"))) if row.words]


def _rows(hocr: ElementTree.Element) -> Iterator[Row]:
    for line in hocr.iterfind(".//{*}p/{*}span"):
        left, top, right, bottom = _numbers(line, "bbox")
        slope, offset = _numbers(line, "baseline") or (0, 0)
        words = []
        for word in line:
            if text := "".join(word.itertext()).strip():
                start, _, end, _ = _numbers(word, "bbox")
                words.append(Word(text, int(start), int(end), *_numbers(word, "x_wconf")))
        baseline = bottom + offset + slope * (right - left) / 2
        yield Row(words, int(top), int(bottom), baseline, *_numbers(line, "x_size"))


def _numbers(element: ElementTree.Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]*)", element.get("title", ""))
    return list(map(float, found[1].split())) if found else []
