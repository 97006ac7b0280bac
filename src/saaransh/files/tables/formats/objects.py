"""JSON Lines and JSON arrays, an object a row. Both are read a piece at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from saaransh.errors import InputError
from saaransh.files.decoding import open_text, undecodable
from saaransh.files.tables.cells import json_text
from saaransh.files.tables.columns import Roles
from saaransh.files.tables.names import stand_in
from saaransh.files.tables.records import Records, Sheet, row_too_long
from saaransh.files.tables.source import Source, table_suffix
from saaransh.limits import MAX_ROW_CHARS

_PIECE_CHARS = 1 << 18
_GAP = re.compile(r"[\s,\ufeff]*")
_LONGEST_TOKEN = len(r"\ud83d\ude00")


def read(source: Source, roles: Roles) -> Records:
    with source.open() as stream, open_text(stream, source.name, source.encoding) as text:
        scanner = _Scanner(text, source.name)
        objects = scanner.objects()
        yield 0, (), ()
        first = list(islice(objects, 2))
        is_listed = scanner.saw_array or table_suffix(source.name) in (".jsonl", ".ndjson")
        is_alone = len(first) == 1 and not is_listed
        is_wrapped = bool(first) and _unwrap(first[0][1], roles, is_alone) is not None
        for line, value in chain(first, objects):
            try:
                rows = _unwrap(value, roles, True) if is_wrapped else None
                for row in [value] if rows is None else rows:
                    yield line, tuple(row), tuple(row.values())
            except ValueError as error:
                raise InputError(
                    f"{source.name}, line {line}: its columns differ in length. "
                    "Give each a value for every row, with null for none."
                ) from error


def write(stream: IO[bytes], sheet: Sheet) -> None:
    is_array = sheet.suffix == ".json"
    before, between, after = (b"\n", b",\n", b"") if is_array else (b"", b"", b"\n")
    stream.write(b"[" if is_array else b"")
    for row in sheet.rows:
        text = json_text(dict(zip(sheet.names, row, strict=True)))
        stream.write(before + text.encode("utf-8", "replace") + after)
        before = between
    stream.write(b"\n]\n" if is_array else b"")


def _unwrap(value: dict[str, Any], roles: Roles, is_alone: bool) -> Iterable[dict[str, Any]] | None:
    """The rows of a table that is one object, or None if the object is itself a row."""
    if value and all(isinstance(item, dict) for item in value.values()):
        if roles.count(value):  # pandas's {column: {row: cell}}
            labels = dict.fromkeys(chain.from_iterable(value.values()))
            return ({name: cells.get(label) for name, cells in value.items()} for label in labels)
        is_keyed = is_alone and any(map(roles.count, value.values()))  # {row: {column: cell}}
        return value.values() if is_keyed else None
    lists = {name: item for name, item in value.items() if isinstance(item, list)}
    if {"columns", "data"} <= lists.keys() and _all_are(list, lists["data"]):  # pandas's "split"
        return (dict(zip(map(str, lists["columns"]), row, strict=True)) for row in lists["data"])
    tables = [name for name, item in lists.items() if item and _all_are(dict, item)]
    # In `{"content": [rows]}` the key is no column.
    columns = [name for name in value if not (name in tables and stand_in(name))]
    is_row = roles.count(columns) or (not is_alone and "id" in roles.named_in(columns))
    if len(tables) == 1 and not is_row:
        return list(lists[tables[0]])
    # {column: [cells]}. In a row, a list is an article's paragraphs, and has a single id.
    has_ids, has_one = "id" in roles.named_in(lists), roles.named_in(value.keys() - lists.keys())
    if roles.count(lists) and (has_ids or (is_alone and not has_one & {"id", "title", "summary"})):
        rows = zip(*lists.values(), strict=True)
        return (value | dict(zip(lists, row, strict=True)) for row in rows)
    return None


def _all_are(kind: type, items: list[Any]) -> bool:
    return all(isinstance(item, kind) for item in items)


class _Scanner:
    """Finds where each object starts, and leaves the parsing to `json`."""

    def __init__(self, text: IO[str], table: str) -> None:
        self.text, self.table = text, table
        self.buffer, self.at, self.line = "", 0, 1
        self.saw_array = False
        self.parse = json.JSONDecoder(strict=False).raw_decode

    def objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        in_array = False
        while mark := self._next_mark():
            if mark == "{":
                yield self.line, self._object()
            elif mark == ("]" if in_array else "["):
                in_array, self.saw_array, self.at = not in_array, True, self.at + 1
            else:
                raise self._broken(f"it starts with {mark!r}")
        if in_array:
            raise self._broken("the file is cut short")

    def _next_mark(self) -> str:
        while True:
            gap = _GAP.match(self.buffer, self.at)
            end = gap.end() if gap else self.at
            if end < len(self.buffer):
                self._move_to(end)
                return self.buffer[end]
            if not self._read_more():
                return ""

    def _object(self) -> dict[str, Any]:
        while True:
            try:
                value, end = self.parse(self.buffer, self.at)
            except json.JSONDecodeError as error:
                ran_out = error.pos >= len(self.buffer) - _LONGEST_TOKEN
                if not ((ran_out or error.msg.startswith("Unterminated")) and self._read_more()):
                    raise self._broken(re.sub(r"( starting)? at$", "", error.msg)) from error
            except (ValueError, RecursionError) as error:
                raise self._broken("a number is too long, or the nesting too deep") from error
            else:
                self._move_to(end)
                return dict(value)

    def _move_to(self, end: int) -> None:
        if self.buffer.find("\n", self.at, end) >= 0:  # many times quicker than counting none
            self.line += self.buffer.count("\n", self.at, end)
        self.at = end

    def _read_more(self) -> bool:
        held = self.buffer[self.at :]
        if len(held) >= MAX_ROW_CHARS:
            raise row_too_long(self.table, self.line)
        try:
            more = self.text.read(min(max(_PIECE_CHARS, len(held)), MAX_ROW_CHARS - len(held)))
        except UnicodeError as error:
            raise undecodable(self.table, self.line + held.count("\n"), error) from error
        self.buffer, self.at = held + more, 0
        return bool(more)

    def _broken(self, cause: str) -> InputError:
        return InputError(
            f"{self.table}, line {self.line}: the row is not a JSON object ({cause}). "
            'Write each row like {"id": "1", "text": "..."}.'
        )
