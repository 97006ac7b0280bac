"""Bytes to text, and the refusal of what is not text or no longer is."""

import codecs
import io
import re
from typing import IO

lazy from charset_normalizer import from_bytes

from saaransh.errors import InputError, OptionError

LOST_TEXT = (
    "Its letters were lost when it was saved, and only ???? or stray symbols are left. "
    'Save the original again as UTF-8 (in Excel, "CSV UTF-8" or XLSX).'
)
_STREAM_SAMPLE_BYTES, _CHECKED_CHARS = 1 << 20, 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
# A curly quote or an Indic letter in UTF-8: such a file, if damaged, must not pass for cp1252.
_UTF8 = re.compile(rb"\xe2\x80[\x90-\xa6]|\xe0[\xa4-\xb5][\x80-\xbf]")
_LOST_WORD = re.compile(r"(?<![^\s\"'(,;])\?{2,}(?![\w?])")
# What Indic or Urdu bytes become in a Western code page. No Western word has such a run.
_GARBLED_WORD = re.compile(r"[\xa1-\xff]{3}\S*")


def decode(data: bytes, name: str = "The file", encoding: str | None = None) -> str:
    """The text of a whole file, without its byte order mark. Line ends are left as they are.

    Raises `InputError` if it is binary, is not in the encoding, or has lost its letters.
    """
    try:
        text = data.decode(_codec(data, encoding)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(name) from error
    _check_not_binary(text, name)
    check_letters(text, name)
    return text


def open_text(stream: IO[bytes], name: str, encoding: str | None = None) -> IO[str]:
    """A seekable stream as text, in the encoding of its start. Reads may raise `UnicodeError`."""
    sample = stream.read(_STREAM_SAMPLE_BYTES)
    stream.seek(0)
    if len(sample) == _STREAM_SAMPLE_BYTES:
        sample = _whole_characters(sample)
    codec = _codec(sample, encoding)
    _check_not_binary(sample[:_CHECKED_CHARS].decode(codec, "replace"), name)
    return io.TextIOWrapper(stream, codec, newline="")


def undecodable(name: str, line: int = 0, error: UnicodeError | None = None) -> InputError:
    if line and isinstance(error, UnicodeDecodeError):
        name += f", near line {line + error.object.count(10, 0, error.start)},"
    return InputError(
        f"{name} is not readable text: it is binary, damaged or in another encoding. "
        "Give a text file saved as UTF-8, or name its encoding, as in --encoding cp1252."
    )


def check_letters(text: str, name: str) -> None:
    if is_lost(text) or is_garbled(text):
        raise InputError(f"{name} cannot be used. {LOST_TEXT}")


def is_lost(text: str) -> bool:
    """Whether most words became `????`, as when Indic text is saved in a Western code page."""
    return "?" in text and "??" in text[:_CHECKED_CHARS] and _is_mostly(_LOST_WORD, text)


def is_garbled(text: str) -> bool:
    """Whether most words look like `à¤¨à¤®`: text that was read in the wrong code page."""
    return _is_mostly(_GARBLED_WORD, text)


def _is_mostly(word: re.Pattern[str], text: str) -> bool:
    sample = text[:_CHECKED_CHARS]
    return len(word.findall(sample)) > max(2, 0.4 * len(sample.split()))


def _codec(sample: bytes, encoding: str | None) -> str:
    if encoding is None:
        # chunk_size=0 turns off guessing from letter statistics, which misreads short UTF-8:
        # a byte order mark decides, and otherwise the first of these that fits every byte.
        match = from_bytes(
            sample,
            steps=1,
            chunk_size=0,
            cp_isolation=[
                "utf_8",
                "utf_16",
                "utf_32",
                *([] if _UTF8.search(sample) else ["cp1252"]),
            ],
            preemptive_behaviour=False,
        ).best()
        encoding = match.encoding if match else "utf-8"  # if none fits, reading shows where
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise OptionError(
            f"Unknown encoding {encoding!r}. Use a name such as utf-8, utf-16 or cp1252."
        ) from error
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def _whole_characters(sample: bytes) -> bytes:
    """Cut where no character of UTF-8, -16 or -32 is split."""
    end = len(sample)
    while end > 4 and not sample[end - 2 : end].isascii():
        end -= 4
    return sample[:end] if end > 4 else b""


def _check_not_binary(text: str, name: str) -> None:
    sample = text[:_CHECKED_CHARS]
    if 100 * len(_CONTROL.findall(sample)) > len(sample):
        raise undecodable(name)
