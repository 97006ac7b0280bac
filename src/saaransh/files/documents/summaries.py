"""Summaries, sentences and outlines of documents, in which each sentence knows its place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from saaransh import api
from saaransh.files.documents.document import Document
from saaransh.options import Options, check
from saaransh.results import Outline, Sentence, Summary
lazy from saaransh.files.documents.typed_headings import with_headings
lazy from saaransh.pipeline.outline import make_outline


def summarize_read(
    documents: Sequence[Document], *, title: str | None = None, **options: Unpack[Options]
) -> Summary:
    """One summary of them all. With no `title`, their own are used."""
    if title is None:
        title = " ".join(dict.fromkeys(each.title for each in documents if each.title))
    if len(documents) == 1:
        summary = api.summarize(documents[0].text, title=title, **options)
    else:
        texts = {each.name: each.text for each in documents}
        summary = api.summarize_documents(texts, title=title, **options)
    summary._place = partial(_placed_by_headings, documents)  # only if sentences are asked for
    return summary


def split_document(document: Document, lang: str | None = None) -> tuple[str, Sequence[Sentence]]:
    """Its language and its sentences."""
    lang, sentences = api.split_text(document.text, lang=lang)
    return lang, _placed_by_headings([document], sentences)


def outline(document: Document, *, title: str | None = None, **options: Unpack[Options]) -> Outline:
    """A summary of each section. A length that is given is for all of them together."""
    document = with_headings(document)
    title = document.title if title is None else title
    found = make_outline(document.text, document.headings, title, check(options))
    sections = [
        each._replace(sentences=_placed(each.sentences, [document])) for each in found.sections
    ]
    return replace(found, sections=sections)


def _placed_by_headings(
    documents: Sequence[Document], sentences: Sequence[Sentence]
) -> Sequence[Sentence]:
    return _placed(sentences, [with_headings(each) for each in documents])


def _placed(sentences: Sequence[Sentence], documents: Sequence[Document]) -> tuple[Sentence, ...]:
    if not any(each.headings or each.pages or each.times for each in documents):
        return tuple(sentences)
    named = {None: documents[0]} | {each.name: each for each in documents}
    return tuple(s._replace(**named[s.source].place(s.start)._asdict()) for s in sentences)
