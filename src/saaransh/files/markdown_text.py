"""Users' text inside Markdown."""

import re

# Marks anywhere, what opens a list or a rule, and what a viewer would turn into a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$@{}]|^[-+=]|(?<=\d)[.)](?!\S)|:(?=//)|(?i:(?<=www))\.")


def inert(text: str) -> str:
    """On one line, and shown as it was typed."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
