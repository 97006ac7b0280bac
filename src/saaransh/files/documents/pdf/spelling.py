"""Finds text that no one could have typed, as comes from a PDF that records only glyphs.

Unicode lays out its nine Indic blocks alike, so one offset names the same sign in each.
"""

import re
import unicodedata
from collections import Counter

from saaransh.files.documents.layout.page import Page

_BLOCKS = range(0x0900, 0x0D80, 0x80)
_GURMUKHI = 0x0A00
_AA_SIGN, _I_SIGN, _VIRAMA = 0x3E, 0x3F, 0x4D


def _signs(first: int, last: int) -> str:
    return "".join(f"{chr(block + first)}-{chr(block + last)}" for block in _BLOCKS)


_INDIC = "\u0900-\u0963\u0971-\u0d7f"
_VOWEL_SIGN, _LETTER = _signs(0x3E, 0x4C), _signs(0x04, 0x39)
_LOST = r"\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
_STRAY = r"\u00a1-\u00aa\u00c0-\u02af\u02c0-\u08ff#$%&*+<=>@\\^_{}~"
_MISSPELT = re.compile(
    rf"(?<![{_INDIC}\u200c\u200d\d'’])[{_VOWEL_SIGN}{_signs(_VIRAMA, _VIRAMA)}]"  # on no letter
    rf"|[{_VOWEL_SIGN}{_signs(_VIRAMA, _VIRAMA)}][{_VOWEL_SIGN}]"  # on another sign
    rf"|[{_INDIC}][{_STRAY}]|[{_STRAY}][{_INDIC}]"  # a glyph's number, as a letter
    rf"|[{_INDIC}][A-Za-z0-9]+[{_INDIC}]"
    rf"|[{_LOST}]"
)
_INDIC_WORD = re.compile(f"[{_LETTER}]")
_LOST_SIGN = re.compile(f"[{_LOST}]")
# Letters that only end an Urdu word. They open it when the text comes out backwards.
_URDU_FIRST, _URDU_LAST = re.compile(r"(?<!\w)[ےںة]\w"), re.compile(r"\w[ےںة](?!\w)")

_MISSPELT_SHARE = 0.02  # of Indic words; typing slips in news stay below it
_LOST_SHARE = 0.05  # of all words; formulas and icons stay below it
_RARE_SHARE, _ENOUGH_LETTERS = 0.004, 400


def without_lost_glyphs(page: Page) -> Page:
    """The few that pass the check are icons and pieces of formulas."""
    lines = (
        line._replace(text=" ".join(_LOST_SIGN.sub("", line.text).split()))
        if _LOST_SIGN.search(line.text)
        else line
        for line in page.lines
    )
    return page._replace(lines=[line for line in lines if line.text])


def tally(text: str) -> Counter[str]:
    """Counts of each Indic letter and each kind of word. Pages' tallies add up to a document's."""
    words = unicodedata.normalize("NFC", text).split()
    indic = list(filter(_INDIC_WORD.search, words))
    counts = Counter("".join(indic))
    counts.update(
        words=len(words),
        lost=len(list(filter(_LOST_SIGN.search, words))),
        indic=len(indic),
        misspelt=len(list(filter(_MISSPELT.search, indic))),
        backwards=len(_URDU_FIRST.findall(text)),
        forwards=len(_URDU_LAST.findall(text)),
    )
    return counts


def is_misspelt(counts: Counter[str], leniency: float = 1) -> bool:
    # A few quoted words, however broken, do not spoil a text in another script.
    indic = max(counts["indic"], counts["words"] / 3)
    return (
        counts["lost"] > leniency * _LOST_SHARE * counts["words"]
        or counts["misspelt"] > leniency * _MISSPELT_SHARE * indic
        or counts["backwards"] > leniency * counts["forwards"]
        or _lacks_common_signs(counts)
    )


def _lacks_common_signs(counts: Counter[str]) -> bool:
    """All prose is full of these, and their glyphs are the likeliest to be recorded wrongly."""
    block_letters = Counter[int]()
    for sign, count in counts.items():
        block_letters[ord(sign[0]) & ~0x7F] += count
    for block in _BLOCKS:
        letters = block_letters[block]
        signs = [_AA_SIGN, _I_SIGN] + ([] if block == _GURMUKHI else [_VIRAMA])
        rarest = min(counts[chr(block + sign)] for sign in signs)
        if letters >= _ENOUGH_LETTERS and rarest < _RARE_SHARE * letters:
            return True
    return False
