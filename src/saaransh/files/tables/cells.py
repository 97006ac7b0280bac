"""A cell's value as text, and the mark that keeps text from running as a formula."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

from saaransh.errors import InputError

# Text that already starts with marks gets one more, so that removing one is always right.
_FORMULA = re.compile(r"'*[\t\r]*[=+\-@]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Unreadable:
    """A cell that stops the run if it is used."""

    cause: str


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Unreadable):
        raise InputError(value.cause)
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas turns a column of whole numbers with a gap into floats
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, bool | list | tuple | dict):
        return json_text(value)
    return str(value)


def typed_key(value: Any) -> int | str | None:
    """An id: text, unless the file has a whole number or nothing."""
    return value if value is None or type(value) is int else cell_text(value)


def json_text(value: Any) -> str:
    return _encode(_finite(value))


_encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode


def _finite(value: Any) -> Any:
    """JSON has no NaN, which becomes null, and no Infinity, which becomes a string."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else json.dumps(value)
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return list(map(_finite, value)) if isinstance(value, list | tuple) else value


def storable(text: str) -> str:
    """Without halves of surrogate pairs, which JSON can hold and UTF-8 cannot."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def guard_formula(text: str, *, numbers_too: bool) -> str:
    if _FORMULA.match(text) and (numbers_too or not _NEGATIVE_NUMBER.fullmatch(text)):
        return "'" + text
    return text


def unguard_formula(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
