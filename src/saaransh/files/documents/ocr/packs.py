"""Finds which of Tesseract's packs a page needs: a pack is unsure of every script but its own."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, batched, chain

from PIL import Image

from saaransh.files.documents.ocr.running import threads
from saaransh.files.documents.ocr.strips import Box
from saaransh.files.documents.ocr.tesseract import PACKS, SURE, Word, confidence, recognize
from saaransh.text.languages import languages
from saaransh.text.reading import read

_SETTLED_SHARE = 0.5
_ENOUGH_LETTERS = 6
_PADDING, _TALLEST_STACK = 16, 30_000  # pixels; Tesseract takes no more than 32,767


def pack_for(text: str) -> str | None:
    return PACKS.get(languages()[read([text], [None]).text_language[0]].code)


def packs_in(text: str) -> list[str]:
    """For its main language, and for its words that are not in Latin letters."""
    others = " ".join(word for word in text.split() if not word.isascii())
    return [pack for pack in map(pack_for, (text, others)) if pack]


def script_packs() -> dict[str, str]:
    """For each pack, the one that stands for its script: `hin` for `mar`."""
    script = {PACKS[each.code]: each.script for each in languages() if each.code in PACKS}
    first = {script[pack]: pack for pack in reversed(PACKS.values())}
    return {pack: first[script[pack]] for pack in PACKS.values()}


def find_packs(
    page: Image.Image, boxes: list[Box], candidates: Sequence[str], jobs: int
) -> dict[str, list[list[Word]]]:
    """The packs that read some of the boxes surely, the most used first, with what they read.

    Candidates are tried in order, until most boxes are read.
    """
    tried: dict[str, list[list[Word]]] = {}
    best = [(0.0, "")] * len(boxes)
    with threads(jobs) as pool:
        waves = batched(([pack] for pack in candidates), jobs, strict=False)
        readings = chain.from_iterable(pool.map(partial(read_boxes, page, boxes), w) for w in waves)
        for pack, reading in zip(candidates, readings, strict=True):
            tried[pack] = reading
            best = [max(old, (_score(new), pack)) for old, new in zip(best, reading, strict=True)]
            if sum(score >= SURE for score, _ in best) > _SETTLED_SHARE * len(boxes):
                break
    winners = [pack for score, pack in best if score >= SURE]
    return {pack: tried[pack] for pack in sorted(dict.fromkeys(winners), key=winners.count)[::-1]}


def _score(words: list[Word]) -> float:
    """Every pack reads numbers, so they tell nothing."""
    lettered = [word for word in words if any(map(str.isalpha, word.text))]
    return confidence(words) if sum(len(word.text) for word in lettered) >= _ENOUGH_LETTERS else 0


def read_boxes(page: Image.Image, boxes: list[Box], packs: list[str]) -> list[list[Word]]:
    """The words in each, placed as on the page. They are stacked, to start Tesseract only once."""
    tallest = max((bottom - top for _, top, _, bottom in boxes), default=0) + _PADDING
    stacks = batched(boxes, max(_TALLEST_STACK // tallest, 1), strict=False)
    return [words for stack in stacks for words in _read_stack(page, stack, packs)]


def _read_stack(page: Image.Image, boxes: Sequence[Box], packs: list[str]) -> list[list[Word]]:
    crops = [
        page.crop((*box[:2], min(box[2], page.width), min(box[3], page.height))) for box in boxes
    ]
    tops = list(accumulate((crop.height + _PADDING for crop in crops), initial=_PADDING))
    stack = Image.new("L", (max(crop.width for crop in crops) + 2 * _PADDING, tops.pop()), "white")
    for crop, top in zip(crops, tops, strict=True):
        stack.paste(crop, (_PADDING, top))
    found: list[list[Word]] = [[] for _ in boxes]
    for row in recognize(stack, packs, one_column=True):
        at = max(bisect_right(tops, (row.top + row.bottom) / 2) - 1, 0)
        shift = boxes[at][0] - _PADDING
        found[at] += (w._replace(left=w.left + shift, right=w.right + shift) for w in row.words)
    return found
