"""A digest as Markdown."""

from collections.abc import Iterable, Iterator

from saaransh.files.digest import wording
from saaransh.files.markdown_text import inert
from saaransh.pipeline.digest.results import Digest, Source, Story


def as_markdown(digest: Digest, title: str) -> str:
    blocks = [f"# {inert(title)}", _line(wording.overview(digest))]
    for number, story in enumerate(wording.told_stories(digest), 1):
        blocks += _story(number, story)
    if textless := wording.textless(digest):
        blocks += f"## {wording.TEXTLESS}", _list(map(_source, textless))
    if digest.notes:
        blocks += "## Notes", _list(map(inert, digest.notes))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _story(number: int, story: Story) -> Iterator[str]:
    yield f"## {number}\\. {inert(story.title)}"
    yield _line(wording.facts(story))
    yield _list(
        f"{inert(text)} ({_link(wording.source_name(source), source)})"
        for text, source in wording.cited(story)
    )
    yield inert(wording.remark(story))
    if story.keywords:
        yield f"Keywords: {_line(story.keywords)}"
    if len(story.articles) > 1:
        yield "Sources:"
        yield _list(map(_source, story.articles))


def _source(source: Source) -> str:
    facts = _line(wording.source_facts(source))
    if source.title or source.url:
        return f"{_link(source.title or wording.source_name(source), source)} ({facts})"
    return facts


def _link(text: str, source: Source) -> str:
    if source.url is None:
        return inert(text)
    return f"[{inert(text)}](<{source.url.replace('&', '&amp;')}>)"


def _line(parts: Iterable[str]) -> str:
    return " · ".join(map(inert, parts))


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
