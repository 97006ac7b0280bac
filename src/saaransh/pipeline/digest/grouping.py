"""Articles into stories: first within each language, and then across them.

Both steps join the two groups with the highest mean likeness, again and again (average link).
Texts on one subject are alike whatever the event, so likeness counts for more as headlines agree.
Across languages only names, numbers and loanwords match, so likeness is low and chance matters.
There a story needs less of it the more languages bear it out.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from saaransh.arrays import Array, Bools, Floats, Ints, owners, sums, where
from saaransh.pipeline.digest.vectors import BLOCK, Vectors, blocks

_HEADLINES_AGREE, _AGREEMENT_GAIN = 0.6, 2.5  # their cosine counts up to this, and so many times

_IN_ONE_LANGUAGE = 0.6
# Two articles on one subject, or with one site's trailer, do not hold each other's headline.
_HEADLINE_FOUND, _HEADLINE_SAY, _HEADLINE_BONUS = 0.35, 0.6, 1.15
_LARGE_GROUP = 10

_IN_TWO_LANGUAGES, _FALL_WITH_LANGUAGES = 0.42, 0.88  # three need 0.29, and twelve 0.09
_LAST_LINK = 0.85  # of that need, for the link that completes a story
_OWN_LINK = 0.8  # of that need, for each member's link to the story's other languages
_WEAKEST_LINK = 0.04
_OVER_RIVALS, _RIVALS = 1.2, 4  # a link must stand out from the next best in the same language
_FEW_RIVALS, _BEYOND_CHANCE = 10, 0.12  # rivals count up to this; past it they are the same story
_OF_COHESION = 0.45  # a link must come near to what holds each side together
_SAME_LANGUAGES = 0.38  # between groups that the first step kept apart


def find_stories(vectors: Vectors, language: Ints) -> Ints:
    """Each row's story, numbered from 0."""
    group = _link(vectors, language, _within_language)
    # A block may have cut a large story in two. One that fills its block leaves crumbs as well.
    size = np.bincount(group)
    large = where(size >= (1 if 2 * size.max() > BLOCK else _LARGE_GROUP))
    if vectors.rows > BLOCK and len(large) > 1:
        joined = np.arange(group.max() + 1) + len(large)
        row = where(np.isin(group, large))
        means = vectors.take(row).means(large.searchsorted(group[row]))
        joined[large] = _link(means, _first(group, language)[large], _within_language)
        group = _numbered(joined[group])
    return _link(vectors.means(group), _first(group, language), _across_languages)[group]


def centrality(vectors: Vectors, story: Ints) -> Floats:
    """Each row's mean likeness to the other rows of its story."""
    row = owners(vectors.row_entry)
    entry = where((np.bincount(story) > 2)[story][row])  # of two, neither is the more central
    row, weight = row[entry], vectors.entry_weight[entry]
    term = np.unique(story[row] << 32 | vectors.entry_term[entry], return_inverse=True)[1]
    others = np.bincount(term, weight)[term] - weight
    return sums(row, weight * others, vectors.rows)


def _link(vectors: Vectors, language: Ints, join: Callable[[Vectors, Ints], Ints]) -> Ints:
    """Each row's group, as `join` finds it in the row's block."""
    group = np.arange(vectors.rows)
    apart = np.zeros_like(language) if join is _across_languages else language
    for each in np.unique(apart):
        own = where(apart == each)
        for block in blocks(vectors if len(own) == vectors.rows else vectors.take(own)):
            row = own[block]
            group[row] = row[join(vectors.take(row), language[row])]
    return _numbered(group)


def _likeness(vectors: Vectors) -> Floats:
    agreement = vectors.headline_likeness().clip(max=_HEADLINES_AGREE)
    return vectors.likeness() * (1 + _AGREEMENT_GAIN * agreement)


def _within_language(vectors: Vectors, language: Ints) -> Ints:
    found = vectors.headline_found()
    trust = 1 + _HEADLINE_SAY * (np.minimum(found, found.T) / _HEADLINE_FOUND - 1)
    return _average_link(_likeness(vectors) * trust.clip(max=_HEADLINE_BONUS), language)


def _average_link(likeness: Floats, language: Ints) -> Ints:
    groups = _Groups(likeness[None], language, _IN_ONE_LANGUAGE)
    while groups.join(lambda means: means[0] >= _IN_ONE_LANGUAGE) is not None:
        pass
    return groups.row_group


def _across_languages(vectors: Vectors, language: Ints) -> Ints:
    """Groups grow on weak links too, but only one that comes to meet its need is a story."""
    likeness, story = _likeness(vectors), np.arange(vectors.rows)
    standing = likeness / _rivals(likeness, language).clip(1e-3)
    groups = _Groups(np.stack((likeness, standing)), language, _WEAKEST_LINK)
    while (joined := groups.join(partial(_may_join, groups))) is not None:
        name, link, cohesion, languages = joined
        need = _need(languages)
        is_told = np.isin(groups.row_group, name[(cohesion >= need) & (link >= _LAST_LINK * need)])
        story[is_told] = groups.row_group[is_told]
    return _without_strays(story, likeness, language)


def _need(languages: Array) -> Floats:
    need: Floats = _IN_TWO_LANGUAGES * (languages / 2) ** -_FALL_WITH_LANGUAGES
    return need


def _without_strays(story: Ints, likeness: Floats, language: Ints) -> Ints:
    """A row that a weak link brought in early must not stay on the strength of the others."""
    told_in = np.zeros_like(story)
    np.bitwise_or.at(told_in, story, 1 << language)
    is_peer = (story[:, None] == story) & (language[:, None] != language)
    link = likeness.sum(1, where=is_peer) / is_peer.sum(1).clip(1)
    stays = link >= _OWN_LINK * _need(np.bitwise_count(told_in[story]))
    row = np.arange(len(story))
    story = _numbered(np.where(stays, story, len(story) + row))
    return _first(story, row)[story]


def _may_join(groups: _Groups, means: Floats) -> Bools:
    (likeness, standing), own, cohesion = means, groups.languages, groups.cohesion
    count = np.bitwise_count(own)
    shared = np.bitwise_count(own[:, None] & own) / np.minimum(count[:, None], count)
    least = np.maximum(
        _SAME_LANGUAGES * shared, _OF_COHESION * np.minimum.outer(cohesion, cohesion)
    )
    is_mixed = np.bitwise_count(own[:, None] | own) > 1
    may: Bools = (likeness >= least.clip(_WEAKEST_LINK)) & (standing >= _OVER_RIVALS) & is_mixed
    return may


def _rivals(likeness: Floats, language: Ints) -> Floats:
    """For each pair, how alike either is to its runners-up in the other's language."""
    rivals = np.zeros_like(likeness)
    for each in np.unique(language):
        best = np.sort(likeness[:, language == each])[:, -_RIVALS - 1 : -1]
        # Among few, the runners-up are far below what chance can reach.
        margin = 1 + _FEW_RIVALS / (_FEW_RIVALS + np.count_nonzero(language == each))
        rivals[:, language == each] = margin * best.sum(1, keepdims=True) / max(best.shape[1], 1)
    mutual: Floats = np.minimum((rivals + rivals.T) / 2, _BEYOND_CHANCE)
    return mutual


class _Groups:
    """The groups that may yet grow, each named by one of its rows."""

    def __init__(self, measures: Floats, language: Ints, weakest: float) -> None:
        """`measures` are (measures, rows, rows), likeness first. No link is below `weakest`."""
        self.row_group = np.arange(len(language))
        self._name, self._weakest = self.row_group.copy(), weakest
        self._means, self.languages = measures, (1 << language).astype(np.uint32)
        self._size, self._inner = np.ones(len(language), np.float32), np.zeros(len(language))
        self._keep(measures[0].max(axis=1) >= weakest)

    @property
    def cohesion(self) -> Floats:
        """The mean likeness of its own pairs."""
        return (self._inner / (self._size * (self._size - 1) / 2).clip(1)).astype(np.float32)

    def join(self, may_join: Callable[[Floats], Bools]) -> tuple[Array, ...] | None:
        """Join all that are each other's best. Returns their names, links, cohesion, languages."""
        if len(self._name) < 2:
            return None
        means, size, group = self._means, self._size, np.arange(len(self._name))
        allowed = means[0] * may_join(means)
        allowed = np.minimum(allowed, allowed.T)  # rounding must not leave a best unreturned
        best = allowed.argmax(axis=1)
        one = where((best[best] == group) & (group < best) & (allowed[group, best] > 0))
        if not len(one):
            return None
        other = best[one]
        link, share = means[0, one, other], size[one] / (size[one] + size[other])
        self._inner[one] += self._inner[other] + link * size[one] * size[other]
        means[:, one] = means[:, one] * share[:, None] + means[:, other] * (1 - share[:, None])
        means[:, :, one] = means[:, :, one] * share + means[:, :, other] * (1 - share)
        means[:, one, one] = 0
        size[one] += size[other]
        self.languages[one] |= self.languages[other]
        renamed = np.arange(len(self.row_group))
        renamed[self._name[other]] = self._name[one]
        self.row_group = renamed[self.row_group]
        joined = self._name[one], link, self.cohesion[one], np.bitwise_count(self.languages[one])
        growing = means[0].max(axis=1) >= self._weakest
        growing[other] = False
        self._keep(growing)
        return joined

    def _keep(self, kept: Bools) -> None:
        self._means = self._means.compress(kept, axis=1).compress(kept, axis=2)
        self._name, self._size, self._inner = self._name[kept], self._size[kept], self._inner[kept]
        self.languages = self.languages[kept]


def _numbered(group: Ints) -> Ints:
    return np.unique(group, return_inverse=True)[1]


def _first(group: Ints, values: Ints) -> Ints:
    return values[np.unique(group, return_index=True)[1]]
