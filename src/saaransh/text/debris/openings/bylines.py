"""Names, desks, places and dates before a story, with no word of a sentence among them."""

import re
from functools import cache

from saaransh.text.debris.surroundings import BLANKS, VISARGAS, Surroundings
from saaransh.text.languages import languages, spell_out
from saaransh.text.patterns import DIGITS, pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_PLACE_WORDS, _NAME_WORDS, _BYLINE_WORDS = 3, 5, 12
_SHORT_WORD = 5  # characters

_DIGIT = f"[{DIGITS}]"
_COLONS = f":;|{VISARGAS}"
_BRACKET = r"\([^()\n]{1,60}\)"
_BODY = (
    rf"[^{_COLONS}।.۔\n()–—?!\"“‘-]++"
    rf"|(?<={_DIGIT})(?:[।.|] ?|[:-])(?={_DIGIT})"  # "୨୪।୬", "10:30"
    rf"|(?<=\S)(?<!{_DIGIT})-(?=\S)"
    r"|(?<![^\s,.]{4})\."  # "તા."
    rf"|{_BRACKET}(?=,| ?[^\s:]{{1,20}} ?:)"
)
# Words up to a colon (but not "દુ:ખ"), a dash, an end mark, or the end of a bracket or the line.
_PREFACE = (
    rf"(?P<body>(?:{_BODY})++)(?P<bracket>{_BRACKET})?[ \xa0]?"
    rf"(?:(?P<colon>[{_COLONS}]-?(?=\s)|(?<=[ )]|{_DIGIT}):|[–—-])"
    r"|(?P<mark>[।.۔])|(?=\r?\n)|(?<=\) ))"
)
# "ପୁରୀ,୧୪/୬", "ପୁରୀ ୧୪।୬", "ପୁରୀ ୧୪/୦୬" and "સુરત, તા. 2", but not "Clause 4.2" or "No. 12/4".
_PLACE_AND_NUMBERS = (
    rf"[^{DIGITS}]+(?:, ?{_DIGIT}{{1,2}}[/.-]{_DIGIT}\S{{0,6}}|તા\. ?\S+"
    rf"|{_DIGIT}{{1,2}}[।|ା] ?{_DIGIT}{{1,2}}|{_DIGIT}{{2}}/{_DIGIT}{{2}}) ?"
)
_PLACE_AND_DAY = rf"([^,\n]{{2,25}}), ?(?:તા\. ?{_DIGIT}{{1,2}}|{_DIGIT}{{1,2}} \S+)(?= )"
_NAMES_IN_BRACKET = rf"\([^{DIGITS}()\n ]+ [^{DIGITS}()\n]+\)[ :।-]{{0,2}}"
_BY_NAME = r"(?:By|BY|by):?(?: (?:[A-Z][A-Za-z.'’-]*,?|and|&|\|)){2,9}(?=[ \r]*\n)"


def end_of_place(around: Surroundings, at: int, stop: int) -> int:
    """`पटना।` or `नई दिल्ली:`; or 0."""
    if not (preface := pattern(_PREFACE).match(around.text, at, stop)):
        return 0
    end = preface.end("body")
    words = around.count_words(at, end)
    if words > _PLACE_WORDS or pattern(_DIGIT).search(preface["body"]):
        return 0
    if preface["colon"]:
        is_place = not around.is_prose(at, end) and not around.any_role(at, end, roles.ABBREVIATION)
    else:
        is_place = bool(preface["mark"]) and (
            words == 1 or around.any_role(at, end, roles.DATELINE)
        )
    return preface.end() if is_place else 0


def end_of_byline(
    around: Surroundings, at: int, stop: int, follows: bool, after_place: bool
) -> int:
    """Or 0. It `follows` a place or another preface, or else opens its line."""
    text = around.text
    if found := pattern(_BY_NAME).match(text, at, stop):
        return found.end()
    if found := pattern(_NAMES_IN_BRACKET).match(text, at, stop):
        signs = follows or around.any_role(at, found.end(), roles.BYLINE)
        return (
            around.trimmed(at, found.end()) if signs and around.opens_sentence(found.end()) else 0
        )
    preface = pattern(_PREFACE).match(text, at, stop)
    if preface and (end := _closed(around, preface, stop, after_place)):
        return end
    # `मॉस्को, 24 जून` with no mark after it.
    if not (found := pattern(_PLACE_AND_DAY).match(text, at, stop)):
        return 0
    comma, end = found.end(1), found.end()
    placed = around.any_role(at, comma, roles.DATELINE) and not around.is_prose(at, comma)
    dated = "તા." in found[0] or (placed and around.any_role(comma, end, roles.DATE))
    return end if dated and around.opens_sentence(end) else 0


@cache
def byline_words() -> tuple[str, ...]:
    """For those that are glued to a newspaper's name."""
    listed = spell_out("\n".join(language.bylines for language in languages()))
    return tuple(word for word in listed if len(word) > _SHORT_WORD and not word.isascii())


def _closed(around: Surroundings, preface: re.Match[str], stop: int, after_place: bool) -> int:
    text, (start, body_end), end = around.text, preface.span("body"), preface.end()
    named = around.skip("By |From |", start)
    prose, seen = around.before_prose(named, body_end)
    words = around.count_words(named, body_end)
    if prose < body_end or not 0 < words <= _BYLINE_WORDS:
        return 0
    if preface["mark"] and around.ends_in_verb(body_end):
        return 0
    signs = words <= 2 and seen & (roles.BYLINE | roles.CREDIT)
    if signs and preface["colon"] and _is_name(around, end, line_end := text.find("\n", end, stop)):
        return around.trimmed(start, line_end)  # `रिपोर्ट: रमा सिंह`
    if seen & roles.BYLINE or preface["body"].rstrip().endswith(byline_words()):
        is_byline = _names_desk(around, preface, words)
    elif pattern(_DIGIT).search(preface["body"]):
        is_byline = _is_dated(around, preface, words, seen) or _is_said_again(around, preface)
    elif preface["bracket"]:
        is_byline = _names_in_bracket(around, preface, words, seen)
    else:  # after a place, these may be the items of a list
        is_byline = not after_place and words <= _NAME_WORDS
        is_byline &= _is_name_and_place(around, preface, seen) or _is_said_again(around, preface)
    if not is_byline:
        return 0
    is_speaker = words <= 2 and text.find(f"\n{preface[0]}", end, around.article(end)[1]) > 0
    ends_line = around.kind[around.skip(" ?", end)] == kinds.NEWLINE
    stands_apart = ends_line or around.opens_sentence(end)
    return around.trimmed(start, end) if stands_apart and not is_speaker else 0


def _is_name(around: Surroundings, start: int, end: int) -> bool:
    brief = start < end and around.count_words(start, end) <= _NAME_WORDS
    return brief and not around.is_marked(end) and not around.is_prose(start, end)


def _names_desk(around: Surroundings, preface: re.Match[str], words: int) -> bool:
    """`एजेंसी, पटना।` and `କନକ ବ୍ୟୁରୋ:`, but not the letterhead `भारतीय मानक ब्यूरो`."""
    if pattern(r"[,،/]|\S-\S").search(preface["body"]) or around.is_phrase(*preface.span("body")):
        return True
    closed = preface["colon"] or (preface["bracket"] and preface["mark"])
    return words <= (_NAME_WORDS if closed else 2)


def _is_credit(around: Surroundings, preface: re.Match[str]) -> bool:
    """Whether its bracket names an agency: `(PTI)`, `(हि.स.)`."""
    listed = around.any_role(preface.end("body"), preface.end(), roles.CREDIT | roles.BYLINE)
    return listed or "." in (preface["bracket"] or "")


def _is_dated(around: Surroundings, preface: re.Match[str], words: int, seen: int) -> bool:
    """`Pune, Jul 4 (PTI)` and `ପୁରୀ ୧୪/୦୬:`, but not the diary's `सोमवार, 5 मई:`."""
    body, credited = preface["body"], _is_credit(around, preface)
    by_month = seen & roles.DATE and ("," in body or words == _PLACE_WORDS)
    if not by_month and not pattern(_PLACE_AND_NUMBERS).fullmatch(body):
        return False
    has_place = any(
        around.kind[around.word_start[word]] > kinds.DIGIT and not around.roles[word] & roles.DATE
        for word in around.words(*preface.span("body"))
    )
    closed = preface["colon"] or preface["mark"] or seen & roles.DATELINE
    return has_place and (credited or bool(closed and words <= _NAME_WORDS + 1))


def _names_in_bracket(around: Surroundings, preface: re.Match[str], words: int, seen: int) -> bool:
    """`LONDON (AP) —` and `اسلام آباد (طارق بٹ)`, but not `ગાંધીનગર (Gandhinagar)`."""
    bracket = preface["bracket"]
    is_place = seen & roles.DATELINE or (words == 1 and preface["colon"])
    is_name = is_place and " " in bracket.strip("( )") and not bracket.isascii()
    is_wire = (preface["colon"] or preface["body"].isupper()) and _is_credit(around, preface)
    return words <= _PLACE_WORDS and bool(is_name or is_wire)


def _is_name_and_place(around: Surroundings, preface: re.Match[str], seen: int) -> bool:
    """`મનોજ શાહ, સુરત:` and `रमा सिंह, लखनऊ।`, but not a speaker before a quotation."""
    body, body_end, end = preface["body"], preface.end("body"), preface.end()
    if body.isascii() or not pattern(r"[,،]|\S \S+/").search(body):
        return False
    if preface["colon"]:
        quotes = around.kind[around.skip(BLANKS, end)] in (kinds.OPENER, kinds.QUOTE)
        return bool(seen & roles.DATELINE) or not (quotes or preface["colon"] in ";-–—")
    if not preface["mark"] and preface.start() - around.article(preface.start())[0] > 1:
        return False  # further down, it is a line of an address
    place = pattern("[,،/]").split(body)[-1].strip()
    comes_again = len(place) > _PLACE_WORDS and place in around.text[end : around.article(end)[1]]
    listed = around.any_role(body_end - len(place) - 1, body_end, roles.DATELINE)
    return listed or (comes_again and preface["mark"] == "।")


def _is_said_again(around: Surroundings, preface: re.Match[str]) -> bool:
    """`संसद सत्र: संसद सत्र के पहले दिन…` loses nothing with its label."""
    words, end = preface["body"].split(), preface.end()
    if preface["colon"] != ":" or not 1 < len(words) <= _PLACE_WORDS or preface["body"].isascii():
        return False
    sentence = around.text[end : around.sentence(end - 1)[1]]
    return not preface["bracket"] and all(word in sentence for word in words)
