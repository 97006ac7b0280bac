"""Reads the HTML entities that a scraper left unescaped as the signs that they stand for."""

from saaransh.text.patterns import pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import Characters

_QUOTES = r"quot|apos|[lr][sd]quo|#0?3[49]|#x2[27]|#82(?:1[67]|2[01])"
ENTITY = rf"&(?:amp;)*(?:({_QUOTES})|amp|nbsp|[lg]t|[mn]dash|hellip|zwn?j|#x?\w{{2,5}});"


def mask_entities(characters: Characters) -> None:
    """Changes their kinds in place, so that `&quot;` holds no word and can close a sentence."""
    text, kind = characters.text, characters.kind
    if "&" not in text or ";" not in text:
        return
    for found in pattern(ENTITY).finditer(text):
        start, end = found.span()
        if not found[1]:
            kind[start + 1 : end] = kinds.OTHER
        elif kind[start - 1] > kinds.SPACE and kind[end] < kinds.DIGIT:
            kind[start:end] = kinds.CLOSER
        else:
            kind[start:end] = kinds.OPENER
