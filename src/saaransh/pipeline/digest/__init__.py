"""A day's articles as stories: read, merge copies, group, and tell each story."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from saaransh.arrays import run_offsets, run_starts
from saaransh.limits import MAX_TEXT_CHARS
from saaransh.options import Options
from saaransh.pipeline.dates import DateOrder
from saaransh.pipeline.digest.articles import Inputs, check_articles, listed
from saaransh.pipeline.digest.copies import find_originals
from saaransh.pipeline.digest.grouping import centrality, find_stories
from saaransh.pipeline.digest.profiles import read_profiles
from saaransh.pipeline.digest.results import Digest, Source, Story
from saaransh.pipeline.digest.telling import Told, tell
from saaransh.pipeline.digest.vectors import weigh
from saaransh.pipeline.documents import Given
from saaransh.pipeline.inputs import Article
from saaransh.text.languages import language_number, languages

NO_TEXT = "It has no text."
_TELLERS, _LATEST_TELLERS = 8, 2  # articles that a summary draws on; more add only repeats
_HEADLINE_WORDS, _HEADLINE_CHARS = 16, 200


class _Groups(NamedTuple):
    stories: list[list[int]]  # articles, the most central first and copies last
    language: list[int]  # this and `original` are by article
    original: list[int]


def make_digest(
    given: Iterable[Given] | Mapping[str, Given],
    options: Options,
    top: int | None,
    date_order: DateOrder | None,
    jobs: int,
) -> Digest:
    inputs = check_articles(given, date_order)
    groups = _group(inputs, jobs)
    sources = _sources(inputs, groups)
    ranked = sorted(
        groups.stories,
        key=lambda story: (
            -len(story),
            -len({groups.original[at] for at in story}),
            -len({groups.language[at] for at in story}),
            -max(inputs.times[at] for at in story),
            min(story),
        ),
    )
    shown, textless = ranked[:top], [each for each in sources if each.error]
    reader = language_number(lang) if (lang := options.get("lang")) else None
    overall = Counter(groups.language[at] for story in ranked for at in story)
    tellers = [_tellers(story, groups, inputs, reader, overall) for story in shown]
    told = tell([_in_order(each, inputs, sources) for each in tellers], options, jobs)
    stories = [
        _story(story, own, telling, sources)
        for story, own, telling in zip(shown, tellers, told, strict=True)
    ]
    notes = [*_textless_notes(textless), *inputs.notes, *_reader_note(stories, reader)]
    left_out = [sources[at] for story in ranked[len(shown) :] for at in story]
    if top is not None:
        return Digest(stories, left_out + textless, notes)
    stories += (Story(a.title or a.id, "", [], [], [a], {}, error=a.error) for a in textless)
    return Digest(stories, [], notes)


def _group(inputs: Inputs, jobs: int) -> _Groups:
    profiles = read_profiles(inputs.articles, jobs)
    language, original = profiles.article_language, find_originals(profiles)
    article = np.unique(profiles.sentences["article"]).astype(np.intp)  # those with words
    if not len(article):
        return _Groups([], language.tolist(), original.tolist())
    distinct = article[original[article] == article]
    vectors = weigh(profiles, distinct)
    del profiles
    story = find_stories(vectors, language[distinct])
    central = centrality(vectors, story)
    row = distinct.searchsorted(original[article])
    order = np.lexsort((-central[row], original[article] != article, story[row]))
    cuts = run_offsets(run_starts(story[row[order]]))[1:-1]
    stories = [each.tolist() for each in np.split(article[order], cuts)]
    return _Groups(stories, language.tolist(), original.tolist())


def _sources(inputs: Inputs, groups: _Groups) -> list[Source]:
    has_words = {at for story in groups.stories for at in story}
    return [
        source._replace(
            lang=languages()[groups.language[at]].code,
            copy_of=None if groups.original[at] == at else inputs.sources[groups.original[at]].id,
        )
        if at in has_words
        else source._replace(error=inputs.articles[at].fault or NO_TEXT)
        for at, source in enumerate(inputs.sources)
    ]


def _tellers(
    story: list[int], groups: _Groups, inputs: Inputs, reader: int | None, overall: Counter[int]
) -> list[int]:
    """The articles that tell it: the most central in one language, and the latest there."""
    count = Counter(groups.language[at] for at in story)
    language = max(count, key=lambda each: (each == reader, count[each], overall[each], -each))
    own = [at for at in story if groups.language[at] == language]
    own = [at for at in own if groups.original[at] == at] or own[:1]
    latest = sorted(own, key=lambda at: -inputs.times[at])[:_LATEST_TELLERS]
    chosen = list(dict.fromkeys((*latest, *own)))[:_TELLERS]
    sizes = accumulate(len(inputs.articles[at].text) for at in chosen)
    chosen = chosen[: sum(size <= MAX_TEXT_CHARS for size in sizes)]
    return [at for at in own if at in chosen]


def _in_order(tellers: list[int], inputs: Inputs, sources: list[Source]) -> list[Article]:
    return [
        inputs.articles[at]._replace(lang=sources[at].lang)
        for at in sorted(tellers, key=lambda at: (inputs.times[at], at))
    ]


def _story(story: list[int], tellers: list[int], told: Told, sources: list[Source]) -> Story:
    lang = sources[tellers[0]].lang
    titled = (at for at in (*tellers, *story) if sources[at].title and sources[at].lang == lang)
    first = next(titled, tellers[0])
    articles = [sources[first], *(sources[at] for at in story if at != first)]
    return Story(
        title=sources[first].title or _opening(told) or sources[first].id,
        articles=articles,
        languages=dict(Counter(each.lang or "" for each in articles).most_common()),
        lang=lang,
        **told._asdict(),
    )


def _opening(told: Told) -> str:
    """Stands in for a headline."""
    words = told.sentences[0].text.split() if told.sentences else []
    opening = " ".join(words[:_HEADLINE_WORDS])[:_HEADLINE_CHARS]
    return opening if opening == " ".join(words) else opening.rstrip(",;:،") + "…"


def _textless_notes(textless: list[Source]) -> list[str]:
    causes: dict[str, list[str]] = {}
    for each in textless:
        causes.setdefault(each.error or "", []).append(each.id)
    notes = [listed(causes.pop(NO_TEXT), "no text")] if NO_TEXT in causes else []
    unusable = [key for ids in causes.values() for key in ids]
    if unusable:
        first = f"For {unusable[0]}: " if len(causes) > 1 else ""
        notes.append(f"{listed(unusable, 'text that cannot be used')} {first}{next(iter(causes))}")
    return notes


def _reader_note(stories: list[Story], reader: int | None) -> list[str]:
    if reader is None:
        return []
    own = languages()[reader]
    others = sum(story.lang != own.code for story in stories)
    subject = "1 story has" if others == 1 else f"{others:,} stories have"
    note = f"{subject} no article in {own.name}, and so a summary in another language."
    return [note] if others else []
