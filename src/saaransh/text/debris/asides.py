"""Finds what is said to the audience: greetings, calls to subscribe, and teasers."""

from collections.abc import Iterator
from itertools import groupby

from saaransh.text.debris.surroundings import Hint, Span, Surroundings
from saaransh.text.patterns import DIGITS, pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

ASIDE = roles.GREETING | roles.CALL | roles.TEASER
_TEASER_WORDS = 18
_SAYS_MORE = rf"[{DIGITS}]|(?:[:,]|\.\.)\s*(?:\S+ ){{4}}"
# Words that are no function words: so few beside an aside are part of it.
_BESIDE_CALL, _BETWEEN = 4, 3


def find_asides(around: Surroundings, hints: list[Hint]) -> Iterator[Span]:
    for _, group in groupby(hints, lambda hint: around.sentence_number(hint.start)):
        found = list(group)
        first, final = found[0].first, found[-1].final
        marked = around.is_marked(final)
        quoted = pattern("[\"“”]|(?<![A-Za-z])['‘]").search(around.text, first, final)
        if quoted or (marked and around.any_role(first, final, roles.SPEECH_VERB)):
            continue  # someone in the story says it
        if any(_teases(around, hint) for hint in found):
            yield first, first
        else:
            yield from _calls(
                around, [hint for hint in found if hint.roles & ~roles.TEASER & ASIDE]
            )


def _teases(around: Surroundings, hint: Hint) -> bool:
    """`Read on to know more.` It promises facts and gives none: no number, no second clause."""
    if not hint.roles & roles.TEASER or around.count_words(hint.first, hint.final) > _TEASER_WORDS:
        return False
    says_more = pattern(_SAYS_MORE).search(around.text, hint.end, hint.final)
    return not says_more and _weight(around, hint.first, hint.start) <= _BESIDE_CALL


def _weight(around: Surroundings, start: int, end: int) -> int:
    """How much this stretch says: its words that are no function words, and most of all numbers."""
    return sum(
        _TEASER_WORDS if around.kind[around.word_start[word]] == kinds.DIGIT else 1
        for word in around.words(start, end)
        if not around.roles[word] & (roles.STOP_WORD | roles.CHANNEL)
    )


def _calls(around: Surroundings, hints: list[Hint]) -> Iterator[Span]:
    """Speech may have no end marks, so only the phrases go, with the little that is around them."""
    runs: list[list[Hint]] = []
    for hint in hints:
        if runs and _weight(around, runs[-1][-1].end, hint.start) <= _BETWEEN:
            runs[-1].append(hint)
        else:
            runs.append([hint])
    for run in runs:
        if span := _with_surroundings(around, run):
            yield span


def _with_surroundings(around: Surroundings, run: list[Hint]) -> Span | None:
    first, final = run[0].first, run[-1].final
    start, end = run[0].start, max(hint.end for hint in run)
    calls, marked = any(hint.roles & roles.CALL for hint in run), around.is_marked(final)
    before, after = _weight(around, first, start), _weight(around, end, final)
    if not calls:
        takes_leave = not marked and not after and run[-1].length > 2
        if not takes_leave and (before or not _is_set_off(around, run, end)):
            return None  # "The minister began with good morning."
    spare = _BESIDE_CALL if calls and marked else int(calls)
    if before + after <= spare:
        return first, final
    if calls and marked and not _is_clause(around, start, end, before):
        return None
    for word in around.words(end, final):  # the "दीजिए" of "बेल आइकन दबा दीजिए"
        if not calls or not around.roles[word] & roles.CHANNEL:
            break
        end = around.word_end[word]
    return first if before <= spare else start, around.skip("[,!]?", end) if after else final


def _is_set_off(around: Surroundings, run: list[Hint], end: int) -> bool:
    """Tells `नमस्कार दोस्तों` and `नमस्कार,` from `नमस्कार एक अभिवादन है`."""
    if run[0].length == 1 and not around.opens(run[0].first, run[0].start):
        return False
    if end == run[0].final or kinds.COMMA <= around.kind[end] <= kinds.DANDA or len(run) > 1:
        return True
    tied = run[0].next_roles & (roles.POSTPOSITION | roles.QUOTATIVE)
    return run[0].length > 1 and not tied


def _is_clause(around: Surroundings, start: int, end: int, before: int) -> bool:
    """In punctuated text a call is cut out only at its commas."""
    opens = not before or around.kind[start - 2] == kinds.COMMA
    return opens and kinds.COMMA <= around.kind[end] <= kinds.DANDA
