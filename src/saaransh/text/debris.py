"""Finds what is not the article: script, links, "also read" lines and boilerplate."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from saaransh.arrays import Array, Ints, run_starts, where
from saaransh.text import characters as kinds
from saaransh.text.lexicon import BOILERPLATE, LEAD_IN
from saaransh.text.reading import Reading
from saaransh.text.scripts import find_scripts
from saaransh.text.words import read_words

Span = tuple[int, int]

_REACH = 600  # characters that a link, a credit or a list of headlines may run to
_SENTENCE_WORDS = 6  # what follows debris is kept as a sentence if it is this long
_SEPARATORS = ":|-–—>ঃઃः"
_LINK = (
    r"(?P<tweet>(?:pic\.twitter\.com|https?://t\.co)/\w{0,10})|(?:https?://|www\.)[!-~]*[\w/]"
    r"|\b[\w-]{1,40}\.(?:com|org|net|in|ly|be|co)/[!-~]*|[\w.+-]{1,40}@[\w-]+\.[a-z.]*[a-z]"
)
_TWEET_SIGNATURE = r"\(@\w+\) [A-Z][a-z]+ \d\d?, \d{4}"
# Where a scraper dropped a break: a change of case or script, or odd spacing.
_SEAM = (
    r"(?<=[a-z]{2}[a-z'’?])(?=[A-Z])|(?<=[A-Z]{2}|\d\d)(?=[A-Z][a-z])|\u200b|\xa0|\s\s"
    r"|(?<=[A-Za-z])(?=[\u0600-\u0d7f]{5})|(?<=[\u0600-\u0d7f])(?=[A-Z])"
)


@dataclass(frozen=True)
class Debris:
    """Disjoint spans in order, each a sentence of its own, and spots that spoil their sentence."""

    start: Ints
    end: Ints
    spot: Ints


def find_debris(reading: Reading, cuts: Ints) -> Debris:
    """`cuts` are the sorted positions where sentences end, debris aside."""
    scripts = list(find_scripts(reading))
    links, phrases = (
        _link_tokens(reading),
        where((reading.word_roles & (LEAD_IN | BOILERPLATE)) > 0),
    )
    if scripts:
        edges = np.array(scripts).ravel()
        cuts = np.sort(np.concatenate((cuts, edges)))
        links = links[edges.searchsorted(reading.token_end[links] - 1, "right") % 2 == 0]
    found = scripts
    if len(links) or len(phrases):
        context = _Context(reading, cuts.tolist())
        found = [*scripts, *context.links(links), *context.phrases(phrases)]
    merged: list[list[int]] = []
    for start, end in sorted(span for span in found if span[1] > span[0]):
        if merged and start < merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    starts, ends = np.array(merged, np.intp).reshape(-1, 2).T
    return Debris(starts, ends, np.array([start for start, end in found if start == end], np.intp))


def _link_tokens(reading: Reading) -> Ints:
    words = reading.words
    hint = np.concatenate(
        (reading.sign[reading.sign_kind == kinds.LINK_SIGN], words.start[words.hash == _www()])
    )
    token = np.sort(reading.token_end.searchsorted(hint, "right"))
    return token[run_starts(token)]


@cache
def _www() -> Array:
    return read_words(["www"]).hash


class _Context:
    """Judges each hint of debris by the sentence around it. An empty span is a spot."""

    def __init__(self, reading: Reading, cuts: list[int]) -> None:
        self._reading, self._cuts = reading, cuts
        self._text, self._kind = reading.words.characters.text, reading.words.characters.kind

    def links(self, token: Ints) -> Iterator[Span]:
        text, link = self._text, re.compile(_LINK, re.ASCII)
        starts, ends = self._reading.token_start[token], self._reading.token_end[token]
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if (at := text.find("(@", start, end)) >= 0:
                yield from self._tweet_signature(at)
            if text.find(".", start, end) < 0:
                continue
            for found in link.finditer(text, start, min(end, start + _REACH)):
                first, _ = self._sentence_around(found.start())
                opens = not text[first : found.start()].strip()
                opens &= not text[found.end() : found.end() + 2].strip().islower()
                yield found.span() if found["tweet"] or opens else (found.start(), found.start())

    def _tweet_signature(self, at: int) -> Iterator[Span]:
        if found := re.compile(_TWEET_SIGNATURE).match(self._text, at):
            first = max(self._sentence_around(at)[0], at - 60)
            dash = max(self._text.rfind(sign, first, at) for sign in "—–")
            yield max(dash, first), found.end()

    def phrases(self, word: Ints) -> Iterator[Span]:
        reading = self._reading
        starts = reading.words.start[word].tolist()
        last = word + reading.word_phrase_length[word] - 1
        for start, last_start, end, roles in zip(
            starts,
            reading.words.start[last].tolist(),
            reading.words.end[last].tolist(),
            reading.word_roles[word].tolist(),
            strict=True,
        ):
            first, final = self._sentence_around(start)
            if end > final:
                continue
            opens = not self._text[first:start].strip(" \n\r\t\xa0\u200b([-–—*•")
            is_lead_in = roles & LEAD_IN and self._leads_in(start, last_start, end, opens)
            if not is_lead_in and not roles & BOILERPLATE:
                continue
            if bracket := self._bracket_around(start, first, final):
                yield bracket
            elif is_lead_in:
                yield first if opens else start, self._end_of_lead_in(end)
            else:
                yield start, start

    def _sentence_around(self, position: int) -> Span:
        after = bisect_right(self._cuts, position)
        first, final = self._cuts[after - 1], self._cuts[after]
        return max(first, position - _REACH), min(final, position + _REACH)

    def _leads_in(self, start: int, last_start: int, end: int, opens: bool) -> bool:
        """Tells "Also read: ..." from "She also read the letter"."""
        text = self._text
        following = text[end - 1 : end + 3]
        separated = following[0] in _SEPARATORS or following[1:].lstrip()[:1] in _SEPARATORS
        if text[start].islower():
            return opens and separated
        glued = self._kind[start - 1] >= kinds.DIGIT
        titled = not text[last_start].islower()
        return bool(separated or text[start:end].isupper() or (titled and (opens or glued)))

    def _bracket_around(self, position: int, first: int, final: int) -> Span | None:
        """A bracket that holds the position, at either end of its sentence."""
        text = self._text
        start, end = text.rfind("(", first, position), text.find(")", position, final) + 1
        if start < 0 or not end or text.find(")", start, position) >= 0:
            return None
        inside = text[first:start].strip() and not text[end:final].strip()[:1].isupper()
        return None if inside and text[end:final].strip() else (start, end)

    def _end_of_lead_in(self, phrase_end: int) -> int:
        """The headlines run to the next full stop or line end, less a sentence glued on there."""
        text, kind = self._text, self._kind
        at = bisect_left(self._cuts, phrase_end)
        end = self._cuts[at]
        while phrase_end + 2 < end < phrase_end + _REACH and kind[end - 1] == kinds.EXCLAMATION:
            if kind[end : end + 2].min() < kinds.SPACE:
                break
            at += 1
            end = self._cuts[at]
        end = min(end, phrase_end + _REACH)
        if not kinds.QUOTE <= kind[end - 1] <= kinds.DANDA:
            return end
        seams = re.compile(_SEAM).finditer(text, phrase_end + 8, end)
        for seam in reversed(list(seams)):
            rest = text[seam.end() : end]
            if len(rest.split()) >= _SENTENCE_WORDS and not rest.lstrip()[0].islower():
                return seam.end()
        return end
