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
# These stand in where a table has none of a role's usual names.
_OTHER_NAMES = {
    "id": "articleid storyid",
    "text": "articletext articlebody articlecontent storytext fulltext bodytext body content",
    "title": "articletitle articleheadline storytitle",
    "lang": "language languagecode langcode",
}
_OTHER_NAME_ROLE = {name: role for role, names in _OTHER_NAMES.items() for name in names.split()}
HEADER_SEARCH_ROWS = 50
_LONGEST_NAME = 200
_LOOKS_LIKE_NAME = re.compile(r".{0,39}[^.।?!۔]")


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
        alone, weak, widest = None, None, 0
        for at, row in enumerate(rows):
            cells = [cell for cell in row if cell.strip()]
            roles = self.count(cells)
            if roles > 1 and (alone is None or 2 * roles >= len(cells)):
                return at
            if roles and alone is None and (len(cells) > widest or widest == 1):
                if len(cells) > 1 or not is_other_name(cells[0]):
                    alone = at
                elif weak is None:  # "Content" may be a title
                    weak = at
            widest = max(widest, len(cells))
        return weak if alone is None else alone

    def guess_header(self, rows: Sequence[Sequence[str]]) -> int:
        """Where no row names a needed role: the one to show, rather than a title above it."""

        def likeness(at: int) -> tuple[bool, bool, bool]:
            cells = [cell.strip() for cell in rows[at] if cell.strip()]
            names = len(cells) > 1 and all(map(_LOOKS_LIKE_NAME.fullmatch, cells))
            return names and bool(self.named_in(cells) - set(self.needs)), names, bool(cells)

        return max(range(len(rows)), key=likeness, default=0)

    def named_in(self, row: Iterable[str]) -> set[str]:
        """The roles that have a column in this header."""
        names = list(row)
        return {role for role in USUAL_NAMES if self._matches(role, names)}

    def count(self, row: Iterable[str]) -> int:
        """How many roles the row names; none, unless a needed one is among them."""
        found = self.named_in(row)
        return len(found) if found.intersection(self.needs or found) else 0

    def locate(self, names: Sequence[str], table: str) -> dict[str, int]:
        """The position of each role that has a column."""
        positions = {}
        for role in dict.fromkeys((*self.needs, *self.wants)):
            found = self._matches(role, names)
            if len(found) > 1 and role not in self.needs and is_other_name(names[found[0]]):
                continue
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
        taken = set() if role in self.named else set(map(plain_name, self.named.values()))
        spellings = self._spellings(role) - taken
        plain = list(map(plain_name, names))
        usual = [at for at, name in enumerate(plain) if name in spellings]
        if usual or role in self.named:
            return usual
        return [at for at, n in enumerate(plain) if n not in taken and _other_role(n) == role]

    def _spellings(self, role: str) -> set[str]:
        return set(map(plain_name, [self.named[role]] if role in self.named else USUAL_NAMES[role]))


def plain_name(name: str) -> str:
    """A column's name without its case, spacing or quotes."""
    name = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()
    return re.sub(r"[\s\"\ufeff\u200b]+", "", name)


def kept_names(names: Sequence[str], added: Sequence[str]) -> list[str]:
    """Names for an input's columns beside the `added` ones: `Summary` becomes `input_Summary`."""
    taken, kept = set(map(plain_name, (*names, *added))), []
    for name in names:
        if plain_name(name) in added:
            while plain_name(name) in taken:
                name = f"input_{name}"
            taken.add(plain_name(name))
        kept.append(name)
    return kept


def is_other_name(name: str) -> bool:
    """Whether it is one of the names that only stand in for a usual one."""
    return _other_role(plain_name(name)) is not None


def _other_role(plain: str) -> str | None:
    return _OTHER_NAME_ROLE.get(plain.replace("_", "").replace("-", ""))


def _listed(names: Iterable[str]) -> str:
    shown = [repr(name[:30]) for name in names if name]
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "") or "none"
