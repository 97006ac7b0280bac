"""Finds the prefaces that a publisher puts before a story: tags, bylines and time stamps.

A bare place stays. So does whatever may be a notice's own date, a form's label or a speaker.
"""

from collections.abc import Iterator

from saaransh.text.debris.openings.bylines import byline_words, end_of_byline, end_of_place
from saaransh.text.debris.openings.stamps import end_of_stamp
from saaransh.text.debris.openings.tags import end_of_tag
from saaransh.text.debris.surroundings import BLANKS, Span, Surroundings
from saaransh.text.languages import Language
from saaransh.text.patterns import DIGITS, pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_TOP_LINES, _TOP = 9, 500  # the top of a text, in lines and in characters
_LONGEST_PREFACE = 130  # characters
_MOST_PREFACES, _HEADLINE_WORDS = 4, 5
_LISTED = roles.BYLINE | roles.CREDIT | roles.DATE | roles.STAMP | roles.TAG
_ENGLISH_OPENINGS = ("By", "BY", "by", "From ", "Last ", "First ")
_SIGN = rf"[A-Za-z,،/({DIGITS}]"


def find_openings(around: Surroundings) -> Iterator[Span]:
    text, blanks = around.text, pattern(BLANKS)
    for first, final, language in around.texts():
        end, top, is_top = first, min(final, first + _TOP), True
        for line in range(_TOP_LINES):
            gap = blanks.match(text, end, top)
            start = gap.end() if gap else end
            end = _end_of_prefaces(around, start, final, language, is_top)
            if end > start:
                yield start, end
                yield from _repeats(around, start, end, final)
            if (line_end := text.find("\n", end, top)) < 0:
                break
            # A bare date counts only at the very top, or right under the headline.
            rest = len(text[end:line_end].split())
            headline = line == 0 and rest >= _HEADLINE_WORDS and not around.is_marked(line_end)
            end, is_top = line_end, (is_top and not rest) or headline


def _end_of_prefaces(
    around: Surroundings, start: int, final: int, language: Language, is_top: bool
) -> int:
    """They come in any order: `Kutch News: મનોજ શાહ, ભુજઃ`. A place goes if one follows it."""
    at = end = start
    after_place = False
    for _ in range(_MOST_PREFACES):
        stop = min(final, at + _LONGEST_PREFACE)
        prose, seen = around.before_prose(at, stop)
        if not seen & _LISTED and not _has_sign(around, at, min(stop, prose + 1), seen, language):
            break
        found = 0 if after_place else end_of_stamp(around, at, stop, is_top)
        found = found or end_of_tag(around, at, stop, language, at > start)
        found = found or end_of_byline(around, at, stop, at > start, after_place)
        if found and around.count_words(found, final):
            at, end, after_place = found, found, False
        elif not after_place and (found := end_of_place(around, at, stop)):
            at, after_place = found, True
        else:
            break
        at = around.skip(r"[ \xa0|]{0,4}", at)
        if around.kind[at] < kinds.SPACE:
            break
    return end


def _has_sign(around: Surroundings, start: int, end: int, seen: int, language: Language) -> bool:
    """A quick look at what stands before the first function word, which rules out most lines."""
    if language.script == "LATIN":
        return around.text.startswith(_ENGLISH_OPENINGS, start)
    head = around.text[start:end]
    label, colon, _ = head.partition(":")
    if (
        colon
        and not seen & roles.DATELINE
        and (" " in label.strip() or label.endswith(byline_words()))
    ):
        return True
    return pattern(_SIGN).search(head) is not None


def _repeats(around: Surroundings, start: int, end: int, final: int) -> Iterator[Span]:
    """A page may repeat its tag further down."""
    tag = around.text[start:end]
    while tag[-1] == ":" and " " in tag and (start := around.text.find(tag, end, final)) > 0:
        end = start + len(tag)
        if around.sentence(start)[0] == start:
            yield start, end
