"""Words as bytes, a letter each, in which the usual slips of spelling make no difference.

Long and short vowels are one, as are plain and aspirated consonants, the sibilants, and a doubled
and a single letter. Viramas, nuktas and accents are left out.
"""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np

from saaransh.arrays import Array, where
from saaransh.text.words.characters import normal_form
from saaransh.text.words.hashing import Words

GAP = ord(" ")
# Unicode's blocks for these nine scripts run in parallel, so Devanagari's letters stand for all.
_BRAHMIC, _BLOCK = range(0x0900, 0x0D80), 0x80
_ALIKE = str.maketrans("आईऊीूऎऒॆैॅॊौॉऑशषणंँळखघछझठढथधफभ", "अइउिुएओेेेोोाअससनननलकगचजटडतदपब", "़्ॖ")
_DOUBLED = re.compile(rb"(\D)(?=\1)")
_NO_LETTER = 1
_packed = np.zeros(0x110000, "<u4")  # by code point, up to four letters; filled in as they are met


@lru_cache(maxsize=1 << 14)
def letters_of(word: str) -> bytes:
    return _DOUBLED.sub(b"", b"".join(map(_letters, word)))


def all_letters(words: Words) -> Array:
    """Of every word, with one `GAP` before each and after the last."""
    code = words.characters.code
    packed = _packed.take(code, mode="wrap")
    if np.count_nonzero(packed) < len(packed):
        for point in where(np.bincount(code[packed == 0])).tolist():
            _packed[point] = int.from_bytes(_letters(chr(point))[:4], "little") or _NO_LETTER
        packed = _packed.take(code)
    packed[0] = packed[words.end] = GAP
    letters = np.frombuffer(packed.tobytes().translate(None, bytes((0, _NO_LETTER))), np.uint8)
    kept = letters <= ord("9")
    kept[1:] |= letters[1:] != letters[:-1]
    return letters.compress(kept)


@cache
def _letters(character: str) -> bytes:
    if unicodedata.category(character)[0] not in "LMN":
        return b""
    found = []
    for part in normal_form(character):
        if ord(part) in _BRAHMIC:
            alike = chr(_BRAHMIC.start + ord(part) % _BLOCK).translate(_ALIKE)
            found += [_BLOCK + ord(each) % _BLOCK for each in alike]
        elif part.isalnum():
            # Letters of other scripts share bytes, which matters little in runs of three.
            found.append(ord(part) if part.isascii() else _BLOCK + ord(part) % (_BLOCK - 1))
    return bytes(found)
