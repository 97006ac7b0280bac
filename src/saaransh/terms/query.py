"""How well each sentence answers a query.

A sentence earns for each term that it holds, the more for a rare one, and a part of that for each
that only stands near it. Arrays of two dimensions are (terms, sentences), and hold whole numbers.
"""

from collections.abc import Sequence

import numpy as np

from saaransh.arrays import Array, Bools, Floats, Ints, sums, where
from saaransh.terms.likeness import SAME, Hits, find_hits
from saaransh.terms.matches import Matches
from saaransh.terms.question import Question, read_question
from saaransh.text.languages import languages
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds

# The log odds of holding the answer, fitted to Hindi, Telugu and English questions. The first three
# are for a term by its rarity; the subject of a passage counts however often it is named.
_OWN, _BEFORE, _AROUND, _SUBJECT, _NUMBER = 1.05, 1.2, 1.3, 2.8, 1.8
_FAST_FADE, _SLOW_FADE = 40, 4  # of likeness, from one sentence to the next
_NEW_LINE, _NEW_DOCUMENT = 12, 100  # further, in sentences
_SPAN = 6.0  # in log odds: a sentence this far behind the best has no relevance
_FULL_WORD = 6  # letters: a shorter word is less of a question
_FOREIGN = 0.4
# The share of a query that a real match has, counting by half what only stands near it.
_REAL = 0.36


def match_words(batch: Batch, queries: Sequence[str]) -> Matches:
    """Each article has its own query, which may be empty."""
    numbers: dict[tuple[str, int], int] = {}
    pairs = zip(queries, batch.article_language.tolist(), strict=True)
    asked = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
    questions = [(read_question(*pair), pair[1]) for pair in numbers]
    if not (terms := max(len(question.terms) for question, _ in questions)):
        nothing = np.zeros(batch.sentences)
        return Matches(nothing, nothing, nothing > 0, asked[:0], nothing[:0])
    hits = find_hits(batch, questions, asked)
    own = np.zeros((terms, batch.sentences), np.intp)
    np.maximum.at(own, (hits.term, hits.sentence), hits.likeness)
    before, around = _context(batch, own)

    article, starts = batch.sentence_article, batch.article_sentence[:-1]
    size = np.array([_sizes(*each, terms) for each in questions]).T[:, asked]
    holding = np.add.reduceat(own, starts, axis=1) / SAME
    rarity = np.log((batch.article_sentences + 1) / (holding + 0.5)) * np.sqrt(size)
    weight = rarity / (SAME * np.sqrt(_total(rarity) + 1e-9))
    whole, size = _total(size)[article] + 1e-9, size[:, article] / SAME
    subject = _total(size * around)
    odds = _total(weight[:, article] * (_OWN * own + _BEFORE * before + _AROUND * around))
    odds += _SUBJECT * subject / np.sqrt(whole)
    if any(wants_number := [question.wants_number for question, _ in questions]):
        odds += _NUMBER * (np.array(wants_number)[asked[article]] & _has_new_number(batch, hits))
    merit = (1 - (np.maximum.reduceat(odds, starts)[article] - odds) / _SPAN).round(9)

    likest = np.maximum.reduce(own)
    is_enough = _total(size * own) + subject >= 2 * _REAL * whole
    counts = (np.maximum.reduceat(likest, starts) == SAME)[article] & (likest >= SAME // 2)
    relevance = _from_best(np.where(counts, merit, -np.inf), batch)
    order = hits.word.argsort(kind="stable")
    hit_weight = hits.likeness**2 * weight[hits.term, article[hits.sentence]]
    is_real = is_enough & (likest == SAME)
    return Matches(relevance, merit, is_real, hits.word[order], hit_weight[order])


def _from_best(merit: Floats, batch: Batch) -> Floats:
    """Moved so that each article's best is 1, and none is under 0."""
    best = np.maximum.reduceat(merit, batch.article_sentence[:-1])
    moved: Floats = np.maximum(1 - (np.maximum(best, -1e9)[batch.sentence_article] - merit), 0)
    return moved


def _sizes(question: Question, language: int, terms: int) -> list[float]:
    """How much of the question each term is. In another script, mostly names can be found."""
    scripts = ("", languages()[language].script)
    sizes = [
        min(len(term.letters) / _FULL_WORD, 1)
        * (1 if term.script in scripts or term.word in question.names else _FOREIGN)
        for term in question.terms
    ]
    return sizes + [0] * (terms - len(sizes))


def _total(values: Array) -> Floats:
    """Over terms, in order, so that the empty rows that other questions add change no bit."""
    total: Floats = np.add.accumulate(values)[-1]
    return total


def _context(batch: Batch, own: Ints) -> tuple[Ints, Ints]:
    """Each term's likeness, faded with distance: quickly after its word, and slowly around it.

    Adding the distance from the start turns "the best so far, faded" into a running maximum.
    """
    line_end = where(batch.reading.words.characters.kind == kinds.NEWLINE)
    step = np.where(batch.sentence_place == 0, _NEW_DOCUMENT, 1)
    if len(line_end):
        line = line_end.searchsorted(batch.sentence_start)
        step[1:] += _NEW_LINE * (line[1:] > line_end.searchsorted(batch.sentence_end[:-1]))
    distance = step.cumsum()
    fast, slow = _FAST_FADE * distance, _SLOW_FADE * distance
    before = np.maximum.accumulate(own + fast, axis=1) - fast
    earlier = np.maximum.accumulate(own + slow, axis=1) - slow
    later = np.maximum.accumulate((own - slow)[:, ::-1], axis=1)[:, ::-1] + slow
    return before, np.maximum(earlier, later)


def _has_new_number(batch: Batch, hits: Hits) -> Bools:
    """One that the question does not have."""
    words = batch.reading.words
    is_number = words.characters.kind[words.start] == kinds.DIGIT
    is_number[hits.word] = False
    return sums(batch.word_sentence, is_number[batch.word_source], batch.sentences) > 0
