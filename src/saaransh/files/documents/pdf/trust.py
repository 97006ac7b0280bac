"""Which pages' text layers can be taken as they are.

Word, among others, records one letter for each glyph, the first that it happened to draw with it.
The result may break no rule of spelling, but it leaves two glyphs with the same letter.
"""

import re
from collections import Counter, defaultdict
from enum import Enum, auto
from itertools import compress

from saaransh.files.documents.legacy_fonts import is_legacy_name
from saaransh.files.documents.pdf.layers import Layer
from saaransh.files.documents.pdf.spelling import is_misspelt, tally
from saaransh.text.gibberish import looks_like_keystrokes
from saaransh.text.languages import language_number, languages

_COMPLEX_LETTER = re.compile("[\u0621-\u06d3\u0900-\u0d7f]")
_PLAIN_FONT = re.compile(
    r"times|arial|helvetica|calibri|cambria|courier|mono|consol|menlo|nimbus|liberation|dejavu"
    r"|noto|roboto|symbol|dings|math|code|(?:^|\+)(?:cm|lm[rs]|sf|msb|tx)",
    re.I,
)
_RECORDED_SHARE = 0.1  # of a font's Indic glyphs, where its program records the typed letters
_SPOILING_SHARE = 0.03  # of a page's glyphs
_COMMON_SHARE = 0.08  # of English words; prose has three times as many
_ENOUGH_WORDS = 8  # in a font; fewer may be a formula
_LENIENCY = 5  # for one page's slips and formulas, where the document as a whole is sound


class Trust(Enum):
    SOUND = auto()
    SPARSE = auto()  # sound, but the page may show much more
    DOUBTFUL = auto()  # stands only if OCR agrees
    BROKEN = auto()


def judge(layers: list[Layer], producer: str) -> list[Trust]:
    texts = [" ".join(line.text for line in layer.page.lines) for layer in layers]
    tallies, whole = list(map(tally, texts)), Counter[str]()
    for counts in tallies:
        whole.update(counts)
    leniency = 1 if is_misspelt(whole) else _LENIENCY
    unrecorded, legacy = _unrecorded_fonts(layers), _legacy_fonts(layers)
    broken = [
        _is_set_in(layer, legacy)
        or is_misspelt(counts, 1 if _is_set_in(layer, unrecorded) else leniency)
        for layer, counts in zip(layers, tallies, strict=True)
    ]
    suspect = unrecorded if "microsoft" in producer.lower() else _fonts_with_twin_glyphs(layers)
    suspect = unrecorded & suspect.union(*(each.fonts.glyphs for each in compress(layers, broken)))

    def trust(layer: Layer, text: str, is_broken: bool) -> Trust:
        if is_broken:
            return Trust.BROKEN
        if _is_set_in(layer, suspect) or _is_foreign_ocr(layer, text):
            return Trust.DOUBTFUL
        return Trust.SPARSE if layer.may_show_more else Trust.SOUND

    return list(map(trust, layers, texts, broken, strict=True))


def _is_set_in(layer: Layer, fonts: set[str]) -> bool:
    glyphs = layer.fonts.glyphs
    return (
        sum(glyphs[font] for font in fonts.intersection(glyphs)) > _SPOILING_SHARE * glyphs.total()
    )


def _unrecorded_fonts(layers: list[Layer]) -> set[str]:
    """Those with Indic or Urdu glyphs, for which the typed letters are not recorded."""
    bare, recorded = Counter[str](), Counter[str]()
    for layer in layers:
        recorded.update(layer.fonts.recorded)
        for (font, _, text), count in layer.fonts.bare.items():
            bare[font] += count if _COMPLEX_LETTER.match(text) else 0
    return {font for font in bare if recorded[font] < _RECORDED_SHARE * bare[font]}


def _fonts_with_twin_glyphs(layers: list[Layer]) -> set[str]:
    """Signs have variants, and so have Urdu's letters. An Indic letter has one shape."""
    twins = set()
    for layer in layers:
        letters = Counter((font, text) for font, _, text in layer.fonts.bare)
        twins |= {
            font
            for (font, text), glyphs in letters.items()
            if glyphs > 1 and "\u0900" <= text <= "\u0d7f" and text.isalpha()
        }
    return twins


def _legacy_fonts(layers: list[Layer]) -> set[str]:
    """By name or by their text. Text that was converted to Unicode may keep the old name."""
    texts = defaultdict[str, list[str]](list)
    for layer in layers:
        for line in layer.page.lines:
            texts[line.font].append(line.text)
    fonts = {font for layer in layers for font in layer.fonts.glyphs}
    return {
        font
        for font in fonts
        if not _PLAIN_FONT.search(font)
        and (is_legacy_name(font) or _is_keyed(" ".join(texts[font])))
        and not any(_COMPLEX_LETTER.search(text) for text in texts[font])
    }


def _is_keyed(text: str) -> bool:
    return text.count(" ") >= _ENOUGH_WORDS and looks_like_keystrokes(text)


def _is_foreign_ocr(layer: Layer, text: str) -> bool:
    """Hidden text in no language, as of a Hindi scan that some program read as English."""
    if 2 * layer.fonts.invisible <= layer.fonts.glyphs.total():
        return False
    words = text.lower().split()
    latin = [word for word in words if word.isascii()]
    # Junk is full of the shortest English words.
    common = {word for word in languages()[language_number("en")].stop_words.split() if word[2:]}
    is_english = sum(word in common for word in latin) > _COMMON_SHARE * len(latin)
    return 2 * len(latin) > len(words) and not is_english
