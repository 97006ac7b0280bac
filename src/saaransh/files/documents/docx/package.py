"""The parts of a Word file: a zip archive of XML and pictures that name one another."""

import io
import posixpath
import zipfile
from collections import Counter
from urllib.parse import unquote
from xml.etree import ElementTree

from saaransh.errors import TooLargeError
from saaransh.limits import (
    MAX_DOCX_TAGS,
    MAX_DOCX_TEXT_BYTES,
    MAX_UNPACKED_DOCUMENT_BYTES,
    check_unpacked,
)

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# Strict OOXML has the same tags under other names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": M[1:-1].encode(),
    b'http://purl.oclc.org/ooxml/officeDocument/relationships"': R[1:-1].encode() + b'"',
}
_WAY_OUT = "Split it in parts."


class Package:
    """`spent` counts against the limits, together with the files that this one is inside."""

    def __init__(self, data: bytes, name: str, spent: Counter[str]) -> None:
        self.name, self.spent = name, spent
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}
        spent["unpacked"] += sum(part.file_size for part in self._parts.values())
        check_unpacked(spent["unpacked"], MAX_UNPACKED_DOCUMENT_BYTES, name, _WAY_OUT)
        self.main = self._links("").get("officeDocument", "word/document.xml")
        self.links = self._links(self.main)

    def picture(self, path: str) -> bytes:
        return self._archive.read(self._parts[path])

    def markup(self, path: str) -> bytes:
        """Measured before it is parsed, which takes far more time and memory."""
        self.spent["bytes"] += self._parts[path].file_size
        check_unpacked(
            self.spent["bytes"], MAX_DOCX_TEXT_BYTES, f"The text of {self.name}", _WAY_OUT
        )
        data = self._archive.read(self._parts[path])
        self.spend("tags", data.count(b"<"), MAX_DOCX_TAGS)
        return data

    def spend(self, unit: str, count: int, limit: int) -> None:
        self.spent[unit] += count
        if self.spent[unit] > limit:
            raise TooLargeError(
                f"{self.name} has more than {limit:,} {unit}, the limit. {_WAY_OUT}"
            )

    def is_archive(self, path: str) -> bool:
        with self._archive.open(self._parts[path]) as part:
            return part.read(4) == b"PK\x03\x04"

    def xml(self, path: str) -> bytes:
        data = self.markup(path)
        if b"<!ENTITY" in data:
            raise ValueError("entities, which Word refuses too, would unpack past the limits")
        for strict, usual in _STRICT.items():
            data = data.replace(strict, usual)
        return data

    def _links(self, path: str) -> dict[str, str]:
        """The parts that one names, by id and by kind, but for those that are not there."""
        folder, file = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        links = {}
        for link in ElementTree.fromstring(self.xml(listing)) if listing in self._parts else ():
            target = posixpath.join("/", folder, unquote(link.get("Target", "")))
            if (target := posixpath.normpath(target).lstrip("/").lower()) in self._parts:
                links[link.get("Id", "")] = links[link.get("Type", "").rpartition("/")[2]] = target
        return links
