"""Which sentences a summary may hold: not debris, not dropped, and not repeats."""

import unicodedata
from functools import lru_cache

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Hashes,
    Ints,
    equal_runs,
    offsets_of,
    scramble,
    spans,
    sums,
    where,
)
from saaransh.options import Options
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import BOILERPLATE, Lexicon, build_lexicon


def find_candidates(batch: Batch, options: Options) -> Ints:
    """The sentences that count. An article with nothing but debris keeps its debris."""
    wanted = batch.sentence_words > 0
    if not options.get("keep_debris"):
        prose = wanted & ~batch.sentence_debris
        has_prose = sums(batch.sentence_article, prose, batch.articles) > 0
        wanted = np.where(has_prose[batch.sentence_article], prose, wanted)
    if phrases := options.get("drop"):
        wanted &= ~_holds_phrase(batch, tuple(phrases))
    sentence = where(wanted)
    if len(alike := _alike(batch, sentence)):
        wanted[alike[_repeats(batch.keep(alike))]] = False
        return where(wanted)
    return sentence


def _alike(batch: Batch, sentence: Ints) -> Ints:
    """Those with the same first, middle and last words as another of their article, as few have."""
    hashes, first = batch.reading.words.hash, batch.sentence_first_word[sentence]
    after_first = batch.sentence_words[sentence] - 1
    sampled = hashes[first] + hashes[first + after_first // 2] + hashes[first + after_first]
    order, is_alone = equal_runs(sampled, batch.sentence_article[sentence])
    is_alone[:-1] &= is_alone[1:]
    return np.sort(sentence[order[~is_alone]])


def _repeats(batch: Batch) -> Ints:
    """The sentences with the words and the signs of an earlier one of their article."""
    # Words are tagged with their place in the sentence, so that order matters.
    place = np.arange(len(batch.word_hash)) - batch.sentence_word[batch.word_sentence]
    hashes = np.add.reduceat(_tagged(batch.word_hash, place), batch.sentence_word[:-1])
    order, is_new = equal_runs(hashes + _sign_hashes(batch), batch.sentence_article)
    return order[~is_new]


def _tagged(hashes: Hashes, place: Ints) -> Hashes:
    return scramble(hashes * (2 * place + 1).view(np.uint64))


def _sign_hashes(batch: Batch) -> Hashes:
    """For each sentence, a hash of the signs that carry meaning: `-5`, `5%`, `₹5`, `4/5`, `?`."""
    words, signs = batch.reading.words, batch.reading.sign
    _, code, kind, _ = words.characters
    first = signs.searchsorted(batch.sentence_start)
    size = signs.searchsorted(batch.sentence_end) - first
    sign, sentence = signs[spans(first, size)], np.arange(batch.sentences).repeat(size)
    telling = (kind[sign] != kinds.JOINER) & (kind[sign] != kinds.COMMA)
    sign, sentence = sign[telling], sentence[telling]
    category, next_category = _categories(code[sign]), _categories(code[sign + 1])
    place = words.start.searchsorted(sign) - batch.sentence_first_word[sentence]
    encloses = (kind[sign] >= kinds.OPENER) & (kind[sign] <= kinds.CLOSER)
    counts = (kind[sign + 1] == kinds.DIGIT) & ~encloses
    counts |= (category == "Sc") | (category == "Sm")  # currency and mathematics
    counts |= (category == "So") & (place > 0)  # degrees and emoji, but not bullets
    asks = (code[sign] == ord("?")) | (code[sign] == ord("؟"))
    counts |= asks & (kind[sign - 1] >= kinds.DIGIT)
    counts |= (category == "Pd") & (next_category == "Sc")  # "-₹5"
    hashes = np.zeros(batch.sentences, np.uint64)
    tagged = _tagged(scramble(code[sign].view(np.uint64)), place)
    np.add.at(hashes, sentence[counts], scramble(tagged)[counts])
    return hashes


def _categories(code: Ints) -> Array:
    return np.array(list(map(_category, code.tolist())), "U2")


@lru_cache(maxsize=1 << 10)
def _category(point: int) -> str:
    """Unicode's, but for the signs that it files under punctuation and symbols the other way."""
    character = chr(point)
    return {"%": "Sm", "‰": "Sm", "٪": "Sm", "|": "Po"}.get(
        character, unicodedata.category(character)
    )


def _holds_phrase(batch: Batch, phrases: tuple[str, ...]) -> Bools:
    words, listed = batch.reading.words, _phrase_lexicon(phrases)
    column = np.zeros(len(batch.reading.text_language), np.intp)
    roles, length = listed.phrase_roles(words, listed.index.find(words.hash), column)
    first = where(roles & BOILERPLATE)
    # A phrase may run over an end mark, and then both sentences go.
    edges = np.bincount(first, minlength=len(roles) + 1)
    edges -= np.bincount(first + length[first], minlength=len(roles) + 1)
    covered = offsets_of(edges.cumsum() > 0)
    start = batch.sentence_first_word
    holds: Bools = covered[start + batch.sentence_words] > covered[start]
    return holds


@lru_cache(maxsize=8)
def _phrase_lexicon(phrases: tuple[str, ...]) -> Lexicon:
    count = len(phrases)
    return build_lexicon(phrases, np.full(count, BOILERPLATE), np.zeros(count, np.intp), 1)
