"""Which column plays which role, and which row is the header."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from saaransh.errors import InputError

USUAL_NAMES = {
    "id": ("id",),
    "text": ("Article", "text"),
    "title": ("Heading", "Headline", "title"),
    "summary": ("Summary", "summaries"),
    "lang": ("lang",),
}
HEADER_SEARCH_ROWS = 50
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Roles:
    """The columns that a command reads."""

    needs: Sequence[str]
    wants: Sequence[str]
    named: Mapping[str, str]  # by role, where an option names the column

    def find_header(self, rows: Iterable[Sequence[str]]) -> int | None:
        """The first row that names a needed role and some other, or else a needed one alone.

        One name proves little: it may be a title, or a value under a header with other names.
        """
        alone, widest = None, 0
        for at, row in enumerate(rows):
            cells = [cell for cell in row if cell.strip()]
            roles = self.count(cells)
            if roles > 1 and (alone is None or 2 * roles >= len(cells)):
                return at
            if roles and alone is None and (len(cells) > widest or widest == 1):
                alone = at
            widest = max(widest, len(cells))
        return alone

    def count(self, row: Iterable[str]) -> int:
        """How many roles the row names; none, unless a needed one is among them."""
        names = set(map(plain_name, row))
        found = {role for role in USUAL_NAMES if names & self._spellings(role)}
        return len(found) if found.intersection(self.needs or found) else 0

    def locate(self, names: Sequence[str], table: str) -> dict[str, int]:
        """The position of each role that has a column."""
        positions = {}
        for role in dict.fromkeys((*self.needs, *self.wants)):
            found = self._matches(role, names)
            if len(found) > 1:
                raise InputError(
                    f"{table} has more than one {role} column: {_listed(names[n] for n in found)}. "
                    f"Choose one with --{role}-column, or rename the others."
                )
            if found:
                positions[role] = found[0]
        return positions

    def check_present(self, names: Sequence[str], table: str) -> None:
        for role in (*self.needs, *self.named):
            if not self._matches(role, names):
                sought = [self.named[role]] if role in self.named else USUAL_NAMES[role]
                raise InputError(
                    f"{table} has no column named {' or '.join(sought)}; it has {_listed(names)}. "
                    f"Name the right one with --{role}-column."
                )

    def _matches(self, role: str, names: Sequence[str]) -> list[int]:
        if exact := [at for at, name in enumerate(names) if name == self.named.get(role)]:
            return exact
        # A column that an option gives to one role does not also play its usual one.
        taken = () if role in self.named else map(plain_name, self.named.values())
        spellings = self._spellings(role).difference(taken)
        return [at for at, name in enumerate(names) if plain_name(name) in spellings]

    def _spellings(self, role: str) -> set[str]:
        return set(map(plain_name, [self.named[role]] if role in self.named else USUAL_NAMES[role]))


def plain_name(name: str) -> str:
    """A column's name without its case, spacing or quotes."""
    name = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()
    return re.sub(r"[\s\"\ufeff\u200b]+", "", name)


def _listed(names: Iterable[str]) -> str:
    shown = [repr(name[:30]) for name in names]
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "") or "none"
