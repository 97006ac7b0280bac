"""An outline, and the places of sentences, as text and as Markdown."""

from collections.abc import Iterator

lazy from saaransh.files.markdown_text import inert
lazy from saaransh.results import Outline, Section, Sentence


def as_text(outline: Outline) -> str:
    blocks = [outline.title] if outline.title else []
    for heading, section in _named(outline):
        indent = "  " * (section.level - 1)
        lines = [heading] if heading else []
        lines += (f"- {line}" for line in _lines(section))
        blocks.append("\n".join(indent + line for line in lines))
    return "\n\n".join(filter(None, blocks))


def as_markdown(outline: Outline) -> str:
    blocks = [f"# {inert(outline.title)}"] if outline.title else []
    for heading, section in _named(outline):
        if heading:
            blocks.append(f"{'#' * min(6, section.level + 1)} {inert(heading)}")
        blocks.append("\n".join(f"- {inert(line)}" for line in _lines(section)))
    return "\n\n".join(filter(None, blocks))


def place_of(sentence: Sentence) -> list[str]:
    """Its page and its time, where it has them."""
    place = [] if sentence.page is None else [f"page {sentence.page}"]
    if sentence.time is not None:
        minutes, seconds = divmod(int(sentence.time), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        place.append(f"{hours}:{seconds:02}")
    return place


def _named(outline: Outline) -> Iterator[tuple[str | None, Section]]:
    parts = 0
    for section in outline.sections:
        parts += bool(section.keywords)
        label = f"Part {parts}: {', '.join(section.keywords)}" if section.keywords else None
        yield section.heading or label, section


def _lines(section: Section) -> Iterator[str]:
    for sentence in section.sentences:
        words = f"{section.summary}…" if section.truncated else " ".join(sentence.text.split())
        yield f"{words} [{', '.join(place)}]" if (place := place_of(sentence)) else words
