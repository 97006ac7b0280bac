"""What a worker does with documents, sent as files or as the JSON that reading a file gave."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from saaransh.errors import InputError
from saaransh.files.documents import Document, Heading, parse_document
from saaransh.files.documents.summaries import outline, summarize_read
from saaransh.options import Options
from saaransh.pipeline.workers import Send, usable_cores
from saaransh.web.work import Upload, to_json

type Fields = Mapping[str, Any]


def read_file(file: Upload, lang: str | None, send: Send) -> bytes:
    document = _read(file, lang, send)
    extras = {
        "headings": [heading._asdict() for heading in document.headings],
        "pages": [{"start": start, "page": page} for start, page in document.pages],
        "times": [{"start": start, "time": time} for start, time in document.times],
        "notes": document.notes,
    }
    present = {name: items for name, items in extras.items() if items}
    return to_json({"text": document.text, "title": document.title} | present)


def summarize_files(
    files: Sequence[Upload], title: str | None, as_outline: bool, options: Options, send: Send
) -> bytes:
    documents = _named_apart([_read(file, options.get("lang"), send) for file in files])
    result = (
        outline(documents[0], title=title, **options)
        if as_outline
        else summarize_read(documents, title=title, **options)
    )
    notes = [note for each in documents for note in each.notes]
    return to_json(result.to_dict() | ({"notes": notes} if notes else {}))


def summarize_given(given: Sequence[Fields], title: str | None, options: Options) -> bytes:
    documents = _named_apart([_document(each, number) for number, each in enumerate(given, 1)])
    return to_json(summarize_read(documents, title=title, **options).to_dict())


def outline_given(given: Fields, options: Options) -> bytes:
    return to_json(outline(_document(given, 1), **options).to_dict())


def _read(file: Upload, lang: str | None, send: Send) -> Document:
    def tell(done: int, total: int) -> None:
        send(to_json({"name": file.name, "done": done, "total": total}))

    return parse_document(*file, lang=lang, jobs=usable_cores(), progress=tell)


def _document(fields: Fields, number: int) -> Document:
    document = Document(
        fields["text"],
        fields["title"],
        fields["name"] or str(number),
        tuple(Heading(each["start"], each["text"], each["level"]) for each in fields["headings"]),
        tuple((each["start"], each["page"]) for each in fields["pages"]),
        tuple((each["start"], each["time"]) for each in fields["times"]),
    )
    offsets = {
        "headings": [at for each in document.headings for at in (each.start, each.end)],
        "pages": [start for start, _ in document.pages],
        "times": [start for start, _ in document.times],
    }
    for name, own in offsets.items():
        if any(a > b for a, b in pairwise([0, *own, len(document.text)])):
            raise InputError(
                f"The {name} of document {document.name!r} are out of order, or outside its text. "
                "Send them as /api/read-file gave them, or leave them out."
            )
    return document


def _named_apart(documents: Sequence[Document]) -> list[Document]:
    """Files from two folders may share a name: the second becomes `a.txt (2)`."""
    named: dict[str, Document] = {}
    seen = Counter[str]()
    for document in documents:
        name = document.name
        while name in named:
            seen[document.name] += 1
            name = f"{document.name} ({seen[document.name] + 1})"
        named[name] = document._replace(name=name)
    return list(named.values())
