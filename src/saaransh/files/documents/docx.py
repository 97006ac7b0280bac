"""Word files: the body's paragraphs, without headers, footers, notes or deleted text."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from saaransh.errors import InputError, SaaranshError, require
from saaransh.files.documents.document import Document, Piece, from_paragraphs
from saaransh.files.documents.legacy_fonts import check_fonts
from saaransh.limits import MAX_UNPACKED_DOCUMENT_BYTES, check_unpacked

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_INDIC = re.compile("[\u0900-\u0d7f]")
_UNSEEN = {f"{_W}del", f"{_W}moveFrom", f"{_W}pPr", _FALLBACK}


def read_docx(data: bytes, name: str) -> Document:
    file = _open(data, name)
    styles = _styles(file)
    paragraphs: list[Piece] = []
    title, fonts = None, Counter[str]()
    for paragraph in _paragraphs(file.element.body):
        style, style_font = styles.get(paragraph.style, ("", ""))
        if style.startswith("toc "):
            continue
        runs = [(_text(run), _font(run) or style_font) for run in _runs(paragraph)]
        for piece, font in runs:
            # Text that was converted to Unicode often keeps its old font's name.
            fonts["" if _INDIC.search(piece) else font] += len(piece.strip())
        if text := "".join(piece for piece, _ in runs).strip():
            if not paragraphs and style in ("title", "heading 1"):
                title = text
            heading = re.fullmatch(r"heading (\d)", style)
            paragraphs.append(Piece(text, int(heading[1]) if heading else 0))
    document = from_paragraphs(paragraphs, title, name)
    check_fonts(document, fonts)
    return document


def _styles(file: Any) -> dict[str | None, tuple[str, str]]:
    """Each style's name and font, by its id. A paragraph with no style has the id None."""
    styles = {}
    for style in file.styles.element.iter(f"{_W}style"):
        styles[style.styleId] = (style.name_val or "").lower(), _font(style)
        if style.default and style.get(f"{_W}type") == "paragraph":
            styles[None] = styles[style.styleId]
    return styles


def _text(run: Any) -> str:
    return "".join(
        part.text or "" if part.tag == f"{_W}t" else _SIGNS.get(part.tag, "") for part in run
    )


def _open(data: bytes, name: str) -> Any:
    docx = require("docx", "documents")
    try:
        archive, way_out = zipfile.ZipFile(io.BytesIO(data)), "Split it, or save it as plain text."
        check_unpacked(archive, MAX_UNPACKED_DOCUMENT_BYTES, name, way_out)
        return docx.Document(io.BytesIO(data))
    except SaaranshError:
        raise
    except Exception as error:  # from zipfile, zlib, lxml or python-docx, with no common type
        raise InputError(
            f"{name} is damaged, locked or not a DOCX file. "
            "Open it in Word and save it as .docx, with no password."
        ) from error


def _paragraphs(body: Any) -> Iterator[Any]:
    """Those of tables and text boxes too. A text box is stored twice, once as a fallback."""
    return (p for p in body.iter(f"{_W}p") if next(p.iterancestors(*_UNSEEN), None) is None)


def _runs(element: Any) -> Iterator[Any]:
    """python-docx's own list leaves out tracked insertions and content controls."""
    for child in element:
        if child.tag != f"{_W}r":
            yield from () if child.tag in _UNSEEN else _runs(child)
        elif child.rPr is None or not (child.rPr.vanish is not None and child.rPr.vanish.val):
            yield child


def _font(element: Any) -> str:
    fonts = element.find(f"{_W}rPr/{_W}rFonts")
    return "" if fonts is None else str(fonts.get(f"{_W}ascii", ""))
