"""What every reader is given."""

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

lazy from charset_normalizer.utils import any_specified_encoding

from saaransh.files.decoding import decode

type Progress = Callable[[int, int], None]  # pages that OCR has read, and all that it must

# Servers and editors declare these by default, whatever a page is in.
_UNTELLING = ("utf-8", "utf-16", "ascii", "iso8859-1", "cp1252")
_META_CHARSET = rb"""(?i)<meta\s[^<>]{0,200}?charset\s*=\s*["']?([\w-]+)"""


class Source(NamedTuple):
    data: bytes
    name: str
    encoding: str | None = None  # as the user named it
    lang: str | None = None
    jobs: int | None = None
    progress: Progress | None = None
    charset: str | None = None  # as its server declared it

    def text(self, own_charset: str | None = None) -> str:
        """A declared charset is for what is not Unicode: a page keeps it when saved as UTF-8."""
        declared = _telling(self.charset) or _telling(own_charset)
        if declared and _is_unicode(self.data):
            declared = None
        return decode(self.data, self.name, self.encoding or declared)

    def markup(self) -> str:
        """A browser heeds a `<meta>` even after long scripts."""
        meta = re.search(_META_CHARSET, self.data)
        return self.text(meta[1].decode() if meta else any_specified_encoding(self.data))


def _telling(charset: str | None) -> str | None:
    try:
        "".encode(codec := codecs.lookup(charset or "").name)
    except LookupError, ValueError:
        return None
    return None if codec in _UNTELLING else codec


def _is_unicode(data: bytes) -> bool:
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return marked or data.decode(errors="ignore").encode() == data
