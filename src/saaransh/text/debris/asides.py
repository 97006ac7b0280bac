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
_BESIDE_GREETING, _BESIDE_CALL, _BETWEEN = 0, 4, 3


def find_asides(around: Surroundings, hints: list[Hint]) -> Iterator[Span]:
    for (first, final), group in groupby(hints, lambda hint: (hint.first, hint.final)):
        found = list(group)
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
        first, final = run[0].first, run[0].final
        start, end = run[0].start, max(hint.end for hint in run)
        calls = any(hint.roles & roles.CALL for hint in run)
        before, after = _weight(around, first, start), _weight(around, end, final)
        if not calls and (before or not _is_set_off(around, run, end)):
            continue  # "The minister began with good morning."
        spare = _BESIDE_CALL if calls and around.is_marked(final) else int(calls)
        if before + after <= spare:
            yield first, final
        elif not around.is_marked(final) or not calls or _is_clause(around, start, end, before):
            yield (
                first if before <= spare else start,
                final if not after else around.skip("[,!]?", end),
            )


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
