"""Knows text set in a font from before Unicode, which draws Indic shapes for Latin letters."""

import re
from collections import Counter

from saaransh.errors import InputError
from saaransh.files.documents.document import Document
from saaransh.text.gibberish import looks_like_keystrokes

_LEGACY_FONT = re.compile(
    r"kruti ?dev|dev ?lys|chanakya|shusha|shivaji ?0|shree-?(?:dev|guj|tam|tel|kan|ban|mal)-?\d"
    r"|\b(?:dv|gj|tm|tl|kn|ml|bn|or|pn)[bw]{0,2}-tt|aps-dv|preeti|kantipur|bamini|vanavil"
    r"|\b(?:tab|tam|tsc)[-_ ]|sutonny ?mj|nudi ?(?:\d\d ?[ek]|akshar)|\blmg[- ]|terafont"
    r"|gurbani ?akhar|anmol ?lipi|akruti ?(?:dev|ori|tml)",
    re.I,
)
_LEGACY_SHARE = 0.1


def is_legacy_name(font: str) -> bool:
    return bool(_LEGACY_FONT.search(font))


def check_fonts(document: Document, fonts: Counter[str] | None = None) -> None:
    """`fonts` gives the number of characters set in each font."""
    legacy = Counter({font: size for font, size in (fonts or {}).items() if is_legacy_name(font)})
    if fonts and legacy.total() > _LEGACY_SHARE * fonts.total():
        font = legacy.most_common(1)[0][0]
    elif looks_like_keystrokes(document.text):
        font = "such as Kruti Dev"
    else:
        return
    raise InputError(
        f"{document.name} is set in a legacy font ({font}), so its text reads as Latin gibberish. "
        "Save it as a PDF on a computer that has the font, and OCR will read that. "
        "Or use a font converter."
    )
