"""A page as lines of text, whether from a text layer or from OCR."""

import re
from typing import NamedTuple

from saaransh.files.documents.faults import PageError

URDU = re.compile("[\u0621-\u06d3]")


class Line(NamedTuple):
    """In points. `y` is the baseline, counted from the top."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str = ""  # the name of the font that most of it is in
    pitch: float = 0  # from line to line in a paragraph, where OCR measured that on its page
    has_spaces: bool = False  # that were drawn, not guessed from gaps
    page: int = 0


class Page(NamedTuple):
    lines: list[Line]
    height: float


class Reading(NamedTuple):
    """What OCR made of a page."""

    page: Page
    sure_words: list[str]
    fault: PageError | None = None  # of a part of the page, or of all if it has no lines
