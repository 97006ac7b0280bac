"""Finds what publishers add around an article: lead-ins, credits, captions and boilerplate.

The lexicon gives the phrases. Each can also be plain prose, so its surroundings decide.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints, where
from saaransh.text.debris.surroundings import REACH, Span, Surroundings
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_PHRASES = roles.LEAD_IN | roles.BOILERPLATE | roles.CAPTION
_SETS_OFF = np.zeros(kinds.CASELESS + 1, np.bool_)
_SETS_OFF[[kinds.OTHER, kinds.OPENER, kinds.CLOSER, kinds.CLAUSE_MARK, kinds.LOCAL_END]] = True
_SENTENCE_WORDS = 6  # what is glued to debris is kept as a sentence if it is this long
_CREDIT_WORDS, _HEADLINE_WORDS, _BYLINE_WORDS = 8, 10, 20
_CAPTION_START = 20  # characters
_VISARGAS = "ঃઃःਃଃఃಃഃ"
_COLON = rf"(?<=[{_VISARGAS}])|[\s?\xa0]?(?:[:|{_VISARGAS}]|-\s)"
_SEPARATOR = rf"{_COLON}|[\s\xa0]{{0,2}}[-–—>:|]"
# Where a scraper dropped a break: a change of case or script, a glued quote, or odd spacing.
_INDIC = r"[\u0600-\u0d7f]"
_SEAM = (
    rf"[A-Z“\"\u200b\xa0\n](?:(?<=[a-z]{{2}}[a-z'’?].)(?=[A-Za-z ])(?<!\"(?= ))|(?<=[\u200b\xa0\n])"
    rf"|(?<=[A-Z\d]{{2}}[A-Z])(?=[a-z])|(?<={_INDIC}[A-Z]))"
)
_LATIN_TO_INDIC = rf"[A-Za-z](?={_INDIC}{{3}})(?:(?<=[a-z])|(?={_INDIC}{{4}}))"

# After a placeholder: its number, or whose post it was.
_POST_DETAILS = r"[,،] ?\d\d?\b|(?: \d\d?)? by (?:@[\w.]*\w|[^\n.]{1,40}(?=\n|$)|\S+)"
_DATED_PHOTO = r"(?:In this|This(?=.*\d))\s.{0,40}"


class _Hint(NamedTuple):
    """A listed phrase, and the sentence that it stands in."""

    word: int
    length: int  # in words
    roles: int
    start: int
    end: int
    next_roles: int
    next_lead_in: int
    first: int
    final: int


def notice_words(reading: Reading) -> Ints:
    """The words that start a listed phrase. An everyday word needs a sign beside it as well."""
    word = where((reading.word_roles & (_PHRASES | roles.LABEL | roles.CREDIT)) > 0)
    if not len(word):
        return word
    words, kind = reading.words, reading.words.characters.kind
    start, end, role = words.start[word], words.end[word], reading.word_roles[word]
    beside = kind[np.array((start - 2, start - 1, end, end + 1))]
    length = reading.word_phrase_length[word]
    likely = (length > 1) | _SETS_OFF[beside].any(axis=0)
    likely[1:] &= word[1:] >= (word + length)[:-1]  # not the "read" of "also read"
    return word[likely | (role & _PHRASES > 0)]


def find_notices(around: Surroundings, word: Ints) -> Iterator[Span]:
    words, word_roles = around.reading.words, around.reading.word_roles
    length = around.reading.word_phrase_length[word]
    start, end = words.start[word], words.end[word + length - 1]
    next_roles = word_roles.take(word + length, mode="clip")
    lead_ins = np.concatenate((start[word_roles[word] & roles.LEAD_IN > 0], [len(around.text)]))
    next_lead_in = lead_ins[lead_ins.searchsorted(end)]
    for row in np.array(
        (word, length, word_roles[word], start, end, next_roles, next_lead_in)
    ).T.tolist():
        hint = _Hint._make((*row, *around.sentence(row[3])))
        if hint.end <= hint.final and (span := _judge(around, hint)):
            yield span


def _judge(around: Surroundings, hint: _Hint) -> Span | None:
    opens = around.opens(hint.first, hint.start)
    if hint.roles & roles.PLACEHOLDER == roles.PLACEHOLDER:
        return _placeholder(around, hint, opens)
    leads_in = _leads_in(around, hint, opens)
    if bracket := _bracket(around, hint, leads_in):
        return bracket
    if leads_in:
        return hint.first if opens else hint.start, _end_of_headline(around, hint)
    if hint.roles & roles.BOILERPLATE:
        return _boilerplate(around, hint)
    if hint.roles & roles.LABEL and hint.length > 1 and opens and _is_byline(around, hint):
        return hint.start, hint.start
    return _caption(around, hint, opens) if hint.roles & roles.CAPTION else None


def _placeholder(around: Surroundings, hint: _Hint, opens: bool) -> Span | None:
    """It has no end mark, so the next sentence follows at once."""
    text = around.text
    details = pattern(_POST_DETAILS).match(text, hint.end, around.article(hint.start)[1])
    if details and not text[hint.start].islower():
        return hint.start, details.end()
    tied = _runs_on(around, hint) or hint.next_roles & roles.QUOTATIVE
    alone = opens and around.kind[hint.end] <= kinds.SPACE and not tied
    return (hint.start, hint.end) if alone else None


def _leads_in(around: Surroundings, hint: _Hint, opens: bool) -> bool:
    """Tells "Also read: ..." from "She also read the letter"."""
    if not hint.roles & (roles.LEAD_IN | roles.LABEL):
        return False
    text = around.text
    phrase = text[hint.start : hint.end]
    glued = around.kind[hint.start - 1] >= kinds.DIGIT
    if not hint.roles & roles.LEAD_IN:
        set_off = opens or glued or phrase.isupper()
        return set_off and bool(pattern(_COLON).match(text, hint.end))
    if pattern(_SEPARATOR).match(text, hint.end):
        return opens or not phrase[0].islower()
    if phrase[0].islower() or _runs_on(around, hint):
        return False
    return phrase.isupper() or ((opens or glued) and not phrase.split()[-1][0].islower())


def _runs_on(around: Surroundings, hint: _Hint) -> bool:
    """Whether the next word makes the phrase part of a clause."""
    following = around.text[hint.end : min(hint.final, hint.end + 2)].lstrip()
    return following.islower() or bool(following.isalpha() and hint.next_roles & roles.POSTPOSITION)


def _bracket(around: Surroundings, hint: _Hint, leads_in: bool) -> Span | None:
    """A bracket that holds the phrase, at either end of a sentence."""
    text = around.text
    start = text.rfind("(", max(0, hint.start - REACH), hint.start)
    if start < 0 or (end := text.find(")", start, around.article(start)[1]) + 1) <= hint.start:
        return None
    if not leads_in and not hint.roles & (roles.BOILERPLATE | roles.CAPTION):
        at_edge = around.opens(start, hint.start) or around.opens(hint.end, end)
        words = len(text[start:end].split())
        credits = at_edge and hint.roles & roles.CREDIT and words <= _CREDIT_WORDS
        opens = around.opens(around.sentence(start)[0], start)
        return (start, end) if credits and (opens or end == hint.final) else None
    rest = text[end : around.sentence(end - 1)[1]].lstrip()
    alone = not rest or rest[0].isupper() or around.opens(around.sentence(start)[0], start)
    return (start, end) if alone else (hint.start, hint.start)


def _boilerplate(around: Surroundings, hint: _Hint) -> Span | None:
    """Its whole sentence, but for one that is glued before it. What someone says is no notice."""
    reading, text = around.reading, around.text
    first, final = reading.words.start.searchsorted((hint.first, hint.final))
    if np.count_nonzero(reading.word_roles[first:final] & roles.SPEECH_VERB):
        return None
    glued = text[hint.start].isupper() and hint.word - first >= _SENTENCE_WORDS
    return hint.start, hint.final if glued else hint.start


def _caption(around: Surroundings, hint: _Hint, opens: bool) -> Span | None:
    text = around.text
    if hint.end == hint.final or (opens and around.opens(hint.end, hint.final)):
        return hint.start, hint.start
    if opens and not _runs_on(around, hint) and not text[hint.start].islower():
        glued = text[hint.end].isspace() and _is_sentence(text[hint.end : hint.final])
        return (hint.first, hint.end) if glued else (hint.start, hint.start)
    credited = "/" in text[hint.start - 1] + text[hint.end]
    dated = pattern(_DATED_PHOTO).fullmatch(text, hint.first, hint.start)
    return (hint.start, hint.start) if credited or dated else None


def _is_byline(around: Surroundings, hint: _Hint) -> bool:
    """Tells "Written by A. Rao" from "Written by Tagore, the song is ..."."""
    seams = around.reading.heading_end
    seam = bisect_left(seams, hint.end)
    line = around.text[hint.start : min([hint.final, *seams[seam : seam + 1]])]
    brief = len(line.split()) <= _BYLINE_WORDS
    return brief and line[0].isupper() and not pattern(r",\s[^,]*\b[a-z]{3}").search(line)


def _is_sentence(text: str) -> bool:
    words = text.split(maxsplit=_SENTENCE_WORDS)
    return len(words) >= _SENTENCE_WORDS and not words[0][0].islower()


def _end_of_headline(around: Surroundings, hint: _Hint) -> int:
    """It runs to the next full stop or line end, less a sentence that is glued on there."""
    text, kind, end = around.text, around.kind, hint.final
    while _exclaims_midway(around, hint, end):
        end = max(around.sentence(end)[1], end + 1)
    if kinds.QUOTE <= kind[end - 1] <= kinds.DANDA:
        end = _last_seam(text, hint.end, end) or _first_opener(around, hint, end) or end
    # A picture's caption often comes twice, the second time for screen readers.
    again = text.find(text[end : end + _CAPTION_START], hint.end, end)
    if again < 0 or end + _CAPTION_START > (latest := around.article(end - 1)[1]):
        return end
    return 2 * end - again if text.startswith(text[again:end], end, latest) else end


def _exclaims_midway(around: Surroundings, hint: _Hint, end: int) -> bool:
    """Headlines go on past "?", and past a "!" that comes early."""
    text, kind = around.text, around.kind
    mark = end - 1 - (kinds.QUOTE <= kind[end - 1] <= kinds.CLOSER)
    latest = min(hint.next_lead_in, hint.end + REACH)
    if kind[mark] != kinds.EXCLAMATION or not hint.end + 2 < end < latest:
        return False
    early = text[mark] != "!" or len(text[hint.end : end].split()) < _HEADLINE_WORDS
    return early and min(kind[end : end + 2]) >= kinds.SPACE


def _last_seam(text: str, start: int, end: int) -> int:
    headline = start + 8  # past the separator and its blanks
    seams = [found.start() for found in pattern(_SEAM).finditer(text, headline, end)]
    seams += [found.start() for found in pattern("  ").finditer(text, headline, end)]
    if not text[start:end].isascii():
        seams += [found.end() for found in pattern(_LATIN_TO_INDIC).finditer(text, start, end)]
    later_first = sorted(seams, reverse=True)
    return next((seam for seam in later_first if _is_sentence(text[seam:end])), 0)


def _first_opener(around: Surroundings, hint: _Hint, end: int) -> int:
    """With no seam and no capitals, a word such as "however" after a headline's worth of words."""
    reading = around.reading
    start: Sequence[int] = reading.words.start.data
    role, length = reading.word_roles.data, reading.word_phrase_length.data
    first = hint.word + hint.length + _HEADLINE_WORDS
    for word in range(first, min(first + 2 * _HEADLINE_WORDS, len(start) - _SENTENCE_WORDS)):
        if start[word + _SENTENCE_WORDS] >= end:
            break
        at = start[word]
        # A mere "and" or "this" is as likely to be inside either.
        telling = length[word] > 1 or not role[word] & roles.STOP_WORD
        if role[word] & roles.LEANING_OPENER and telling and around.kind[at] != kinds.LOWER:
            return at
    return 0
