"""JSON Lines and JSON arrays, an object a row. Both are read a piece at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from saaransh.errors import InputError
from saaransh.files.decoding import open_text, undecodable
from saaransh.files.tables.cells import cell_text
from saaransh.files.tables.columns import Roles, is_other_name
from saaransh.files.tables.records import Records, Sheet, row_too_long
from saaransh.files.tables.source import Source
from saaransh.limits import MAX_ROW_CHARS

_PIECE_CHARS = 1 << 18
_GAP = re.compile(r"[\s,\ufeff]*")
_LONGEST_TOKEN = len(r"\ud83d\ude00")


def read(source: Source, roles: Roles) -> Records:
    with source.open() as stream, open_text(stream, source.name, source.encoding) as text:
        objects = _Scanner(text, source.name).objects()
        yield 0, (), ()
        if first := next(objects, None):
            rows = [(first[0], row) for row in _unwrap(first[1], roles)]
            for line, row in chain(rows, objects):
                yield line, tuple(row), tuple(row.values())


def write(stream: IO[bytes], sheet: Sheet) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode
    is_array = sheet.suffix == ".json"
    before, between, after = (b"\n", b",\n", b"") if is_array else (b"", b"", b"\n")
    stream.write(b"[" if is_array else b"")
    for row in sheet.rows:
        values = (None if value != value else value for value in row)  # JSON has no NaN
        text = encode(dict(zip(sheet.names, values, strict=True)))
        stream.write(before + text.encode("utf-8", "replace") + after)
        before = between
    stream.write(b"\n]\n" if is_array else b"")


def _unwrap(value: dict[str, Any], roles: Roles) -> list[dict[str, Any]]:
    """The rows of a table that is one object: pandas's `{column: {row: ...}}`, or `{key: rows}`."""
    if value and all(isinstance(column, dict) for column in value.values()):
        if not roles.count(value):
            return [value]
        labels = dict.fromkeys(chain.from_iterable(value.values()))
        return [{name: column.get(label) for name, column in value.items()} for label in labels]
    lists = [
        item
        for item in value.values()
        if item and isinstance(item, list) and all(isinstance(row, dict) for row in item)
    ]
    # In `{"content": [rows]}` the key is no column.
    names = [name for name in value if not (is_other_name(name) and value[name] in lists)]
    return lists[0] if len(lists) == 1 and not roles.count(names) else [value]


class _Scanner:
    """Finds where each object starts, and leaves the parsing to `json`."""

    def __init__(self, text: IO[str], table: str) -> None:
        self.text, self.table = text, table
        self.buffer, self.at, self.line = "", 0, 1
        self.parse = json.JSONDecoder(strict=False).raw_decode

    def objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        in_array = False
        while mark := self._next_mark():
            if mark == "{":
                yield self.line, self._object()
            elif mark == ("]" if in_array else "["):
                in_array, self.at = not in_array, self.at + 1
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
