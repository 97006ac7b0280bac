"""Plain text is kept as it is, unless it opens as subtitles or a chat do."""

import re

from saaransh.files.documents.chats import read_chat
from saaransh.files.documents.document import Document
lazy from saaransh.files.documents.subtitles import read_subtitles

_SUBTITLES = r"\s*(?:WEBVTT\b|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+(?: *-->|,\d+:\d\d:\d\d\.))"


def read_plain(text: str, name: str) -> Document:
    if re.match(_SUBTITLES, text):
        return read_subtitles(text, name)
    return read_chat(text, name) or Document(text, None, name)
