"""In right-to-left text a bracket is drawn mirrored, and programs differ in which they record."""

import re

from saaransh.files.documents.layout.page import URDU

_OPENS = re.compile(r"(?<!\S)[)\]}](?=[\w\"'“‘])")
_CLOSES = re.compile(r"(?<=[^\s(\[{])[(\[{](?![\w\"'“‘(\[{])")
_MIRRORED = dict(zip("()[]{}", ")(][}{", strict=True))


def with_brackets_paired(line: str) -> str:
    """A bracket faces the word that it touches."""
    if URDU.search(line):
        for backwards in (_OPENS, _CLOSES):
            line = backwards.sub(lambda bracket: _MIRRORED[bracket[0]], line)
    return line
