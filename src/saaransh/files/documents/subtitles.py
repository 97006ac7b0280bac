"""SRT, WebVTT and SBV: the spoken words once each, with the time at which each cue starts."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

import webvtt

from saaransh.errors import InputError
from saaransh.files.documents.document import PARAGRAPH, Document, Piece, from_paragraphs
from saaransh.text.splitting.unpunctuated import ends_among

# [Music], a line such as (applause), and the signs of singing.
_SOUND = re.compile(r"\[[^\[\]\d]{1,40}\]|^\([^()\d]{1,40}\)$|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?:>>+|[-–](?!\d))\s*")
_END_MARK = re.compile(r"[.?!।۔؟](?!\S)")
_SBV = re.compile(r"[\d:]+\.\d+,\d")
_BROKEN_TIME = re.compile(
    r"^\d+:\d\d:\d\d(?:[,.]\d*)?(?: *-+>?[\d:,. ]*)$|^\d+:\d\d:\d\d,\d*$", re.M
)
_ENTITY = re.compile(r"&#?\w+;")  # the library resolves these only in WebVTT
_ROLLING_SHARE = 0.3  # of cues that open with the one before; in other files a repeat was said
# In a run of so many words with no end mark, marks were left out. A pause then ends a sentence.
_UNMARKED_WORDS, _PAUSE_SECONDS = 50, 2


def read_subtitles(text: str, name: str) -> Document:
    captions = _parse(text.lstrip(), name)
    cues = [_lines(caption.text) for caption in captions]
    repeats = [0, *(_repeated_words(*pair) for pair in pairwise(cues))]
    if sum(map(bool, repeats)) < _ROLLING_SHARE * len(cues):
        repeats = [0] * len(cues)

    pieces, paused, silent_since, voice = [], [], 0.0, None
    for caption, cue, repeated in zip(captions, cues, repeats, strict=False):
        start = caption.start_in_milliseconds / 1000
        opens = caption.voice not in (None, voice)
        for line in _without_opening(cue, repeated):
            turn = _NEW_SPEAKER.match(line)
            joint = PARAGRAPH if opens or turn else " "
            pieces.append(Piece(line[turn.end() if turn else 0 :], time=start, joint=joint))
            paused.append(start - silent_since >= _PAUSE_SECONDS)
            opens, voice, silent_since = False, caption.voice or voice, start
        if cue:
            silent_since = caption.end_in_milliseconds / 1000
    for run in _unmarked_runs(pieces):
        ends = ends_among([pieces[at].text for at in run])
        for ended, at in zip(ends, run[1:], strict=False):
            if (ended or paused[at]) and not pieces[at - 1].text.endswith((",", "،")):
                pieces[at] = pieces[at]._replace(joint=PARAGRAPH)
    return from_paragraphs(pieces, None, name)


def _unmarked_runs(lines: list[Piece]) -> Iterator[range]:
    marked = [at + 1 for at, line in enumerate(lines) if _END_MARK.search(line.text)]
    for first, stop in pairwise([0, *marked, len(lines)]):
        if sum(len(line.text.split()) for line in lines[first:stop]) > _UNMARKED_WORDS:
            yield range(first, stop)


def _parse(text: str, name: str) -> list[webvtt.Caption]:
    way_out = "Mend that, or export them again as SRT or WebVTT."
    kind = "vtt" if text.startswith("WEBVTT") else "sbv" if _SBV.match(text) else "srt"
    try:
        found = webvtt.from_string(text, format=kind)
    except webvtt.errors.WebVTTError as error:
        raise InputError(f"Cannot read the subtitles in {name} ({error}). {way_out}") from error
    for skipped in found.parse_issues:
        if any(map(str.isalpha, "".join(skipped.lines))):
            raise InputError(f"{name}, line {skipped.line}: a cue has no proper time. {way_out}")
    for caption in found.captions:
        if broken := _BROKEN_TIME.search(caption.text):
            raise InputError(f"{name} is damaged or cut off, at {broken[0].strip()}. {way_out}")
    return found.captions


def _lines(cue: str) -> list[str]:
    cue = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cue)
    lines = (" ".join(_SOUND.sub(" ", line.strip()).split()) for line in cue.splitlines())
    return [line for line in lines if line]


def _repeated_words(before: list[str], cue: list[str]) -> int:
    """Automatic captions roll up: a cue opens with the last lines of the one before, and adds."""
    words = " ".join(cue).split()
    tails = (" ".join(before[-count:]).split() for count in range(min(len(before), 4), 0, -1))
    return next((len(tail) for tail in tails if words[: len(tail)] == tail), 0)


def _without_opening(cue: list[str], words: int) -> Iterator[str]:
    for line in map(str.split, cue):
        if rest := line[words:]:
            yield " ".join(rest)
        words = max(0, words - len(line))
