"""Finds the JavaScript, CSS and markup that scrapers leave in articles."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from saaransh.text import characters as kinds
from saaransh.text.reading import Reading

_REACH = 200  # characters from the start of a statement to its first sign, at most
_NAME = r"[A-Za-z_$][\w$]{0,60}"
_OPENING = (
    rf"/\*|<(?:script|style)\b|\b(?:var|let|const)\s+{_NAME}\s*[=;,]"
    rf"|[(!]?\bfunction\b\s*(?:{_NAME}\s*)?\([\w$, ]*\)\s*\{{|\b(?:if|for|while)\s?\([^()]*[=!<]="
    rf"|\(?\b(?:window|document|jQuery|googletag|adsbygoogle|_taboola)(?:\.[a-z_]|\(| ?=)|\$\(['\"]"
    rf"|(?<![\w.])[.#][a-z][\w-]+[\w\s.,#:>-]{{0,80}}\{{|@media\b|\{{\s*\"[\w@]+\"\s*:"
    rf"|\b[a-z_$][\w$]*(?:\.{_NAME})+\((?:function|['\"{{\[])|(?:\b[a-z]+\s?)?\{{\s*[a-z-]+\s*:[^{{}}]*;"
)
_CONTINUATION = rf"\s*(?:{_OPENING}|else\b\s*(?:\{{|if)|[\w$.\[\]]+(?:\s*=|\()|[(),;])"
_TERMINATOR = r"[{};]|\*/|</(?:script|style)>"
_TAG = (
    r"</?(?:p|br|div|span|img|a|iframe|strong|em|b|i|h[1-6]|ul|li|blockquote)(?:\s[^<>]{0,500})?/?>"
)


def find_scripts(reading: Reading) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of code, in order."""
    characters = reading.words.characters
    text = characters.text
    sign = reading.sign[reading.sign_kind == kinds.CODE_SIGN]
    if not len(sign):
        return
    # Compiled late, since most articles need none of this.
    opening, tag = re.compile(_OPENING, re.ASCII), re.compile(_TAG)
    signs, owner = sign.tolist(), characters.text_at(sign).tolist()
    bounds = characters.text_start.tolist()
    at = done = searched = 0
    while at < len(signs):
        here, limit = signs[at], bounds[owner[at] + 1] - len(kinds.PADDING)
        earliest = max(done, searched, bounds[owner[at]], here - _REACH)
        if found := tag.match(text, here, limit):
            done = found.end()
            yield here, done
        elif here >= searched:
            found = opening.search(text, earliest, min(limit, here + _REACH))
            if found and (end := _end_of_code(text, found.start(), limit)):
                done = end
                yield found.start(), done
            else:
                searched = min(limit, here + _REACH // 2)
        at = bisect_left(signs, done, at + 1)


def _end_of_code(text: str, start: int, limit: int) -> int:
    """Follow statements from `start` until prose resumes; 0 if none is complete."""
    terminator, continuation = re.compile(_TERMINATOR), re.compile(_CONTINUATION, re.ASCII)
    depth, end, position = 0, 0, start
    # Strings inside braces can be long; a block that never closes was cut off by the scraper.
    while found := terminator.search(
        text, position, min(limit, position + _REACH * (1 + 9 * (depth > 0)))
    ):
        position = end = found.end()
        depth = max(0, depth + (found[0] == "{") - (found[0] == "}"))
        if depth == 0 and not continuation.match(text, end, min(limit, end + _REACH)):
            return end
    if depth and limit - end < 2 * _REACH:
        return limit
    while end and end < limit and text[end] in "),;":
        end += 1
    return end
