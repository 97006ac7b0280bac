"""Text that is no longer words: lost to `????`, read in the wrong encoding, or font keystrokes."""

import re

LOST = (
    "Its letters were lost when it was saved, and only ???? is left. "
    'Save the original again as UTF-8 (in Excel, "CSV UTF-8" or XLSX).'
)
GARBLED = (
    "Its letters were garbled into stray symbols, such as à¤¨, by the wrong encoding. "
    "Copy the original again as UTF-8, or name the file's encoding with --encoding."
)
KEYSTROKES = (
    "It was typed in a legacy font, such as Kruti Dev, so it reads as Latin gibberish. "
    "Convert it to Unicode with a font converter."
)
# A text is sampled at even steps. If it is legible at half of them, that settles it.
_PROBES, _ENOUGH_PROBES, _PROBED_CHARS = 4, 2, 300
_LEGIBLE = re.compile(r"[\u0600-\u0dff]| (?:the|and|of|was|for|with|that) |function|var ")

_LOST_WORD = re.compile(r"(?<![^\s\"'(,;])\?{2,}(?![\w?])")
# What Indic or Urdu letters become in a Western code page. No Western word has such a run.
_GARBLED_WORD = re.compile(r"[\xa1-\xff]{3}|à[¤-µ]|[Ø-Û][^\0-\x7f][Ø-Û]")
_PLAIN_THEN_ACCENT = re.compile("[A-Za-z][À-ÿ]")
# Fonts from before Unicode draw Indic shapes for Latin keys: fdlkuksa dks ;kstuk, Avgvi †mvbvi.
_KEYSTROKE_SIGNS = [
    re.compile(r"[a-z][A-Z]"),  # a capital inside a word
    re.compile(r"[;\[\]{}^~`|'/?][A-Za-z]{2}|[a-z][;\]]$|^;[a-z]"),  # punctuation for a letter
    re.compile(r"[A-Za-zÀ-ÿ][¡-¬®-¿†‡ˆ‰]|[¡-¬®-¿†‡ˆ‰][A-Za-zÀ-ÿ]"),  # a symbol for a letter
    re.compile(r"^[b-df-hj-np-tv-xz]{2,}$"),  # no vowel
    # Pairs that English and our languages in Latin letters all but lack.
    re.compile(r"q[b-df-hj-np-tv-z]|[fj][dkgp]|k[dj]|v[bfgjkmwz]|[lx]j"),
    re.compile(r"[À-ÿ][A-Z]|[a-zß-ÿ][À-Þ]"),  # a capital inside, with accents
]
# Scraped script, links and brand names are odd in the same ways.
_CODE = re.compile(r"[a-z]{2}[A-Z][a-z]*[aeiou][a-z]{2}|[a-z]\(|[a-z]\.[a-z]{2}|://|[_#@]|=[^hkZ]")
_SIGN_OF_ENGLISH = re.compile(r"\b(?:the|and|of|to|var|function|return|if)\b", re.IGNORECASE)


def gibberish_cause(text: str) -> str | None:
    """Why most of a text cannot be read, if so, and the way out."""
    starts, legible = range(0, len(text), len(text) // _PROBES + 1), 0
    for start in starts:
        legible += bool(_LEGIBLE.search(text, start, start + min(starts.step, _PROBED_CHARS)))
        if legible == _ENOUGH_PROBES:
            return None  # nearly every text, in microseconds
    if starts.step > _PROBED_CHARS:
        text = " ".join(text[start : start + _PROBED_CHARS] for start in starts)
    words = text.split()
    if len(_LOST_WORD.findall(text)) > max(2, 0.4 * len(words)):
        return LOST
    if _count(_GARBLED_WORD, words) > 0.4 * len(words):
        # The wrong encoding leaves no plain letter in a word, and Kannada's fonts leave many.
        return KEYSTROKES if _count(_PLAIN_THEN_ACCENT, words) > 0.4 * len(words) else GARBLED
    return KEYSTROKES if looks_like_keystrokes(text) else None


def looks_like_keystrokes(text: str) -> bool:
    words = text.split()
    if len(_SIGN_OF_ENGLISH.findall(text)) >= 0.04 * len(words):
        return False
    prose = [word for word in words if not _CODE.search(word)]
    by_sign = [set(filter(sign.search, prose)) for sign in _KEYSTROKE_SIGNS]
    odd = set[str]().union(*by_sign)
    # One sign alone may be chemistry (NaCl) or shorthand (pls).
    is_varied = len(odd) > 2 and sum(map(bool, by_sign)) > 1
    return is_varied and sum(word in odd for word in words) > 0.35 * len(words)


def _count(pattern: re.Pattern[str], words: list[str]) -> int:
    return sum(1 for word in words if pattern.search(word))
