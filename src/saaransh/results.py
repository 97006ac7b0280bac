"""What the library returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from saaransh.arrays import Array

SENTENCE_ROW = np.dtype(
    [("start", "i4"), ("end", "i4"), ("score", "f8"), ("selected", "?"), ("document", "i4")]
)


class Sentence(NamedTuple):
    """`text == source[start:end]`, in code points of the text as given."""

    index: int  # type: ignore[assignment]  # the field hides tuple.index
    start: int
    end: int
    text: str
    score: float
    selected: bool
    source: str | None = None  # the name of its document, where there are several
    # Where it starts, in a document that has them.
    page: int | None = None
    section: str | None = None
    time: float | None = None  # seconds

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value is not None}


@dataclass(eq=False, slots=True)
class Summary:
    """The chosen sentences in reading order, with runs of whitespace collapsed."""

    text: str
    lang: str
    method: str
    truncated: bool
    query_matched: bool | None  # None without a query
    error: str | None  # why it is empty
    _documents: Sequence[str] = field(repr=False)
    _rows: Array = field(repr=False)
    _names: Sequence[str] | None = field(default=None, repr=False)
    _place: Callable[[Sequence[Sentence]], Sequence[Sentence]] = field(default=tuple, repr=False)
    _sentences: Sequence[Sentence] | None = field(default=None, repr=False)

    @property
    def sentences(self) -> Sequence[Sentence]:
        """Every sentence of the input."""
        if self._sentences is None:
            self._sentences = self._place(make_sentences(self._documents, self._rows, self._names))
        return self._sentences

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The start and end of each chosen sentence."""
        return [(start, end) for start, end, _, selected, _ in self._rows.tolist() if selected]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command line and the server."""
        names = ("text", "lang", "method", "truncated", "query_matched", "error")
        fields = {name: value for name in names if (value := getattr(self, name)) is not None}
        return fields | {"sentences": [sentence.to_dict() for sentence in self.sentences]}

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summary) and self.to_dict() == other.to_dict()


class Section(NamedTuple):
    """One heading of an outline. With no heading it is the opening, or a part that we made."""

    heading: str | None
    level: int  # from 1
    summary: str
    truncated: bool
    sentences: Sequence[Sentence]  # only the chosen
    keywords: list[str]  # only of a part that we made

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"sentences": [each.to_dict() for each in self.sentences]}


@dataclass(frozen=True)
class Outline:
    title: str | None
    lang: str
    method: str
    query_matched: bool | None  # None without a query
    left_out: int  # sections of substance that the length had no room for
    sections: Sequence[Section]

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value is not None}
        text = " ".join(section.summary for section in self.sections if section.summary)
        return fields | {"text": text, "sections": [each.to_dict() for each in self.sections]}


def make_sentences(
    documents: Sequence[str], rows: Array, names: Sequence[str] | None = None
) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(
            index,
            start,
            end,
            documents[at][start:end],
            score,
            selected,
            names[at] if names else None,
        )
        for index, (start, end, score, selected, at) in enumerate(rows.tolist())
    )
