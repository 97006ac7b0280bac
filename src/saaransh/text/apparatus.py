"""Headings under which a document says nothing of its own: references, exercises and the like."""

import re
from functools import cache

from saaransh.text.languages import languages
from saaransh.text.words.characters import normal_form

_PARTS = re.compile(r"[:,&/–—]| - | and | और | एवं | आणि ")
_WORD = re.compile(r"[^\s\d.,:;!?()\[\]*#=_'’।۔-]+")
_NUMERAL = re.compile(r"[ivx]+|.")  # Roman, or a letter


def names_apparatus(heading: str) -> bool:
    """As "7. References" and "Activity 2: Make a filter" do, and "References to God" does not."""
    label, *others = [_words(part) for part in _PARTS.split(heading.lower())]
    listed = _listed("apparatus")
    return label in listed and (":" in heading or all(part in listed for part in others if part))


def names_attachment(heading: str) -> bool:
    """What stands under such a heading may be a mere list, or may be prose."""
    words = _words(heading)
    return any(name in (words[: len(name)], words[-1:]) for name in _listed("attachments"))


def _words(phrase: str) -> tuple[str, ...]:
    normal = "".join(map(normal_form, phrase.replace("\u200c", "").replace("\u200d", "")))
    return tuple(word for word in _WORD.findall(normal) if not _NUMERAL.fullmatch(word))


@cache
def _listed(key: str) -> set[tuple[str, ...]]:
    lists = (language._asdict()[key] for language in languages())
    return {_words(phrase) for each in lists for phrase in each.split(",")} - {()}
