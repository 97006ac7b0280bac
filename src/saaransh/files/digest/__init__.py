"""A digest as a web page, Markdown or JSON."""

import json
import os
from typing import Literal

from saaransh.errors import OptionError, OutputError
from saaransh.files.digest.markdown import as_markdown
from saaransh.files.digest.page import as_page
from saaransh.files.output import replacing
from saaransh.files.tables.cells import storable
from saaransh.files.tables.source import StrPath
from saaransh.pipeline.digest.results import Digest

Form = Literal["html", "markdown", "json"]
TITLE = "News digest"

_FORMS: dict[str, Form] = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
}


def render(digest: Digest, form: Form = "html", *, title: str = TITLE) -> str:
    """The page is one file that loads nothing and runs no script."""
    if form == "json":
        return storable(json.dumps(digest.to_dict(), ensure_ascii=False)) + "\n"
    if form not in ("html", "markdown"):
        raise OptionError(f"Unknown form {form!r}. Use html, markdown or json.")
    return storable((as_page if form == "html" else as_markdown)(digest, title))


def write_digest(digest: Digest, path: StrPath, *, title: str = TITLE) -> None:
    """In the form that the extension names. `-` is Markdown on standard output."""
    text = render(digest, form_of(path), title=title)
    with replacing(path) as stream:
        stream.write(text.encode())


def form_of(path: StrPath) -> Form:
    path = os.fspath(path)
    form = "markdown" if path == "-" else _FORMS.get(os.path.splitext(path)[1].lower())
    if form is None or os.path.isdir(path):
        raise OutputError(
            f"Cannot write a digest to {path}. Name a file that ends in .html, .md or .json."
        )
    return form
