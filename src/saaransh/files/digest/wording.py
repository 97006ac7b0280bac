"""What the page and the Markdown both say."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from urllib.parse import urlsplit

from saaransh.pipeline.digest.results import Digest, Source, Story
from saaransh.text.languages import UNKNOWN, language_number, languages

TEXTLESS = "Articles with no usable text"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def told_stories(digest: Digest) -> list[Story]:
    return [story for story in digest.stories if not story.articles[0].error]


def textless(digest: Digest) -> list[Source]:
    return [each for each in digest.articles if each.error]


def overview(digest: Digest) -> list[str]:
    """Accounts for every article."""
    articles, stories = digest.articles, told_stories(digest)
    shown = sum(len(story.articles) for story in stories)
    opening = f"{counted(len(stories), 'story', 'stories')} from {counted(shown, 'article')}"
    spoken = Counter(each.lang for story in stories for each in story.articles if each.lang)
    parts = [_days(articles), opening, _languages(dict(spoken.most_common()))]
    if smaller := sum(not each.error for each in digest.left_out):
        parts.append(f"{counted(smaller, 'more article')} in stories that are not shown")
    if unusable := len(textless(digest)):
        parts.append(f"{counted(unusable, 'article')} with no usable text")
    return list(filter(None, parts))


def facts(story: Story) -> list[str]:
    count = counted(len(story.articles), "article")
    if copies := sum(each.copy_of is not None for each in story.articles):
        count += f" ({counted(copies, 'copy', 'copies')})"
    return list(filter(None, (count, _languages(story.languages), _days(story.articles))))


def cited(story: Story) -> Iterator[tuple[str, Source]]:
    """Each sentence of the summary, with its article."""
    source = {each.id: each for each in story.articles}
    for sentence in story.sentences:
        is_cut = story.truncated and len(story.sentences) == 1
        yield " ".join(sentence.text.split()) + "…" * is_cut, source[sentence.source or ""]


def remark(story: Story) -> str:
    return story.error or ("No match for the query." if story.query_matched is False else "")


def source_name(source: Source) -> str:
    """The site that a link leads to, or else the id."""
    host = urlsplit(source.url).hostname if source.url else None
    return host.removeprefix("www.") if host else source.id


def source_facts(source: Source) -> list[str]:
    parts = (
        source_name(source) if source.url else "",
        f"id {source.id}" if source.url else source.id,
        _language_name(source.lang) if source.lang else "",
        _moment(source.date) if source.date else "",
        f"copy of {source.copy_of}" if source.copy_of is not None else "",
        source.error or "",
    )
    return list(filter(None, parts))


def _languages(count: Mapping[str, int]) -> str:
    if len(count) == 1:
        return _language_name(*count)
    return ", ".join(f"{_language_name(code)} {number:,}" for code, number in count.items())


def _language_name(code: str) -> str:
    return "Other" if code == UNKNOWN else languages()[language_number(code)].name


def _days(sources: Iterable[Source]) -> str:
    days = sorted({each.date[:10] for each in sources if each.date})
    return " to ".join(map(_moment, dict.fromkeys(days[:1] + days[-1:])))


def _moment(date: str) -> str:
    moment = datetime.fromisoformat(date)
    clock = f", {moment:%H:%M} {moment.tzname() or ''}".rstrip() if "T" in date else ""
    return f"{moment.day} {moment:%b %Y}{clock.replace('UTC+05:30', 'IST')}"
