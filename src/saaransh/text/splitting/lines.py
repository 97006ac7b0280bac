"""Finds the line breaks that end a sentence, as against those that only wrap it."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Bools, Ints, maxima, merge, run_starts, sums, where
from saaransh.text.reading import Reading
from saaransh.text.splitting.verbs import follows_final_verb
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import Characters

_NARROWEST_WRAP, _WIDE_LINE, _WIDEST_RAGGED_WRAP = 15, 60, 160
# In a proportional font, a wrapped line and the next word fill this much of the widest line.
_FULL_SHARE = 0.75
_LONGEST_NUMBER, _LONGEST_BRACKET = 9, 6  # characters: "10.2.3.", "(viii)"
_BULLETS = np.array([ord(bullet) for bullet in "•●▪◦‣■►➤✓"])
_DASHES = np.array([ord(dash) for dash in "-*+–#>"])


class _Lines(NamedTuple):
    """The lines that are not blank. All (lines,)."""

    start: Ints
    end: Ints
    first_token_end: Ints
    paragraph: Ints
    text: Ints
    has_next: Bools  # in its paragraph
    filled: Ints  # its width, had the next line's first token been added
    marked: Bools  # a sentence ends with it
    inner_endings: Ints


def cut_at_lines(reading: Reading, endings: Ints) -> Ints:
    """`endings` with the ends of the lines that end a sentence and the starts of texts, sorted."""
    characters = reading.words.characters
    newline = where(characters.kind == kinds.NEWLINE)
    line_ends = newline[:0]
    if len(newline) and len(reading.token_start):
        lines = _find_lines(reading, newline, endings)
        wraps = _wraps(lines, reading)
        item = _opens_item(lines, wraps, characters)
        line_ends = lines.end[~wraps | _of_next(item)]
        # The full stop of "2." ends nothing.
        item &= ~run_starts(lines.text)  # a first line is judged as in a text with no breaks
        numbers = np.concatenate((lines.first_token_end[item], [0]))
        endings = endings[numbers[numbers[:-1].searchsorted(endings)] != endings]
    return merge(endings, line_ends, characters.text_start)


def _of_next(values: Array) -> Array:
    return np.concatenate((values[1:], values[:1]))


def _of_previous(values: Array) -> Array:
    return np.concatenate((values[-1:], values[:-1]))


def _find_lines(reading: Reading, newline: Ints, endings: Ints) -> _Lines:
    characters = reading.words.characters
    code = characters.code
    newline = newline[(code[newline] != ord("\n")) | (code[newline - 1] != ord("\r"))]
    # A text's start counts as a blank line.
    breaks = np.concatenate((newline, characters.text_start, characters.text_start))
    breaks_before = np.bincount(reading.token_start.searchsorted(breaks))
    line_token = where(breaks_before)
    first, following = line_token[:-1], line_token[1:]
    start, end = reading.token_start[first], reading.token_end[following - 1]
    first_token_end, earlier = reading.token_end[first], endings.searchsorted(end)
    return _Lines(
        start=start,
        end=end,
        first_token_end=first_token_end,
        paragraph=(breaks_before[first] > 1).cumsum(),
        text=characters.text_at(start),
        has_next=breaks_before[following] == 1,
        filled=end - start + 1 + _of_next(first_token_end - start),
        marked=endings.searchsorted(end, "right") > earlier,
        inner_endings=earlier - endings.searchsorted(first_token_end, "right"),
    )


def _total(values: Array, group: Ints) -> Array:
    """For each line, the sum over its group."""
    return sums(group, values, 0)[group]


def _any(flags: Array, group: Ints) -> Bools:
    return _total(flags, group) > 0


def _greatest(values: Ints, group: Ints) -> Ints:
    return maxima(group, values, group[-1] + 1)[group]


def _wraps(lines: _Lines, reading: Reading) -> Bools:
    """Whether a line broke only for lack of room, as in "The bridge was / opened today."."""
    kind = reading.words.characters.kind
    several_tokens = lines.end > lines.first_token_end  # one long token may overflow the margin
    width = _greatest((lines.end - lines.start) * several_tokens, lines.paragraph)
    overflows = lines.has_next & (lines.filled > width)
    nearly_full = (lines.filled >= _FULL_SHARE * width) & (width <= _WIDEST_RAGGED_WRAP)
    full = overflows | (lines.has_next & nearly_full)
    # Of its paragraph: a sentence ends in mid-line; one ends at all; no line had room for more.
    runs_on = _any(lines.inner_endings > 0, lines.paragraph)
    prose = runs_on | _any(lines.marked, lines.paragraph)
    exact = ~_any(lines.has_next & ~overflows, lines.paragraph)
    machine_filled = exact & (width >= _NARROWEST_WRAP)
    # A vote. With a sentence on each line, full lines end in a mark; wrapped ones seldom do.
    open_lines = _total(full & prose & ~lines.marked, lines.text)
    votes_for = open_lines + np.count_nonzero([runs_on, machine_filled], axis=0)
    votes_against = _total(full & lines.marked, lines.text)
    # One short open line, as in "Rain alert / Schools are shut.", is a heading.
    no_mere_heading = machine_filled | runs_on | (open_lines >= 2) | (width >= _WIDE_LINE)
    wrapped = full & prose & no_mere_heading & (votes_for > votes_against)
    # A heading is wrapped if it reaches the margin of the wrapped prose around it.
    margin = _greatest(width * wrapped, lines.text)
    wrapped |= exact & (margin > 0) & (lines.filled > margin)
    unfinished = (_of_next(kind[lines.start]) == kinds.LOWER) | (kind[lines.end - 1] == kinds.COMMA)
    wraps: Bools = lines.has_next & (wrapped | (prose & unfinished))
    doubtful = wraps & ~lines.marked & (width < _WIDE_LINE) & ~(runs_on & exact)
    if np.count_nonzero(doubtful):
        wrapped_elsewhere = _total(wrapped, lines.text) > _total(wrapped, lines.paragraph)
        doubtful &= ~(exact & wrapped_elsewhere)
        wraps &= ~_is_typed(lines, reading, doubtful, exact)
    return wraps


def _is_typed(lines: _Lines, reading: Reading, doubtful: Bools, exact: Bools) -> Bools:
    """Short lines with no mark were broken by hand if two in three stop where a sentence could.

    That is after a final verb or before a capital: "कल छुट्टी है / परसों परीक्षा होगी".
    """
    kind = reading.words.characters.kind
    open_ = lines.has_next & ~lines.marked & (kind[lines.end - 1] != kinds.COMMA)
    open_ &= _any(doubtful, lines.paragraph)
    verb = open_.copy()
    verb[open_] = follows_final_verb(reading, lines.end[open_])
    complete = verb | (open_ & (_of_next(kind[lines.start]) == kinds.UPPER))
    count = _total(complete, lines.paragraph)
    needed = np.where(_any(verb, lines.paragraph), 1, 2)  # names have capitals too
    needed[exact] += 1  # each sign of wrapping asks for more lines as proof
    needed[_any(lines.inner_endings > 0, lines.paragraph)] += 2
    most = 3 * count >= 2 * _total(open_, lines.paragraph)
    typed: Bools = (open_ | lines.marked) & most & (count >= needed)
    return typed


def _opens_item(lines: _Lines, wraps: Bools, characters: Characters) -> Bools:
    """Whether a line opens with the bullet or the number of a list item: "-", "4.2." or "(iii)"."""
    kind, code = characters.kind, characters.code
    start, end = lines.start, lines.first_token_end
    last_kind, short = kind[end - 1], end - start <= 3
    dash = (code[start, None] == _DASHES).any(axis=1) & short & (code[end - 1] == code[start])
    dotted = (kind[end - 3] == kinds.STOP) & (end - start <= _LONGEST_NUMBER)
    stopped = (last_kind == kinds.STOP) | (last_kind == kinds.DANDA)
    number = (kind[start] == kinds.DIGIT) & (short | dotted) & stopped
    bracketed = (code[start] == ord("(")) & (end - start <= _LONGEST_BRACKET)
    number |= (code[end - 1] == ord(")")) & (short | bracketed)
    marker = (dash | number) & (end < lines.end)
    # Wrapping, too, can put a dash or "24." first on a line. A list has some other sign.
    introduced = ~wraps | (kind[lines.end - 1] == kinds.CLAUSE_MARK)
    item = marker & _of_previous(introduced | (lines.marked & ~marker))
    paired = marker & _of_next(marker) & (dash == _of_next(dash)) & lines.has_next
    listed = _any(item, lines.paragraph) | paired | _of_previous(paired)
    opens: Bools = (marker & listed) | (code[start, None] == _BULLETS).any(axis=1)
    return opens
