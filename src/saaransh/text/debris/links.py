"""Finds links that stand alone, the signatures of embedded posts, and entities used as bullets."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from saaransh.arrays import Hashes, Ints, run_starts, where
from saaransh.text.debris.surroundings import REACH, Span, Surroundings
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds
from saaransh.text.words.entities import ENTITY
from saaransh.text.words.hashing import read_words

_LINK = (
    r"(?P<tweet>(?:pic\.twitter\.com|https?://t\.co)/\w{0,10})|(?:https?://|www\.)[!-~]*[\w/]"
    r"|\b[\w-]{1,40}+\.(?:com|org|net|in|ly|be|co)/[!-~]*|\b[\w.+-]{1,40}+@[\w-]+\.[a-z.]*[a-z]"
)
# Up to a sentence that a scraper glued on: "www.a.in.The".
_ADDRESS = r"(?:https?://|www\.|@)(?:(?![.?][A-Z][a-z]*+(?![\w./=-]))[!-~])*[\w/]"
_ENTITIES = rf"(?:{ENTITY})+"
# Twitter and Instagram sign their embeds in English, whatever the page's language.
_SIGNATURE = r"\(@[\w.]+\)\s(?:on\s)?[A-Z][a-z]+\s\d\d?,\s\d{4}(?:\sat\s[\d:]+[ap]m\s[A-Z]{3})?"
_SIGNER = r"—|–|A\s(?:post|photo|video)\s(?:shared|posted)\sby"
_INVITATION = r"(?:Follow|(?:[Hh]e|[Ss]he|author|writer)\stweets)\s(?:[\w:]+\s){0,5}$"
_NAME_LENGTH = 80
_LABEL_WORDS = 3


def link_tokens(reading: Reading) -> Ints:
    """The tokens that hold a hint of any of these."""
    words = reading.words
    hint: Ints = np.concatenate(
        (reading.sign[reading.sign_kind == kinds.LINK_SIGN], words.start[words.hash == _www()])
    )
    if not len(hint):
        return hint
    token: Ints = reading.token_end.searchsorted(hint, "right")
    token.sort()
    return token[run_starts(token)]


@cache
def _www() -> Hashes:
    return read_words(["www"]).hash


def outside_links(reading: Reading, token: Ints, endings: Ints) -> Ints:
    """The endings but for those in an address, such as `www.PMKisan.gov.in/Status?ID=4`."""
    start, end = reading.token_start[token], reading.token_end[token]
    first, following = endings.searchsorted(start, "right"), endings.searchsorted(end)
    kept = np.ones(len(endings), np.bool_)
    for at in where(following > first).tolist():
        stop = min(end[at], start[at] + REACH)
        for found in pattern(_ADDRESS).finditer(reading.words.characters.text, start[at], stop):
            kept[slice(*endings.searchsorted(found.span()))] = False
    return endings[kept]


def find_links(around: Surroundings, token: Ints) -> Iterator[Span]:
    starts, ends = around.reading.token_start[token], around.reading.token_end[token]
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        piece = around.text[start:end]
        if "." in piece:
            yield from _addresses(around, start, end)
        if "@" in piece:
            yield from _handle(around, start + piece.index("@"))
        bullet = ";" in piece and pattern(_ENTITIES).fullmatch(piece)
        if bullet and around.sentence(start)[0] == start:
            yield start, end


def _addresses(around: Surroundings, start: int, end: int) -> Iterator[Span]:
    """A sentence that mentions a link is a sentence. One that only labels it is not."""
    text = around.text
    for found in pattern(_LINK).finditer(text, start, min(end, start + REACH)):
        first, final = around.sentence(found.start())
        following = around.kind[found.end() + 1]
        precedes_sentence = following == kinds.UPPER and text[found.end()].isspace()
        if found["tweet"] or (first == found.start() and precedes_sentence):
            yield found.span()
            continue
        rest = pattern(_LINK).sub("", text[first:final])
        words = sum(any(map(str.isalnum, token)) for token in rest.split())
        labelled = words <= _LABEL_WORDS and pattern(r"[:ः–-][\s\xa0,.।]*$").search(rest)
        if not words or (labelled and not around.is_prose(first, found.start())):
            yield found.start(), found.start()


def _handle(around: Surroundings, at: int) -> Iterator[Span]:
    """`— Name (@name) May 3, 2022` and `Follow @name for more`."""
    text = around.text
    first, final = around.sentence(at)
    article_start, article_end = around.article(at)
    if signature := pattern(_SIGNATURE).match(text, at - 1, article_end):
        earliest = max(article_start, at - _NAME_LENGTH)
        signers = [found.start() for found in pattern(_SIGNER).finditer(text, earliest, at)]
        yield signers[-1] if signers else first, signature.end()
    elif found := pattern(_INVITATION).search(text, max(first, at - _NAME_LENGTH), at):
        line_end = at + len(text[at:final].partition("\n")[0])
        yield found.start(), line_end if found[0].startswith("Follow") else found.start()
