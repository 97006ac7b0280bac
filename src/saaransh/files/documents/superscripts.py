"""Raised numbers: note marks, powers and the like."""

import re
import unicodedata

_NUMBERS = re.compile(r"\s*[-−+]?\d+(?:\s*[-–,]\s*\d+)*,?\s*")
_SIGNS = {"-": "⁻", "−": "⁻", "–": "⁻", "+": "⁺"}


def raised(text: str) -> str:
    """Numbers become superscript digits, which the splitter knows. The `th` of 5th stays."""
    if not _NUMBERS.fullmatch(text):
        return text
    return "".join(
        "⁰¹²³⁴⁵⁶⁷⁸⁹"[unicodedata.digit(sign)] if sign.isdecimal() else _SIGNS.get(sign, sign)
        for sign in re.sub(r"(?<=\S)\s+(?=\S)", "", text)
    )
