"""What every reader returns."""

from collections.abc import Iterable
from typing import NamedTuple


class Document(NamedTuple):
    """Plain text is kept as given. Other formats become paragraphs with blank lines between."""

    text: str
    title: str | None
    name: str


def from_paragraphs(paragraphs: Iterable[str], title: str | None, name: str) -> Document:
    """Tidy the spaces. A line break stays, as its author typed it, for the splitter to judge.

    A title that opens the text is taken out, or it would be chosen.
    """
    tidy = ("\n".join(map(_one_line, paragraph.split("\n"))) for paragraph in paragraphs)
    body = [part.strip() for paragraph in tidy for part in paragraph.split("\n\n") if part.strip()]
    title = _one_line(title or "") or None
    if len(body) > 1 and _one_line(body[0]) == title:
        del body[0]
    return Document("\n\n".join(body), title, name)


def _one_line(text: str) -> str:
    return " ".join(text.replace("\N{SOFT HYPHEN}", "").split())
