"""Bytes to text, and the refusal of what is not text or no longer is."""

import codecs
import io
import re
from typing import IO

lazy from charset_normalizer import from_bytes

from saaransh.errors import InputError, OptionError
from saaransh.text.gibberish import KEYSTROKES, gibberish_cause

_STREAM_SAMPLE_BYTES, _CHECKED_CHARS = 1 << 20, 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# What an accent, a curly quote or an Indic letter in UTF-8 becomes in Windows-1252.
_MISREAD = re.compile("[ÂÃ][\xa0-\xbf]|â€|à[¤-µ]")


def decode(data: bytes, name: str = "The file", encoding: str | None = None) -> str:
    """The text of a whole file, without its byte order mark. Line ends are left as they are.

    Raises `InputError` if it is binary, is not in the encoding, or has lost its letters.
    """
    try:
        text = data.decode(_codec(data, name, encoding)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(name) from error
    # Markup can pass for a font's keystrokes, so those are looked for in a document's words.
    if gibberish_cause(text) != KEYSTROKES:
        check_letters(text, name)
    return text


def open_text(
    stream: IO[bytes], name: str, encoding: str | None = None, newline: str = ""
) -> IO[str]:
    """A seekable stream as text, in the encoding of its start. Reads may raise `UnicodeError`."""
    sample = stream.read(_STREAM_SAMPLE_BYTES)
    stream.seek(0)
    if len(sample) == _STREAM_SAMPLE_BYTES:
        sample = _whole_characters(sample)
    return io.TextIOWrapper(stream, _codec(sample, name, encoding), newline=newline)


def undecodable(name: str, line: int = 0, error: UnicodeError | None = None) -> InputError:
    if line and isinstance(error, UnicodeDecodeError):
        name += f", near line {line + error.object.count(10, 0, error.start)},"
    return InputError(
        f"{name} is not readable text: it is binary, damaged or in another encoding. "
        "Give a text file saved as UTF-8, or name its encoding, as in --encoding cp1252."
    )


def check_letters(text: str, name: str) -> None:
    if cause := gibberish_cause(text):
        raise InputError(f"{name} cannot be used. {cause}")


def _codec(sample: bytes, name: str, encoding: str | None) -> str:
    """Refuses a sample that is no text in it."""
    try:
        codec = codecs.lookup(_detect(sample) if encoding is None else encoding).name
        text = (sample or b"    ").decode(codec, "replace")
    except (LookupError, ValueError) as error:
        raise OptionError(
            f"Unknown encoding {encoding!r}. Use a name such as utf-8, utf-16 or cp1252."
        ) from error
    start = text[:_CHECKED_CHARS]
    is_binary = 100 * len(_CONTROL.findall(start)) > len(start)
    if is_binary or (not encoding and codec == "cp1252" and _MISREAD.search(text)):
        raise undecodable(name)
    return "utf-8-sig" if codec == "utf-8" else codec


def _detect(sample: bytes) -> str:
    # chunk_size=0 turns off guessing from letter statistics, which misreads short UTF-8:
    # a byte order mark decides, and otherwise the first of the encodings that fits every byte.
    matches = from_bytes(
        sample, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return matches[0].encoding if matches else "utf-8"  # if none fits, reading shows where


def _whole_characters(sample: bytes) -> bytes:
    """Cut where no character of UTF-8, -16 or -32 is split."""
    end = len(sample)
    while end > 4 and not sample[end - 2 : end].isascii():
        end -= 4
    return sample[:end] if end > 4 else b""
