"""Which sentences a summary may hold: not debris, not dropped, and not repeats."""

import unicodedata
from functools import lru_cache

import numpy as np

from saaransh.arrays import Bools, Hashes, Ints, equal_runs, offsets_of, scramble, sums, where
from saaransh.options import Options
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import BOILERPLATE, Lexicon, build_lexicon

_QUESTION_MARKS = (ord("?"), ord("؟"))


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
    if not _may_repeat(batch, sentence):
        return sentence
    # Words are tagged with their place in the sentence, so that order matters.
    place = np.arange(len(batch.word_hash)) - batch.sentence_word[batch.word_sentence]
    total = np.concatenate((np.zeros(1, np.uint64), _tagged(batch.word_hash, place).cumsum()))
    hashes = total[batch.sentence_word[1:]] - total[batch.sentence_word[:-1]]
    order, first = equal_runs(hashes[sentence], batch.sentence_article[sentence])
    if not first.all():  # the same words may still say different things
        hashes += _sign_hashes(batch)
        order, first = equal_runs(hashes[sentence], batch.sentence_article[sentence])
    return np.sort(sentence[order[first]])


def _may_repeat(batch: Batch, sentence: Ints) -> bool:
    """Whether two of one article have the same first, middle and last words, as few do."""
    hashes, first = batch.reading.words.hash, batch.sentence_first_word[sentence]
    after_first = batch.sentence_words[sentence] - 1
    sampled = hashes[first] + hashes[first + after_first // 2] + hashes[first + after_first]
    _, is_new = equal_runs(sampled, batch.sentence_article[sentence])
    return not is_new.all()


def _tagged(hashes: Hashes, place: Ints) -> Hashes:
    return scramble(hashes * (2 * place + 1).view(np.uint64))


def _sign_hashes(batch: Batch) -> Hashes:
    """For each sentence, a hash of the signs that carry meaning: `-5`, `5%`, `₹5`, `4/5`, `?`."""
    words = batch.reading.words
    _, code, kind, _ = words.characters
    plain = (batch.reading.sign_kind == kinds.JOINER) | (batch.reading.sign_kind == kinds.COMMA)
    inside, sentence = batch.locate(sign := batch.reading.sign[~plain])
    sign = sign[inside]
    point, which = np.unique(code[sign], return_inverse=True)
    category = np.array([_category(chr(each)) for each in point.tolist()], "U2")[which]
    place = words.start.searchsorted(sign) - batch.sentence_first_word[sentence]
    encloses = (kind[sign] >= kinds.OPENER) & (kind[sign] <= kinds.CLOSER)
    counts = (kind[sign + 1] == kinds.DIGIT) & ~encloses
    counts |= (category == "Sc") | (category == "Sm")  # currency and mathematics
    counts |= (category == "So") & (place > 0)  # degrees and emoji, but not bullets
    counts |= np.isin(code[sign], _QUESTION_MARKS) & (kind[sign - 1] >= kinds.DIGIT)
    before_symbol = (sign + 1 == np.roll(sign, -1)) & np.roll(category == "Sc", -1)
    counts |= (category == "Pd") & before_symbol  # "-₹5"
    hashes = np.zeros(batch.sentences, np.uint64)
    tagged = _tagged(scramble(code[sign].view(np.uint64)), place)
    np.add.at(hashes, sentence[counts], scramble(tagged)[counts])
    return hashes


def _category(character: str) -> str:
    """Unicode's, but for the signs that it files under punctuation and symbols the other way."""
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
