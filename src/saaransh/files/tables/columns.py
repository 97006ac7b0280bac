"""Which column plays which role, and which row is the header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from saaransh.errors import InputError
from saaransh.files.tables.names import OTHER_NAMES, USUAL_NAMES, bare_name, plain_name, stand_in

HEADER_SEARCH_ROWS = 50
_LOOKS_LIKE_NAME = re.compile(r".{0,39}[^.।?!۔]")


@dataclass(frozen=True)
class Roles:
    """The columns that a command reads."""

    needs: Sequence[str]
    wants: Sequence[str]
    named: Mapping[str, str]  # by role, where an option names the column
    unfit: frozenset[str] = frozenset()  # columns whose values rule them out as stand-ins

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
                if len(cells) > 1 or not stand_in(cells[0]):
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
            if len(found) > 1 and role not in self.needs and stand_in(names[found[0]]):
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
                doubted = [n for n in names if n in self.unfit and role in (stand_in(n) or ())]
                if doubted and role == "text" and role not in self.named:
                    raise InputError(
                        f"{table}: the column {_listed(doubted)} does not hold articles; the table "
                        f"has {_listed(names)}. Name the right one with --text-column."
                    )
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
        others = {
            at: found[1]
            for at, name in enumerate(names)
            if (found := stand_in(name)) and found[0] == role
            if plain[at] not in taken and name not in self.unfit
        }
        return [at for at, rank in others.items() if rank == min(others.values())]

    def _spellings(self, role: str) -> set[str]:
        return set(map(plain_name, [self.named[role]] if role in self.named else USUAL_NAMES[role]))


def other_column(role: str, named: str | None, names: Sequence[str], table: str) -> str | None:
    """The column for one of `OTHER_NAMES`. It may play a usual role as well."""
    if named is None:
        present = {bare_name(name): name for name in reversed(names)}
        return next(filter(None, (present.get(bare_name(n)) for n in OTHER_NAMES[role])), None)
    found = [name for name in names if name == named]
    found = found or [name for name in names if plain_name(name) == plain_name(named)]
    if len(found) != 1:
        raise InputError(
            f"{table} has {'more than one' if found else 'no'} column named {named!r}; "
            f"it has {_listed(names)}. Name one column for the {role}."
        )
    return found[0]


def column_position(column: str, names: Sequence[str]) -> int:
    """Or -1. Another sheet, or another row of JSON, may spell it in another case."""
    if column in names:
        return names.index(column)
    plain = list(map(plain_name, names))
    return plain.index(plain_name(column)) if plain_name(column) in plain else -1


def _listed(names: Iterable[str]) -> str:
    shown = [repr(name[:30]) for name in names if name]
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "") or "none"
