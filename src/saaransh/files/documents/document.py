"""What every reader returns."""

from collections.abc import Iterable
from typing import NamedTuple


class Document(NamedTuple):
    """Plain text is kept as given. Other formats become paragraphs with blank lines between."""

    text: str
    title: str | None
    name: str


def from_paragraphs(paragraphs: Iterable[str], title: str | None, name: str) -> Document:
    """Unwrap each paragraph. A title that opens the text is taken out, or it would be chosen."""
    body = [line for paragraph in paragraphs if (line := _unwrapped(paragraph))]
    title = _unwrapped(title or "") or None
    if len(body) > 1 and body[0] == title:
        del body[0]
    return Document("\n\n".join(body), title, name)


def _unwrapped(paragraph: str) -> str:
    return " ".join(paragraph.replace("\N{SOFT HYPHEN}", "").split())
