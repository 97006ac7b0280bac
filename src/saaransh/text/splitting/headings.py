"""Finds where a scraper glued a heading or a caption to the sentence after it.

A change of case inside a word is as often a name (LinkedIn, easyJet), so it needs evidence.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from saaransh.text.languages import Language, language_number, languages
from saaransh.text.patterns import pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import Characters

_NEARBY = 3000  # characters in which evidence is sought
_LONGEST_HEADING, _LONGEST_WORD = 300, 30  # characters
_SHORTEST_HALF, _SHORTEST_INDIC_WORD = 3, 4  # characters
_HEADING_WORDS, _LATIN_HEADING_WORDS = 4, 6
_WORD_ENDS = tuple(" ,.'’")
# A word, then enough others for a sentence.
_FIRST_WORD = r"([A-Z][a-z]+|[A-Z]{2,}+|(?:[A-Z]\.){2}|A)(?:['’]s|-\w+)?,?"
_SENTENCE = _FIRST_WORD + r"(?:[ \xa0][^\s=(){}]+|[ \xa0]\(\S+){4}"
_LAST_WORD = r"(?s:.*[\s\xa0/(‘'\"“-])?([A-Z]?[a-z]+|[A-Z]+|[\d,]*\d)"
_SENTENCE_END = r"[a-z]{4}[.?!][\s\"”]*[A-Z]"
_GLUED_PARAGRAPH = r"\.(?<=[a-z]{3}\.)[A-Z][a-z]+ "
_LATIN_THEN_INDIC = r"([ -~‘’“”–]{8,300})(?<=[A-Za-z\d])([\u0620-\u0963\u0970-\u0d7f]+)(?: \S+){4}"


def glued_headings(characters: Characters, case_changes: list[int]) -> Iterator[int]:
    """Where the sentences start. `case_changes` are the capitals inside words."""
    text, bounds = characters.text, characters.text_start.tolist()
    article = 0
    for at in case_changes:
        while bounds[article + 1] <= at:
            article += 1
        final = min(bounds[article + 1] - len(kinds.PADDING), at + _NEARBY)
        after = pattern(_SENTENCE).match(text, at, final)
        if after and _is_seam(text, at, after[1], bounds[article], final):
            yield at
    for first, following in pairwise(bounds):
        final = min(following - len(kinds.PADDING), first + _NEARBY)
        if "A" <= text[first] <= "Z" and (at := _end_of_latin_heading(text, first, final)):
            yield at


def _is_seam(text: str, at: int, right: str, first: int, final: int) -> bool:
    """`right` is the word that starts here, with enough after it for a sentence."""
    before = pattern(_LAST_WORD).fullmatch(text, max(first, at - _LONGEST_WORD), at)
    if not before:
        return False
    left = before[1]
    if left.isupper() and right[1:] == "s":  # MPAs
        return False
    opener = right.lower() in _listed(_english().openers)
    if opener and (len(left) >= _SHORTEST_HALF or len(right) > 1) and left not in ("Mc", "Mac"):
        return left[0].isalpha() or right != "A"  # not "Section 295A"
    if (len(left) < _SHORTEST_HALF and left.isalpha()) or len(right) < 2 or left == "Mac":
        return False
    if _may_open(right) and not left.istitle():
        return True
    return _is_supported(text[max(first, at - _NEARBY) : at], text[at:final], left, right)


def _is_supported(before: str, after: str, left: str, right: str) -> bool:
    """A name (LinkedIn) comes again whole. A seam (`in DelhiPolice said`) needs two signs."""
    heads = len(before) <= _LONGEST_HEADING and not pattern(_SENTENCE_END).search(before)
    if not heads and not left.islower():
        return False
    nearby = f"{before[: -len(left)]} {after[len(right) :]}"
    if left + right in nearby:
        return False
    glued = pattern(_GLUED_PARAGRAPH).search(nearby) is not None
    if left.islower():
        return [glued, heads, _stands_alone(right, nearby)].count(True) >= 2
    apart = [_stands_alone(left, nearby), _stands_alone(right, nearby), left == right]
    shaped = len(before.split(maxsplit=_HEADING_WORDS)) >= _HEADING_WORDS or _may_open(right)
    tagged = left.lower() in _listed(_english().heading_tags)
    return [*apart, glued and shaped, tagged, glued and tagged].count(True) >= 2


def _may_open(word: str) -> bool:
    return word.lower() in _listed(_english().ambiguous_openers)


def _stands_alone(word: str, text: str) -> bool:
    at = text.find(word, 1)
    while at > 0 and not (text[at - 1] in " ." and text.startswith(_WORD_ENDS, at + len(word))):
        at = text.find(word, at + 1)
    return at > 0


def _end_of_latin_heading(text: str, first: int, final: int) -> int:
    """Case endings, too, are glued to Latin words (`Bank of Indiaમાં`), but never stand alone."""
    if text[first : min(final, first + _LONGEST_HEADING)].isascii():
        return 0
    found = pattern(_LATIN_THEN_INDIC).match(text, first, final)
    if not found or len(found[2]) < _SHORTEST_INDIC_WORD or found[2] in _postpositions():
        return 0
    long = len(found[1].split()) >= _LATIN_HEADING_WORDS
    return found.end(1) if long or _stands_alone(found[2], text[found.end(2) : final]) else 0


@cache
def _english() -> Language:
    return languages()[language_number("en")]


@cache
def _listed(words: str) -> set[str]:
    return set(words.split())


@cache
def _postpositions() -> set[str]:
    return {word for language in languages() for word in language.postpositions.split()}
