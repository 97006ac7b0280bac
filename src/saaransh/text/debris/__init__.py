"""Finds what is not the article: script, links, bylines, "also read" lines and boilerplate."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints, merge, where
from saaransh.text.debris.asides import ASIDE, find_asides
from saaransh.text.debris.code import find_code
from saaransh.text.debris.links import find_links
from saaransh.text.debris.notices import NOTICE, find_hints, find_notices, listed_words
from saaransh.text.debris.openings import find_openings
from saaransh.text.debris.surroundings import Span, Surroundings
from saaransh.text.reading import Reading


class Debris(NamedTuple):
    """Disjoint spans in order, each a sentence of its own, and spots that spoil their sentence."""

    start: Ints
    end: Ints
    spot: Ints  # the spans' starts among them
    suspect: Ints  # where a sentence may open on debris that could not be split off


def find_debris(reading: Reading, cuts: Ints, links: Ints) -> Debris:
    """`cuts` are the sorted positions where sentences end, debris aside. `links` are tokens."""
    found, suspects = list(find_code(reading)), list[int]()
    listed = listed_words(reading)
    if found:
        edges = np.array(found).ravel()
        links = links[_outside(edges, reading.token_end[links] - 1)]
        listed = listed[_outside(edges, reading.words.start[listed])]
    # Debris found so far ends sentences too, for the rules that come after.
    if len(links):
        found += find_links(Surroundings(reading, _cut_around(found, cuts)), links)
    found += find_openings(Surroundings(reading, cuts))
    if len(listed):
        around = Surroundings(reading, _cut_around(found, cuts))
        hints = find_hints(around, listed)
        notices, suspects = find_notices(around, [hint for hint in hints if hint.roles & NOTICE])
        found += [*notices, *find_asides(around, [hint for hint in hints if hint.roles & ASIDE])]
    start, end = np.array(_merged(found), np.intp).reshape(-1, 2).T
    spot = np.array([first for first, _ in found], np.intp)
    return Debris(start, end, spot, np.array(suspects, np.intp))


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
