"""Refuses text set in a font from before Unicode, which draws Indic shapes for Latin letters."""

import re
from collections import Counter

from saaransh.errors import InputError
from saaransh.files.documents.document import Document

_LEGACY_FONT = re.compile(
    r"kruti ?dev|dev ?lys|chanakya|shusha|shivaji ?0|shree-?(?:dev|guj|tam|tel|kan|ban|mal)-?\d"
    r"|\b(?:dv|gj|tm|tl|kn|ml|bn|or|pn)[bw]{0,2}-tt|aps-dv|preeti|kantipur|bamini|vanavil"
    r"|\b(?:tab|tam|tsc)[-_ ]|sutonny ?mj|nudi ?(?:\d\d ?[ek]|akshar)|\blmg[- ]|terafont"
    r"|gurbani ?akhar|anmol ?lipi|akruti ?(?:dev|ori|tml)",
    re.I,
)
_LEGACY_SHARE = 0.1
_LATIN = r"A-Za-z\u00c0-\u024f"
_LATIN_WORD = re.compile(f"[{_LATIN}]")
# A capital, a bracket or a sign inside a word: fdlkuksa dks ;kstuk esa, Avgvi †mvbvi evsjv.
_ODD_WORD = re.compile(
    rf"[a-z][A-Z]|[;\[\]{{}}^~`|+][{_LATIN}]|[\u00a1-\u00aa\u00ac-\u00ba\u00bc-\u00bf†‡ˆ‰]"
    r"|[\u00c0-\u00ff]{3}|^[b-df-hj-np-tv-xz]{2,}$"
)
_ODD_SHARE, _ENOUGH_WORDS = 0.3, 10


def check_fonts(document: Document, fonts: Counter[str]) -> None:
    """`fonts` gives the number of characters set in each font."""
    legacy = Counter({font: size for font, size in fonts.items() if _LEGACY_FONT.search(font)})
    if legacy.total() > _LEGACY_SHARE * fonts.total():
        font = legacy.most_common(1)[0][0].rpartition("+")[2]
    elif looks_like_keystrokes(document.text):
        font = "such as Kruti Dev"
    else:
        return
    raise InputError(
        f"{document.name} is set in a legacy font ({font}), so its text reads as Latin gibberish. "
        "Convert it to Unicode with a font converter, or run OCR on it."
    )


def looks_like_keystrokes(text: str) -> bool:
    words = text.split()
    odd = sum(1 for word in words if _LATIN_WORD.search(word) and _ODD_WORD.search(word))
    return len(words) >= _ENOUGH_WORDS and odd > _ODD_SHARE * len(words)
