"""Finds where the headline after a lead-in ends. A scraper often glues the story on there.

Headlines have no full stop, so a stretch that ends in one ends in prose. Where nothing shows the
seam between the two, both stay.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from saaransh.text.debris.surroundings import REACH, Hint, Surroundings
from saaransh.text.languages import language_number, languages, spell_out
from saaransh.text.patterns import pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

# In words.
_SHORTEST_HEADLINE, _USUAL_HEADLINE, _LONG_HEADLINE, _LONGEST_HEADLINE = 3, 10, 18, 25
_SHORTEST_SENTENCE, _TOO_SHORT_FOR_BOTH = 3, 7
_LONGEST_CREDIT, _PIECE = 30, 16  # characters

_SEPARATOR = r"[\s\xa0?:|>–—-]{0,6}"
_FULL_STOP = r"(?<!\.)[.।॥۔|][\"'”’)\s]{0,3}$"
_INDIC = r"[\u0600-\u0d7f]"
# Where a scraper dropped a break: "rainThe", "PTIThe", 'rain"We', "बारिशThe", or odd spacing.
_SEAM = (
    r"[A-Z“\"\u200b\xa0\n•](?:(?<=[\u200b\xa0\n•])\s*"
    r"|(?:(?<=[a-z]{2}[a-z'’?].)(?=[A-Za-z ])(?<!\"(?= ))|(?<=[A-Z\d]{2}[A-Z])(?=[a-z])"
    rf"|(?<={_INDIC}[A-Z]))(?![ -~]{{0,20}}{_INDIC}))"
)
_GLUED_SENTENCE = r"[।॥۔.][\u0620-\u0963\u0970-\u0d7f]{2}"
_LATIN_THEN_INDIC = (
    rf"[ -~\xa0]*[A-Za-z](?={_INDIC}{{3}})(?:(?<=[a-z])|(?={_INDIC}{{4}})|(?!\S* \S*[ -~]))"
)


class Headline(NamedTuple):
    end: int
    is_sure: bool  # or else more of it may be glued to the next sentence


def find_headline(around: Surroundings, hint: Hint) -> Headline:
    text = around.text
    start = min(around.skip(_SEPARATOR, hint.end), hint.final)
    exclaimed, end = start, hint.final
    while _exclaims_midway(around, hint, end):
        exclaimed, end = end, max(around.sentence(end)[1], end + 1)
    end = max(start, min(end, hint.next_lead_in))
    is_credit = around.has_role(hint, roles.CREDIT)
    if is_credit and (copy_end := _end_of_copy(around, start)):
        return Headline(copy_end, True)

    seams = [found.start() for found in pattern(_SEAM).finditer(text, start, end)]
    if text.find("  ", start, end) > 0:
        seams = sorted(
            [*seams, *(found.start() for found in pattern("  +").finditer(text, start, end))]
        )
    has_full_stop = pattern(_FULL_STOP).search(text, max(start, end - 4), end)
    if kinds.QUOTE <= around.kind[end - 1] <= kinds.DANDA:
        if found := _at_seam(around, hint, [start, *seams], end, is_credit):
            return found
        if has_full_stop and (seam := next(_unmarked_seams(around, start, end), 0)):
            return Headline(seam, False)
    if has_full_stop:
        is_whole = not _has_room_for_sentence(around, hint, start, end)
    else:
        most = _longest_alone(around, hint, start, end)
        is_whole = all(text.count(" ", *piece) < most for piece in pairwise([start, *seams, end]))
    if is_whole:
        asks = around.kind[end - 1] == kinds.EXCLAMATION and around.kind[end] == kinds.SPACE
        return Headline(end, not asks)
    brief = around.count_words(start, exclaimed) <= 2 * _USUAL_HEADLINE
    return Headline(exclaimed if brief else start, False)


def _longest_alone(around: Surroundings, hint: Hint, start: int, end: int) -> int:
    """In words, the longest stretch with no full stop that is taken for a headline and no more.

    Where the line break before the lead-in is lost, the next one may be a subheading's.
    """
    if end == hint.next_lead_in or around.language(start).script == "LATIN":
        return _LONGEST_HEADLINE
    lost_break = around.kind[hint.first - 1] > kinds.NEWLINE and around.kind[end] == kinds.NEWLINE
    return _USUAL_HEADLINE + 1 if lost_break else _LONG_HEADLINE


def _exclaims_midway(around: Surroundings, hint: Hint, end: int) -> bool:
    """Headlines go on past "?", and past a "!" that comes early."""
    text, kind = around.text, around.kind
    mark = end - 1 - (kinds.QUOTE <= kind[end - 1] <= kinds.CLOSER)
    latest = min(hint.next_lead_in, hint.end + REACH)
    if kind[mark] != kinds.EXCLAMATION or not hint.end + 2 < end < latest:
        return False
    early = text[mark] != "!" or around.count_words(hint.end, end) < _USUAL_HEADLINE
    return early and min(kind[end : end + 2]) >= kinds.SPACE


def _end_of_copy(around: Surroundings, start: int) -> int:
    """A picture's caption often comes twice, the second time for screen readers.

    In "APA flooded streetA flooded street", a piece from past the credit is found again.
    """
    text, latest = around.text, around.article(start)[1]
    for first in (start + _LONGEST_CREDIT // 3, start + _LONGEST_CREDIT):
        second = text.find(text[first : first + _PIECE], first + _PIECE, latest)
        while second > 0 and first > start and text[first - 1] == text[second - 1]:
            first, second = first - 1, second - 1
        if second > 0 and text.startswith(text[first:second].rstrip(), second, latest):
            return second + len(text[first:second].rstrip())
    return 0


def _at_seam(
    around: Surroundings, hint: Hint, edges: list[int], end: int, is_credit: bool
) -> Headline | None:
    """`edges` are the headline's start and then the seams. A name (YouTube) has a seam too."""
    text, start = around.text, edges[0]
    if (latin := pattern(_LATIN_THEN_INDIC).match(text, start, end)) and (
        is_credit or around.count_words(start, latin.end()) > _SHORTEST_HEADLINE
    ):
        return Headline(latin.end(), True)
    seams = []
    for previous, seam in pairwise(edges):
        if around.count_words(previous, seam) > _LONGEST_HEADLINE:
            break
        late_enough = is_credit or around.count_words(start, seam) > 1
        rest = text[seam:end].split(maxsplit=_SHORTEST_SENTENCE)
        if late_enough and len(rest) >= _SHORTEST_SENTENCE and not rest[0][0].islower():
            seams.append(seam)
    if not seams:
        return None
    # The first seam is the safe one. It is passed only for a plain opening, or after a list.
    opening = [seam for seam in seams if _opens_plainly(around, seam)]
    is_list = is_credit or not text[hint.end : start].strip()
    seam = (opening or seams)[-1 if is_list and text[start].isascii() else 0]
    return Headline(seam, seam == seams[-1] and not (is_credit and seam == edges[1]))


def _opens_plainly(around: Surroundings, at: int) -> bool:
    """`The` or `He`: a capital that no name explains."""
    word = around.text[at : at + _PIECE].partition(" ")[0]
    return word.istitle() and word.lower() in _english_stop_words()


def _unmarked_seams(around: Surroundings, start: int, end: int) -> Iterator[int]:
    """Where a sentence seems to open, after a headline's worth of words."""
    text, nearby = around.text, around.text[slice(*around.article(start))]
    glues = pattern(_GLUED_SENTENCE).search(nearby)
    words = around.words(start, end)[:-_SHORTEST_SENTENCE]
    for count, word in enumerate(words[_SHORTEST_HEADLINE : 2 * _USUAL_HEADLINE], 1):
        at, role = around.word_start[word], around.roles[word]
        if around.kind[at] == kinds.UPPER:
            if around.kind[at - 2] >= kinds.DIGIT and _opens_plainly(around, at):
                yield at
        elif around.kind[at] == kinds.CASELESS:
            if role & roles.SURE_OPENER and count > _SHORTEST_HEADLINE:
                yield at
            elif glues and (half := _first_half(text[at : around.word_end[word]], nearby)):
                yield at + half


def _first_half(word: str, nearby: str) -> int:
    """Its length if two words ran together (`मौतउन्होंने`): an opener, or halves that come apart."""
    for cut in range(2, len(word) - 3):
        first, second = word[:cut], word[cut:]
        if second in _openers() or (f" {second} " in nearby and f" {first} " in nearby):
            return cut if nearby.count(word) == 1 else 0
    return 0


@cache
def _openers() -> set[str]:
    lists = (f"{each.leaning_openers}\n{each.sure_openers}" for each in languages())
    return {phrase.split()[0] for phrase in spell_out("\n".join(lists))}


@cache
def _english_stop_words() -> set[str]:
    return set(languages()[language_number("en")].stop_words.split())


def _has_room_for_sentence(around: Surroundings, hint: Hint, start: int, end: int) -> bool:
    """Some writers do give a headline a full stop: "Also read: Dam gates opened."."""
    words = around.words(start, end)
    if len(words) > _LONGEST_HEADLINE or around.kind[start] == kinds.LOWER:
        return True
    fills_line = around.kind[hint.first - 1] == kinds.NEWLINE and around.kind[end] < kinds.SPACE
    if len(words) <= (_USUAL_HEADLINE if fills_line else _TOO_SHORT_FOR_BOTH):
        return False
    inner = words[_SHORTEST_HEADLINE : 1 - _SHORTEST_SENTENCE]
    return any(around.kind[around.word_start[word]] != kinds.LOWER for word in inner)
