"""Web pages and plain text inside a Word file. Word shows all of a page, not just its article."""

import email
import email.policy
import re
from html.parser import HTMLParser

from saaransh.errors import InputError
from saaransh.files.documents.document import Piece
from saaransh.files.documents.source import Source
from saaransh.files.documents.superscripts import raised

_BLOCK = re.compile("p|div|li|d[td]|t[dh]|blockquote|pre|caption|section|h([1-6])")
_UNSEEN = ("script", "style", "title", "xml", "del")


def chunk_pieces(data: bytes, path: str, name: str) -> list[Piece]:
    if data.startswith(b"{\\rtf"):
        raise InputError(f"{name} holds text as RTF. Open it in Word and save it again as .docx.")
    charset = None
    if path.endswith((".mht", ".mhtml")):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(["html"])
        if page and isinstance(payload := page.get_payload(decode=True), bytes):
            data, charset = payload, page.get_content_charset()
    text = Source(data, name, charset=charset).markup()
    if path.endswith(".txt"):
        return list(map(Piece, text.splitlines()))
    parser = _Page()
    parser.feed(text)
    parser.close()
    return [Piece("".join(parts), level) for parts, level in parser.blocks]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[tuple[list[str], int]] = [([], 0)]
        self._within = set[str]()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._within.add(tag)
        if block := _BLOCK.fullmatch(tag):
            self.blocks.append(([], int(block[1] or 0)))
        elif tag == "br":
            self.blocks[-1][0].append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._within.discard(tag)
        if _BLOCK.fullmatch(tag):
            self.blocks.append(([], 0))

    def handle_data(self, data: str) -> None:
        if self._within.isdisjoint(_UNSEEN):
            text = re.sub(r"\s+", " ", data)
            self.blocks[-1][0].append(raised(text) if "sup" in self._within else text)
