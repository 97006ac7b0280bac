"""Finds what is not the article: script, links, "also read" lines and boilerplate."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints, merge, where
from saaransh.text.debris.code import find_code
from saaransh.text.debris.links import find_links, link_tokens
from saaransh.text.debris.notices import find_notices, notice_words
from saaransh.text.debris.surroundings import Span, Surroundings
from saaransh.text.reading import Reading

_NONE = np.zeros(0, np.intp)


class Debris(NamedTuple):
    """Disjoint spans in order, each a sentence of its own, and spots that spoil their sentence."""

    start: Ints
    end: Ints
    spot: Ints  # the spans' starts among them


def find_debris(reading: Reading, cuts: Ints) -> Debris:
    """`cuts` are the sorted positions where sentences end, debris aside."""
    found = list(find_code(reading))
    links, notices = link_tokens(reading), notice_words(reading)
    if found:
        edges = np.array(found).ravel()
        links = links[_outside(edges, reading.token_end[links] - 1)]
        notices = notices[_outside(edges, reading.words.start[notices])]
    # Debris found so far ends sentences too, for the rules that come after.
    if len(links):
        found += find_links(Surroundings(reading, _cut_around(found, cuts)), links)
    if len(notices):
        found += find_notices(Surroundings(reading, _cut_around(found, cuts)), notices)
    if not found:
        return Debris(_NONE, _NONE, _NONE)
    start, end = np.array(_merged(found), np.intp).reshape(-1, 2).T
    return Debris(start, end, np.array([first for first, _ in found], np.intp))


def _outside(edges: Ints, position: Ints) -> Ints:
    return where(edges.searchsorted(position, "right") % 2 == 0)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        elif end > start:
            merged.append((start, end))
    return merged


def _cut_around(spans: list[Span], cuts: Ints) -> Ints:
    edges = [edge for span in spans if span[1] > span[0] for edge in span]
    return merge(cuts, edges) if edges else cuts
