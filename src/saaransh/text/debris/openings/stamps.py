"""Time stamps: `Updated: Jun 5, 2024 10:30 IST`, or a line with nothing but a date."""

from saaransh.text.debris.surroundings import Surroundings
from saaransh.text.patterns import DIGITS, pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_NUMERIC_DATE = rf"[{DIGITS}]{{1,2}}[/.-][{DIGITS}]{{1,2}}[/.-]"
_FILLERS = ("on", "at", "last", "first")


def end_of_stamp(around: Surroundings, at: int, stop: int, is_top: bool) -> int:
    """Or 0. Without a word such as "updated", a date counts only if `is_top`."""
    text, end, seen = around.text, at, 0
    line_end = text.find("\n", at, stop)
    for word in around.words(at, stop if line_end < 0 else line_end):
        start, role = around.word_start[word], around.roles[word]
        if around.kind[start] == kinds.DIGIT or role & (roles.DATE | roles.STAMP):
            end, seen = around.word_end[word], seen | role
        elif text[start : around.word_end[word]].lower() not in _FILLERS:
            # The story may follow on the same line, but not "Published 5 May, the report…".
            stamped = seen & roles.STAMP and seen & roles.DATE
            apart = stamped and around.skip(r"[ |]{1,3}", end) == start
            opens = apart and around.kind[start] != kinds.LOWER and around.opens_sentence(end)
            return end if opens else 0
    is_date = seen & roles.DATE or pattern(_NUMERIC_DATE).search(text, at, end)
    has_number = pattern(f"[{DIGITS}]").search(text, at, end)
    if line_end > 0 and is_date and has_number and (is_top or seen & roles.STAMP):
        return around.trimmed(at, line_end)
    return 0
