"""Tells a word broken at a line's end (resto-ration) from a compound (two-year)."""

from itertools import pairwise
from string import punctuation

_HYPHENS = "-\N{HYPHEN}\N{SOFT HYPHEN}"
_MARKS = punctuation + _HYPHENS + "।۔“”‘’"


class Hyphens:
    """Judges by how the rest of the document spells the word."""

    def __init__(self, lines: list[str]) -> None:
        self._words = set[str]()
        for before, line in pairwise(["", *lines]):
            whole = line.split()[_is_broken(before) : -1 if _is_broken(line) else None]
            self._words.update(map(_bare, whole))
        self._breaks_words = any(
            "".join(_halves(line, after)) in self._words
            for line, after in pairwise(lines)
            if _is_broken(line)
        )

    def line_end(self, line: str, after: str) -> str:
        """The line, ready to have the next one added."""
        if not _is_broken(line):
            return line + " "
        return (
            line
            if line[-1] == "-" and self._is_compound(*_halves(line, after), after)
            else line[:-1]
        )

    def _is_compound(self, head: str, tail: str, after: str) -> bool:
        if head + tail in self._words:
            return False
        if f"{head}-{tail}" in self._words or not (head.isalpha() and after[0].islower()):
            return True
        known = sum(len(half) > 2 and half in self._words for half in (head, tail))
        return known > self._breaks_words


def _is_broken(line: str) -> bool:
    return len(line) > 1 and line[-1] in _HYPHENS and line[-2] not in " -"


def _halves(line: str, after: str) -> tuple[str, str]:
    return _bare(line.split()[-1]), _bare(after.split()[0])


def _bare(word: str) -> str:
    return word.strip(_MARKS).lower()
