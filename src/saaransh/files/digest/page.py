"""A digest as one web page that loads nothing and runs no script."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from saaransh.files.digest import wording
from saaransh.pipeline.digest.results import Digest, Source, Story

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_CONTENTS, _OPEN_SOURCES = 10, 4


def as_page(digest: Digest, title: str) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    stories = wording.told_stories(digest)
    body = "\n".join(_story(number, story) for number, story in enumerate(stories, 1))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="referrer" content="no-referrer">
<title>{escape(title)}</title>
<style>{style}</style>
<header>
<h1 dir="auto">{escape(title)}</h1>
{_facts(wording.overview(digest))}
{_contents(stories)}
</header>
<main>
{body}
</main>
<footer>
{_section(wording.TEXTLESS, map(_source, wording.textless(digest)))}
{_section("Notes", (f"<li>{escape(note)}</li>" for note in digest.notes))}
<p class="facts">Sentences are quoted from the articles. Stories are grouped by a program, which can err.</p>
</footer>
</html>
"""  # noqa: E501


def _contents(stories: Sequence[Story]) -> str:
    """The largest stories, where the page is too long to take in."""
    large = [story for story in stories[:_CONTENTS] if len(story.articles) > 1]
    if len(stories) <= _CONTENTS or len(large) < 2:
        return ""
    items = "".join(
        f'<li><a href="#story-{number}" {_speech(story.lang)}>{escape(story.title)}</a>'
        f"<span>{len(story.articles):,}</span></li>"
        for number, story in enumerate(large, 1)
    )
    return f'<nav aria-labelledby="top"><h2 id="top">Most reported</h2><ol>{items}</ol></nav>'


def _story(number: int, story: Story) -> str:
    speech = _speech(story.lang)
    sentences = "".join(
        f"<li>{escape(text)} <cite>{_link(wording.source_name(source), source)}</cite></li>"
        for text, source in wording.cited(story)
    )
    keywords = "".join(f"<li>{escape(each)}</li>" for each in story.keywords)
    parts = (
        f"<h2 {speech}>{escape(story.title)}</h2>",
        _facts(wording.facts(story)),
        sentences and f'<ul class="summary" {speech}>{sentences}</ul>',
        (remark := wording.remark(story)) and _facts([remark]),
        keywords and f'<ul class="keywords" aria-label="Keywords" {speech}>{keywords}</ul>',
        _sources(story.articles) if len(story.articles) > 1 else "",
    )
    return f'<article id="story-{number}">{"\n".join(filter(None, parts))}</article>'


def _sources(sources: Sequence[Source]) -> str:
    items = list(map(_source, sources))
    shown = len(items) if len(items) == _OPEN_SOURCES + 1 else _OPEN_SOURCES
    first, rest = "".join(items[:shown]), "".join(items[shown:])
    more = f"<summary>{len(items) - shown:,} more</summary><ul>{rest}</ul>"
    return f'<div class="sources"><ul>{first}</ul>{rest and f"<details>{more}</details>"}</div>'


def _source(source: Source) -> str:
    name = source.title or (wording.source_name(source) if source.url else "")
    title = f"<span {_speech(source.lang)}>{_link(name, source)}</span>" if name else ""
    return f"<li>{title}{_facts(wording.source_facts(source))}</li>"


def _section(heading: str, items: Iterable[str]) -> str:
    listed = "".join(items)
    return listed and f'<section class="sources"><h2>{heading}</h2><ul>{listed}</ul></section>'


def _link(text: str, source: Source) -> str:
    if source.url is None:
        return f"<bdi>{escape(text)}</bdi>"
    return f'<a href="{escape(source.url)}" rel="noreferrer nofollow" dir="auto">{escape(text)}</a>'


def _facts(parts: Iterable[str]) -> str:
    return f'<p class="facts">{" · ".join(f"<bdi>{escape(part)}</bdi>" for part in parts)}</p>'


def _speech(lang: str | None) -> str:
    """An Urdu line may well open on a Latin word, so its direction is not left to be guessed."""
    return f'lang="{escape(lang or "und")}" dir="{"rtl" if lang == "ur" else "auto"}"'
