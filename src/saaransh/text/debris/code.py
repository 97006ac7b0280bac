"""Finds the JavaScript, CSS and markup that scrapers leave in articles."""

from bisect import bisect_left
from collections.abc import Iterator

from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds

_REACH = 200  # characters from the start of a statement to its first sign, at most
_NAME = r"[A-Za-z_$][\w$]{0,60}"
_OPENING = (
    rf"/\*|<(?:script|style)\b|\b(?:var|let|const)\s+{_NAME}\s*[=;,]"
    rf"|[(!]?\bfunction\b\s*(?:{_NAME}\s*)?\([\w$, ]*\)\s*\{{|\b(?:if|for|while)\s?\([^()]*[=!<]="
    rf"|\(?\b(?:window|document|jQuery|googletag|adsbygoogle|_taboola)(?:\.[a-z_]|\(| ?=)|\$\(['\"]"
    rf"|(?<![\w.])[.#][a-z][\w-]+[\w\s.,#:>-]{{0,80}}\{{|@media\b|\{{\s*\"[\w@]+\"\s*:"
    rf"|\b[a-z_$][\w$]*(?:\.{_NAME})+\((?:function|['\"{{\[])|(?:\b[a-z]+\s?)?\{{\s*[a-z-]+\s*:[^{{}}]*;"
)
_CONTINUATION = rf"\s*(?:\*/|{_OPENING}|else\b\s*(?:\{{|if)|[\w$.\[\]]+(?:\s*=|\()|[(),;])"
_TERMINATOR = r"[{;]|\*/|</(?:script|style)>"
_BRACE = r"[^{}]{0,2000}+[{}]"  # strings inside braces can be long
_PROSE = r"(?: [A-Za-z]+){5}|(?:[\u0600-\u0d7f]+ ){4}"
_TAG = (
    r"</?(?:p|br|div|span|img|a|iframe|strong|em|b|i|h[1-6]|ul|li|blockquote)(?:\s[^<>]{0,500})?/?>"
)


def find_code(reading: Reading) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of code, in order."""
    characters = reading.words.characters
    text = characters.text
    sign = reading.sign[reading.sign_kind == kinds.CODE_SIGN]
    if not len(sign):
        return
    signs, owner = sign.tolist(), characters.text_at(sign).tolist()
    bounds = characters.text_start.tolist()
    at = done = searched = 0
    while at < len(signs):
        here, limit = signs[at], bounds[owner[at] + 1] - len(kinds.PADDING)
        earliest = max(done, searched, bounds[owner[at]], here - _REACH)
        if text[here] == "<" and (found := pattern(_TAG).match(text, here, limit)):
            done = found.end()
            yield here, done
        elif here >= searched:
            found = pattern(_OPENING).search(text, earliest, min(limit, here + _REACH))
            end = _end_of_code(text, found.start(), limit) if found else 0
            if found and end and not _is_mathematics(text[found.start() : end]):
                done = end
                yield found.start(), done
            else:
                searched = min(limit, here + _REACH // 2)
        at = bisect_left(signs, done, at + 1)


def _is_mathematics(code: str) -> bool:
    """As in "let x = 5; then"."""
    return code.startswith("let") and not any(sign in code for sign in "{'\"")


def _end_of_code(text: str, start: int, limit: int) -> int:
    """Follow statements from `start` until prose resumes; 0 if none is complete."""
    end = 0
    while found := pattern(_TERMINATOR).search(text, start, min(limit, start + _REACH)):
        start = end = _end_of_block(text, found.end(), limit) if found[0] == "{" else found.end()
        if not pattern(_CONTINUATION).match(text, end, min(limit, end + _REACH)):
            break
    while end and end < limit and text[end] in "),;}":
        end += 1
    return end


def _end_of_block(text: str, position: int, limit: int) -> int:
    """The end of the braces that are open at `position`."""
    next_brace, depth = pattern(_BRACE).match, 1
    while depth and (found := next_brace(text, position, limit)):
        position = found.end()
        depth += 1 if text[position - 1] == "{" else -1
    if not depth or limit - position >= 2 * _REACH:
        return position
    # A block that never closes was cut off by the scraper, and the story may go on after it.
    prose = pattern(_PROSE).search(text, position, limit)
    return max(position, text.rfind(";", position, prose.start()) + 1) if prose else limit
