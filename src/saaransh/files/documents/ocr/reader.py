"""Reads one picture of a page: finds its languages and which way is up, and judges the result."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from PIL import Image

from saaransh.files.documents.faults import BLANK, NO_TEXT, PageError
from saaransh.files.documents.layout.page import Reading
from saaransh.files.documents.ocr.cleaning import on_white, ways_up
from saaransh.files.documents.ocr.lines import as_page, text_and_junk
from saaransh.files.documents.ocr.mending import find_doubts, with_english, with_packs
from saaransh.files.documents.ocr.packs import find_packs, pack_for, script_packs
from saaransh.files.documents.ocr.strips import Box, Strip, ink_of, too_few_for_prose
from saaransh.files.documents.ocr.tesseract import (
    ENGLISH,
    PACKS,
    SURE,
    Row,
    Word,
    confidence,
    how_to_install,
    installed_packs,
    recognize,
)

_SAMPLES = 5
_TELLING_WORDS = 40
_STRIPS_OF_A_PAGE = 25
_JUNK_PAGE = 72
_LOST_SHARE = 0.05  # of a page's words, in junk rows: above this the page is named
_FOREIGN_WORDS, _FOREIGN = 3, 50  # so many in a run, so unsure, may be in another script
_FOREIGN_SHARE, _FOREIGN_SAMPLES = 0.02, 3


class Survey(NamedTuple):
    page: Image.Image  # upright, if any pack could tell
    strips: list[Strip]
    packs: list[str]  # the most used first; none if no pack was sure


class Reader:
    def __init__(self, named_pack: str | None, likely: Iterable[str] = ()) -> None:
        self._named, self._likely = named_pack, list(likely)
        self._installed = installed_packs()

    def expect(self, packs: list[str]) -> None:
        self._likely = [*packs, *self._likely]

    def survey(self, picture: Image.Image, jobs: int) -> Survey:
        page = on_white(picture)
        if not ink_of(page).any():
            raise PageError(BLANK)
        likeliest = None
        for turned, strips in ways_up(page):
            if likeliest and too_few_for_prose(strips):
                continue  # or a photograph would be tried in every pack four times
            if strips and self._named and self._named not in self._installed:
                raise self._unread(strips)
            if packs := self._packs_for(turned, _sample(strips), jobs):
                return Survey(turned, strips, packs)
            likeliest = likeliest or Survey(turned, strips, [])
        if not likeliest or not likeliest.strips:
            raise PageError(NO_TEXT)
        return likeliest

    def read(self, survey: Survey, jobs: int) -> Reading:
        page, strips, packs = survey
        if not packs or (packs == [ENGLISH] and len(strips) < _STRIPS_OF_A_PAGE):
            # A cover's few words may be missed among the samples of its picture and imprint.
            expected = [pack for pack in self._expected() if pack in self._installed][:1]
            packs = list(dict.fromkeys(expected + packs))
        rows = self._rows(page, packs, jobs) if packs else []
        kept, lost = text_and_junk(rows)
        words = _words(kept)
        least = lost if survey.packs or too_few_for_prose(strips) else len(strips) / 2
        if confidence(words) < _JUNK_PAGE or len(words) < least:
            raise self._unread(strips)
        partly = lost > _LOST_SHARE * len(words)
        sure_words = [word.text for word in words if word.confidence >= SURE]
        return Reading(as_page(kept, page.height), sure_words, self._unclear() if partly else None)

    def _expected(self) -> list[str]:
        return [self._named] if self._named else self._likely

    def _packs_for(
        self, page: Image.Image, boxes: list[Box], jobs: int, known: Iterable[str] = ()
    ) -> list[str]:
        script, candidates = script_packs(), []
        covered = {script[pack] for pack in known}
        for pack in (self._named, ENGLISH) if self._named else (*self._likely, *PACKS.values()):
            if pack in self._installed and script[pack] not in covered:
                candidates.append(pack)
                covered.add(script[pack])
        found = find_packs(page, boxes, candidates, jobs) if boxes else {}
        return [self._by_words(pack, list(chain(*words))) for pack, words in found.items()]

    def _by_words(self, pack: str, words: list[Word]) -> str:
        """Of the languages that share a script, the one whose common words these are."""
        script = script_packs()
        found = pack_for(" ".join(word.text for word in words if not word.text.isascii()))
        # The script's first language is also what is named for too few words.
        telling = found != script[pack] or len(words) >= _TELLING_WORDS
        is_kin = found is not None and script[found] == script[pack]
        return found if found and is_kin and telling and not self._named else pack

    def _rows(self, page: Image.Image, packs: list[str], jobs: int) -> list[Row]:
        rows = recognize(page, self._checked(packs)) or recognize(page, packs, one_column=True)
        # The whole page may tell another language than its samples did.
        better = [self._by_words(pack, _words(rows)) for pack in packs]
        if better != packs and self._installed.issuperset(better):
            again = recognize(page, better)
            if confidence(_words(again)) > confidence(_words(rows)):
                rows, packs = again, better
        if packs[0] != ENGLISH and ENGLISH in self._installed:
            rows = with_english(page, rows, only_numbers=ENGLISH in packs)
        foreign = [
            doubt
            for doubt in find_doubts(rows)
            if len(doubt.words) >= _FOREIGN_WORDS and confidence(doubt.words) < _FOREIGN
        ]
        if sum(len(doubt.words) for doubt in foreign) < _FOREIGN_SHARE * len(_words(rows)):
            return rows
        longest = sorted(foreign, key=lambda doubt: -len(doubt.words))[:_FOREIGN_SAMPLES]
        more = self._packs_for(page, [doubt.box for doubt in longest], jobs, packs)
        return with_packs(page, rows, packs + self._checked(more)) if more else rows

    def _checked(self, packs: list[str]) -> list[str]:
        if missing := [pack for pack in packs if pack not in self._installed]:
            raise _missing(missing)
        return packs

    def _unread(self, strips: list[Strip]) -> PageError:
        wanted = self._expected() or list(PACKS.values())
        if too_few_for_prose(strips) and self._installed.issuperset(wanted):
            return PageError(NO_TEXT)
        if not self._installed:
            cause = "it needs OCR, and Tesseract is not installed"
            return PageError(cause, how_to_install(dict.fromkeys(wanted)))
        if missing := [pack for pack in wanted if pack not in self._installed]:
            return _missing(missing)
        return self._unclear()

    def _unclear(self) -> PageError:
        if missing := [] if self._named else sorted(set(PACKS.values()) - self._installed):
            return _missing(missing)
        return PageError(
            "OCR gives junk, as it does for blurred print, handwriting and Nastaliq",
            f"{'Check --lang, or give' if self._named else 'Give'} the original or a sharper scan.",
        )


def _missing(packs: list[str]) -> PageError:
    cause = "it needs OCR, in a language whose Tesseract pack is not installed"
    return PageError(cause, how_to_install(dict.fromkeys(packs)))


def _sample(strips: list[Strip]) -> list[Box]:
    """From the longer half, spread down and across the page."""
    ranked = sorted(strips, key=lambda strip: -strip.length)
    longer = (strip.box for strip in ranked[: max(len(ranked) // 2, _SAMPLES)])
    boxes = sorted(longer, key=lambda box: box[1])
    places = {(2 * at + 1) * len(boxes) // (2 * _SAMPLES) for at in range(_SAMPLES) if boxes}
    return [boxes[at] for at in sorted(places)]


def _words(rows: Iterable[Row]) -> list[Word]:
    return [word for row in rows for word in row.words]
