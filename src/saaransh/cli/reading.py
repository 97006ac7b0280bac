"""Reads a command's document, and tells on standard error how its pages were read."""

import sys
from contextlib import ExitStack
from typing import NoReturn

import click
lazy from tqdm import tqdm

lazy from saaransh.files.documents import Document, read_document


def read_and_tell(source: str, encoding: str | None, lang: str | None) -> Document:
    with ExitStack() as stack:
        bars: list[tqdm[NoReturn]] = []

        def show(done: int, total: int) -> None:
            if not bars:
                bars.append(
                    stack.enter_context(tqdm(total=total, desc="OCR", unit="page", leave=False))
                )
            bars[0].update(done - bars[0].n)

        progress = show if sys.stderr.isatty() else None
        document = read_document(source, encoding, lang=lang, progress=progress)
    for note in document.notes:
        click.echo(note, err=True)
    return document
