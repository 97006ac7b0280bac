"""Walks a Word file's body, and gives what Word shows there with all changes accepted."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from saaransh.files.documents.document import Piece
from saaransh.files.documents.docx.package import M, Package, R, W
from saaransh.files.documents.docx.signs import as_shown, equation, symbol
from saaransh.files.documents.docx.styles import Look, Styles
from saaransh.files.documents.superscripts import raised
from saaransh.limits import MAX_TEXT_CHARS
lazy from saaransh.files.documents.docx.chunks import chunk_pieces

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# A text box is stored twice, once as a fallback.
_UNSEEN = {f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}rPr", f"{W}rt", _FALLBACK}
_GONE_IF = {f"{W}sdt": f"{W}sdtPr/{W}showingPlcHdr", f"{W}tr": f"{W}trPr/{W}del"}
_SIGNS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_NOTES = (f"{W}footnoteReference", f"{W}endnoteReference")
# Word's own words in an empty field, which other programs save without the mark of a placeholder.
_PROMPT = re.compile(r"Click (?:or tap )?(?:here )?to enter (?:text|a date)\.|Choose an item\.")
_INDIC = re.compile("[\u0900-\u0d7f]")
_BLOCK_DEPTH = 2  # within the document and its body
_A4_AREA = 7_560_000 * 10_692_000  # in Word's units


class Picture(NamedTuple):
    package: Package
    path: str
    share: float  # of an A4 page; 0 if unknown


class Body:
    """`blocks` in order, the opening `title`, and the characters in each of the `fonts`."""

    def __init__(self, package: Package) -> None:
        self.blocks: list[Piece | Picture] = []
        self.title: str | None = None
        self.fonts = Counter[str]()
        self._package, self._notes = package, Counter[str]()
        sheet = package.links.get("styles")
        self._styles = Styles(ElementTree.fromstring(package.xml(sheet) if sheet else b"<none/>"))
        self._runs: list[tuple[str, Look]] = []  # of the paragraph so far
        self._floating: list[Element] = []  # its pictures and text boxes, which follow it
        for block in _blocks(package.xml(package.main)):
            self._walk(block, Look())
        self._end_paragraph(Look())

    def _walk(self, element: Element, look: Look) -> None:
        tag = element.tag
        if tag in _UNSEEN or (tag in _GONE_IF and _is_on(element.find(_GONE_IF[tag]))):
            return
        if tag == f"{W}r":
            self._add_run(element, self._styles.of_run(element, look))
        elif tag == f"{W}p":
            self._add_paragraph(element)
        elif tag in (f"{M}oMath", f"{M}oMathPara"):
            self._runs.append(("" if look.hidden else equation(element), Look()))
        elif tag == f"{W}altChunk":
            self._add_chunk(self._package.links[element.get(f"{R}id", "")])
        else:
            for child in element:
                self._walk(child, look)

    def _add_paragraph(self, paragraph: Element) -> None:
        if not len(paragraph) and not self._runs:
            return
        look = self._styles.of_paragraph(paragraph)
        if look.style.startswith("toc "):
            return
        for child in paragraph:
            self._walk(child, look)
        mark = paragraph.iterfind(f"{W}pPr/{W}rPr/*")
        if not any(change.tag in (f"{W}del", f"{W}moveFrom") for change in mark):
            self._end_paragraph(look)

    def _add_run(self, run: Element, look: Look) -> None:
        for part in () if look.hidden else run:
            if part.tag == f"{W}t":
                if part.text and not _PROMPT.fullmatch(part.text):
                    self._runs.append((as_shown(part.text, look.font), look))
            elif part.tag in _SIGNS:
                self._runs.append((_SIGNS[part.tag], Look()))
            elif part.tag == f"{W}sym":
                self._runs.append((symbol(part), Look()))
            elif part.tag in _NOTES and f"{W}customMarkFollows" not in part.attrib:
                self._notes[part.tag] += 1
                self._runs.append((str(self._notes[part.tag]), Look(raised=True)))
            elif part.tag == f"{W}ruby":
                self._walk(part, look)
            elif part.tag not in _UNSEEN and len(part):
                self._floating.append(part)

    def _end_paragraph(self, look: Look) -> None:
        runs, floating, self._runs, self._floating = self._runs, self._floating, [], []
        text = ""
        for is_raised, group in groupby(runs, lambda run: run[1].raised):
            words = "".join(piece for piece, _ in group)
            text += raised(words) if is_raised else words
        for piece, own in runs:
            # Text that was converted to Unicode often keeps its old font's name.
            self.fonts["" if _INDIC.search(piece) else own.font] += len(piece.strip())
        if text := text.strip():
            self._package.spend("characters", len(text), MAX_TEXT_CHARS)
            is_first = not any(isinstance(block, Piece) for block in self.blocks)
            if is_first and look.style in ("title", "heading 1"):
                self.title = text
            self.blocks.append(Piece(text, look.level))
        for drawing in floating:
            self._add_picture(drawing)
            self._walk(drawing, Look())

    def _add_picture(self, drawing: Element) -> None:
        size = drawing.find(".//{*}extent")
        area = 0 if size is None else int(size.get("cx", 0)) * int(size.get("cy", 0))
        for picture in drawing.findall(".//{*}blip") or drawing.findall(".//{*}imagedata"):
            key = picture.get(f"{R}embed") or picture.get(f"{R}id", "")
            if path := self._package.links.get(key):
                self.blocks.append(Picture(self._package, path, area / _A4_AREA))

    def _add_chunk(self, path: str) -> None:
        """A whole file inside this one, as programs that write reports leave it."""
        package = self._package
        if package.is_archive(path):
            inner = Body(Package(package.picture(path), package.name, package.spent))
            self.blocks += inner.blocks
            self.fonts += inner.fonts
        else:
            self.blocks += chunk_pieces(package.markup(path), path, package.name)


def _is_on(flag: Element | None) -> bool:
    return flag is not None and flag.get(f"{W}val") not in ("0", "false", "off")


def _blocks(xml: bytes) -> Iterator[Element]:
    """The body's paragraphs and tables, each forgotten once it is read."""
    open_elements: list[Element] = []
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ("start", "end")):
        if event == "start":
            open_elements.append(element)
            continue
        open_elements.pop()
        if len(open_elements) == _BLOCK_DEPTH:
            yield element
            open_elements[-1].clear()
    if element.tag != f"{W}document":
        raise ValueError("another kind of Office file")
