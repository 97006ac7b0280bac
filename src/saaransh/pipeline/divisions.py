"""The sections of an outline: under a document's headings, or else where its subject turns."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Bools, Ints, sums, where
from saaransh.text.apparatus import names_apparatus, names_attachment
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import LEANING_OPENER

_PART_WORDS, _MOST_PARTS = 400, 12
_SLACK = 0.35  # of a part: how far its end may move to meet a turn
_CONTEXT_WORDS, _MOST_TRIED = 60, 200  # content words on each side of a turn; turns for each end
_SENTENCE_WORDS = 6  # of a sentence of prose, at least
_WORD = re.compile(r"[^\W_]")
_NUMBERED = re.compile(r"\d+\.\d")


class Division(NamedTuple):
    heading: str | None
    level: int
    start: int  # of its body, in the text
    end: int
    is_part: bool = False  # made by us, for want of headings
    gaps: tuple[tuple[int, int], ...] = ()  # between the subsections that were merged into it

    def body(self, text: str) -> str:
        """With the gaps blank, so that offsets hold."""
        pieces, at = list[str](), self.start
        for start, end in self.gaps:
            pieces += text[at:start], "\n" * (end - start)
            at = end
        return "".join(pieces) + text[at : self.end]


def divide(
    text: str, whole: Batch, headings: Sequence[tuple[int, str, int]], most: int | None
) -> list[Division]:
    """Without the apparatus. Subsections are merged, while any are left, to keep within `most`."""
    ends = [start for start, _, _ in headings] + [len(text)]
    found = [Division(None, 1, 0, ends[0])]
    for (start, heading, level), end in zip(headings, ends[1:], strict=True):
        found.append(Division(heading, level, start + len(heading), end))
    found = [_trimmed(text, each) for each in _without_apparatus(found)]
    if not (filled := [each for each in found if _WORD.search(text, each.start, each.end)]):
        return _parts(whole, Division(None, 1, 0, len(text)), most)
    # Headings that leave nearly everything in one piece, such as a title alone, divide nothing.
    largest = max(filled, key=lambda each: each.end - each.start)
    if largest.end - largest.start > 0.8 * sum(each.end - each.start for each in filled):
        at = found.index(largest)
        if len(parts := _parts(whole, largest, most)) > (2 if largest.heading else 1):
            above = [largest._replace(end=largest.start)] if largest.heading else []
            found[at : at + 1] = above + parts
    while most and sum(each.end > each.start for each in found) > most:
        if (merged := _without_deepest(found)) is None:
            break
        found = merged
    return found


def _without_deepest(divisions: list[Division]) -> list[Division] | None:
    """The lowest subsections as part of the sections above. Nothing, if that leaves only one."""
    deepest = max(each.level for each in divisions)
    merged = divisions[:1]
    for each in divisions[1:]:
        above = merged[-1]
        if each.level < deepest or above.level == deepest or not above.heading:
            merged.append(each)
        elif each.end > each.start:
            gaps = (*above.gaps, (above.end, each.start), *each.gaps)
            merged[-1] = above._replace(end=each.end, gaps=gaps)
    return (
        merged
        if len(merged) < len(divisions) and sum(d.end > d.start for d in merged) > 1
        else None
    )


def _trimmed(text: str, division: Division) -> Division:
    """Without the marks around its heading and the next."""
    body = text[division.start : division.end]
    start = division.end - len(body.lstrip(" \t\r\n:=#_*~-")) if division.heading else 0
    end = division.start + len(body.rstrip(" \t\r\n=#"))
    return division._replace(start=start, end=max(start, end))


def _without_apparatus(divisions: list[Division]) -> list[Division]:
    kept, under = [], None
    for each in divisions:
        heading = each.heading or ""
        # A box such as "Activity" may look higher than the numbered section that follows it.
        if under is None or each.level <= under or _NUMBERED.match(heading):
            under = each.level if names_apparatus(heading) else None
        if under is None:
            kept.append(each)
    return kept


def has_substance(divisions: list[Division], batch: Batch) -> Bools:
    """Not questions alone, nor a list that is attached or stands before the first heading."""
    characters, words = batch.reading.words.characters, batch.sentence_words
    tail = batch.sentence_end[:, None] - np.arange(1, 4)
    asks = np.isin(characters.code[tail], [ord("?"), ord("؟")]).any(axis=1)
    closed = np.isin(characters.kind[tail], [kinds.STOP, kinds.LOCAL_END, kinds.DANDA]).any(axis=1)
    total, asked, prose = (
        sums(batch.sentence_article, words * counted, batch.articles)
        for counted in (True, asks, closed & (words >= _SENTENCE_WORDS))
    )
    doubtful = [not d.is_part and (not d.heading or names_attachment(d.heading)) for d in divisions]
    wanted: Bools = (asked < 0.7 * total) & ~(np.array(doubtful) & (prose < 0.4 * total))
    return wanted if wanted.any() else total > 0


def _parts(whole: Batch, division: Division, most: int | None) -> list[Division]:
    """Of about equal length, each ending where the words before and after have least in common."""
    start = whole.sentence_start - whole.reading.words.characters.text_start[0]
    first, stop = start.searchsorted([division.start, division.end])
    word = whole.sentence_word[first : stop + 1]
    words = word[-1] - word[0]
    count = max(1, min(round(words / _PART_WORDS), _MOST_PARTS, (most or 3 * _MOST_PARTS) // 3))
    cuts, content = [division.start], where(~whole.word_is_stop)
    for part in range(1, count):
        distance = abs(word[1:-1] - word[0] - part * words / count) / (words / count)
        near = (
            first
            + 1
            + np.argsort(distance, kind="stable")[: min(_MOST_TRIED, (distance < _SLACK).sum())]
        )
        if len(near):
            cuts.append(int(start[min(near.tolist(), key=lambda at: _hold(whole, content, at))]))
    level = division.level + bool(division.heading)
    return [Division(None, level, *span, is_part=True) for span in pairwise([*cuts, division.end])]


def _hold(whole: Batch, content: Ints, sentence: int) -> float:
    """How firmly a sentence is tied to the text before it."""
    word = whole.sentence_word[sentence]
    at = int(content.searchsorted(word))
    before, after = content[max(0, at - _CONTEXT_WORDS) : at], content[at : at + _CONTEXT_WORDS]
    shared = len(np.intersect1d(whole.word_hash[before], whole.word_hash[after])) / _CONTEXT_WORDS
    breaks = whole.text.count(
        "\n", whole.sentence_end[sentence - 1], whole.sentence_start[sentence]
    )
    leans = (whole.word_roles[word : word + 1] & LEANING_OPENER).any()
    return float(shared - 0.15 * min(breaks, 2) + 0.2 * leans)
