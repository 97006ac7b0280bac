"""Finds what publishers add around an article: lead-ins, credits, captions and boilerplate.

The lexicon gives the phrases. Each can also be plain prose, so its surroundings decide.
"""

from bisect import bisect_left

import numpy as np

from saaransh.arrays import Ints, where
from saaransh.text.debris.asides import ASIDE
from saaransh.text.debris.headlines import find_headline
from saaransh.text.debris.surroundings import VISARGAS, Hint, Span, Surroundings
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_PHRASES = roles.LEAD_IN | roles.BOILERPLATE | roles.CAPTION | roles.PLACEHOLDER
NOTICE = _PHRASES | roles.LABEL | roles.CREDIT
_SETS_OFF = np.zeros(kinds.CASELESS + 1, np.bool_)
_SETS_OFF[[kinds.OTHER, kinds.OPENER, kinds.CLOSER, kinds.CLAUSE_MARK, kinds.LOCAL_END]] = True
_SENTENCE_WORDS = 6  # what is glued to debris is kept as a sentence if it is this long
_CREDIT_WORDS, _BYLINE_WORDS, _NOTICE_WORDS = 8, 20, 40
_COLON = rf"(?<=[{VISARGAS}])|[\s?\xa0]?(?:[:|{VISARGAS}]|-\s)"
_SEPARATOR = rf"{_COLON}|[\s\xa0]{{0,2}}[-–—>:|]"

# After a placeholder: its number, or whose post it was.
_POST_DETAILS = r"[,،] ?\d\d?\b|(?: \d\d?)? by (?:@[\w.]*\w|[^\n.]{1,40}(?=\n|$)|\S+)"
# What stands before a notice that is not capitalized: one word, a clause, or a word to the reader.
_TO_THE_READER = (
    r"\W*(?:\w+ )?$|.*[,:;|©–—-] ?(?:\w+ )?$|\W*(?i:for|to|please|you|do|don|get|stay|also)\b"
)
_AGENCY_CAPTION = "FILE - "
_DATED_PHOTO = r"(?:In this|This(?=.*\d))\s.{0,40}"


def listed_words(reading: Reading) -> Ints:
    """The words that start a listed phrase. An everyday word needs a sign beside it as well."""
    word = where((reading.word_roles & (NOTICE | ASIDE)) > 0)
    if not len(word):
        return word
    words, kind = reading.words, reading.words.characters.kind
    start, end, role = words.start[word], words.end[word], reading.word_roles[word]
    beside = kind[np.array((start - 2, start - 1, end, end + 1))]
    length = reading.word_phrase_length[word]
    likely = (length > 1) | _SETS_OFF[beside].any(axis=0)
    likely[1:] &= word[1:] >= (word + length)[:-1]  # not the "read" of "also read"
    return word[likely | (role & (_PHRASES | ASIDE) > 0)]


def find_hints(around: Surroundings, word: Ints) -> list[Hint]:
    words, word_roles = around.reading.words, around.reading.word_roles
    length = around.reading.word_phrase_length[word]
    start, end = words.start[word], words.end[word + length - 1]
    next_roles = word_roles.take(word + length, mode="clip")
    lead_ins = np.concatenate((start[word_roles[word] & roles.LEAD_IN > 0], [len(around.text)]))
    next_lead_in = lead_ins[lead_ins.searchsorted(end)]
    rows = np.array((word, length, word_roles[word], start, end, next_roles, next_lead_in))
    hints = [Hint._make((*row, *around.sentence(row[3]))) for row in rows.T.tolist()]
    return [hint for hint in hints if hint.end <= hint.final]


def find_notices(around: Surroundings, hints: list[Hint]) -> tuple[list[Span], list[int]]:
    """The notices, and the ends of the headlines that may go on."""
    spans, unsure = list[Span | None](), []
    for hint in hints:
        opens = around.opens(hint.first, hint.start)
        leads_in = _leads_in(around, hint, opens)
        if hint.roles & roles.PLACEHOLDER:
            spans.append(_placeholder(around, hint, opens))
        elif bracket := _bracket(around, hint):
            spans.append(_in_bracket(around, hint, bracket, leads_in))
        elif leads_in and around.text.startswith(_AGENCY_CAPTION, hint.start):
            spans.append((hint.start, hint.start))
        elif leads_in:
            end, is_sure = find_headline(around, hint)
            spans.append((hint.first if opens else hint.start, end))
            unsure += [] if is_sure else [end]
        elif hint.roles & roles.BOILERPLATE:
            spans.append(_boilerplate(around, hint))
        elif (
            hint.roles & (roles.LABEL | ASIDE) == roles.LABEL and opens and _is_byline(around, hint)
        ):
            spans.append((hint.start, hint.start))
        elif hint.roles & roles.CAPTION:
            spans.append(_caption(around, hint, opens))
    return [span for span in spans if span], unsure


def _placeholder(around: Surroundings, hint: Hint, opens: bool) -> Span | None:
    """It has no end mark, so the next sentence follows at once."""
    text = around.text
    details = pattern(_POST_DETAILS).match(text, hint.end, around.article(hint.start)[1])
    if details and not text[hint.start].islower():
        return hint.start, details.end()
    tied = _runs_on(around, hint) or hint.next_roles & roles.QUOTATIVE
    alone = opens and around.kind[hint.end] <= kinds.SPACE and not tied
    return (hint.start, hint.end) if alone else None


def _leads_in(around: Surroundings, hint: Hint, opens: bool) -> bool:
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


def _runs_on(around: Surroundings, hint: Hint) -> bool:
    """Whether the next word makes the phrase part of a clause."""
    following = around.text[hint.end : min(hint.final, hint.end + 2)].lstrip()
    return following.islower() or bool(following.isalpha() and hint.next_roles & roles.POSTPOSITION)


def _bracket(around: Surroundings, hint: Hint) -> Span | None:
    """The bracket that holds the phrase."""
    first, final = around.article(hint.start)
    start = around.text.rfind("(", first, hint.start)
    end = around.text.find(")", start, final) + 1 if start >= 0 else 0
    return (start, end) if end > hint.start else None


def _in_bracket(around: Surroundings, hint: Hint, bracket: Span, leads_in: bool) -> Span | None:
    """It goes unless that would break a sentence: "Rao (file photo) said so"."""
    start, end = bracket
    opens = around.opens(around.sentence(start)[0], start)
    final = around.sentence(end - 1)[1]
    if not leads_in and not hint.roles & (roles.BOILERPLATE | roles.CAPTION):
        at_edge = around.opens(start, hint.start) or around.opens(hint.end, end)
        brief = len(around.text[start:end].split()) <= _CREDIT_WORDS
        credits = at_edge and (hint.roles & roles.CREDIT or hint.length > 1) and brief
        return bracket if credits and (opens or end == hint.final) else None
    rest = around.words(end, final)
    if not rest:  # a caption ends with its credit
        return (
            (min(hint.first, start), final)
            if hint.roles & roles.CAPTION
            else (start, max(end, final))
        )
    tied = around.roles[rest[0]] & roles.POSTPOSITION or around.kind[end] == kinds.COMMA
    goes_on = tied or around.kind[around.word_start[rest[0]]] == kinds.LOWER
    return bracket if opens or not goes_on else None


def _boilerplate(around: Surroundings, hint: Hint) -> Span | None:
    """Its whole sentence, but for one that is glued before it. What is quoted is no notice."""
    before = around.text[max(hint.first, hint.start - len("&quot;")) : hint.start]
    quoted = hint.start > hint.first + 1 and before.endswith(("&quot;", '"', "“", "‘", "'"))
    if quoted or around.any_role(hint.first, hint.final, roles.SPEECH_VERB):
        return None
    if around.text[hint.start].islower() and not pattern(_TO_THE_READER).match(
        around.text, hint.first, hint.start
    ):
        return None  # "People who click here lose money."
    glued = around.text[hint.start].isupper()
    glued &= around.count_words(hint.first, hint.start) >= _SENTENCE_WORDS
    if around.count_words(hint.start if glued else hint.first, hint.final) > _NOTICE_WORDS:
        return None  # several sentences that lack their end marks
    return hint.start, hint.final if glued else hint.start


def _caption(around: Surroundings, hint: Hint, opens: bool) -> Span | None:
    text = around.text
    if hint.end == hint.final or (opens and around.opens(hint.end, hint.final)):
        return hint.start, hint.start
    if opens and not _runs_on(around, hint) and not text[hint.start].islower():
        glued = text[hint.end].isspace() and _is_sentence(text[hint.end : hint.final])
        return (hint.first, hint.end) if glued else (hint.start, hint.start)
    credited = "/" in text[hint.start - 1] + text[hint.end]
    dated = pattern(_DATED_PHOTO).fullmatch(text, hint.first, hint.start)
    return (hint.start, hint.start) if credited or dated else None


def _is_byline(around: Surroundings, hint: Hint) -> bool:
    """Tells "Written by A. Rao" from "Written by Tagore, the song is ..."."""
    seams = around.reading.heading_end
    seam = bisect_left(seams, hint.end)
    line = around.text[hint.start : min([hint.final, *seams[seam : seam + 1]])]
    brief = len(line.split()) <= _BYLINE_WORDS
    if around.has_role(hint, roles.STAMP) and _runs_on(around, hint):
        brief &= any(map(str.isdigit, line))  # not "Last updated rules require…"
    return (
        hint.length > 1
        and brief
        and line[0].isupper()
        and not pattern(r",\s[^,]*\b[a-z]{3}").search(line)
    )


def _is_sentence(text: str) -> bool:
    words = text.split(maxsplit=_SENTENCE_WORDS)
    return len(words) >= _SENTENCE_WORDS and not words[0][0].islower()
