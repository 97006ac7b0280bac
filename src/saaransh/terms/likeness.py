"""Which words of a text are like a query's: by their letters, their base forms or their sound."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
lazy from rapidfuzz.distance import OSA

from saaransh.arrays import Array, Ints, run_offsets, run_starts, sizes_of, spans, where
from saaransh.terms.inflection import base_forms
from saaransh.terms.letters import GAP, all_letters, letters_of
from saaransh.terms.question import MOST_TERMS, Question, Term
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import STOP_WORD
lazy from saaransh.terms.transliteration import sounds_like

SAME = 100  # the likeness of a word to itself, in any form, spelling or script
_ALL_RUNS, _LEAST = 80, 21  # of another word that has all of a term's runs; less is chance
_SPELLED_ALIKE, _MISTYPED = 5, 7  # letters, under which a slip makes another word
_LONGEST_WORD = 60
_RUN_BITS, _FILTER_BITS = 24, 16
_FILTER_FACTOR = np.uint32(0x9E3779B1)


class Hits(NamedTuple):
    word: Ints  # in `reading.words`
    sentence: Ints
    term: Ints  # in its article's question
    likeness: Ints


def find_hits(batch: Batch, questions: Sequence[tuple[Question, int]], asked: Ints) -> Hits:
    """`questions` come with the language of their articles, and `asked` is each article's."""
    word, term, shared, opens = _by_letters(batch, [each for each, _ in questions], asked)
    inside, sentence = _content_words(batch, word)
    word, term, shared, opens = word[inside], term[inside], shared[inside], where(opens[inside])
    likeness = np.where(shared >= _LEAST, shared, 0)
    own = asked[batch.sentence_article[sentence[opens]]].tolist()
    is_same = [
        _is_same(spelling, questions[at][0].terms[number].word, questions[at][1])
        for spelling, at, number in zip(
            _spellings(batch, word[opens]), own, term[opens].tolist(), strict=True
        )
    ]
    likeness[opens[np.array(is_same, np.bool_)]] = SAME
    kept = where(likeness)
    found = [Hits(word[kept], sentence[kept], term[kept], likeness[kept])]
    found += _by_sound(batch, questions, asked)
    return Hits(*map(np.concatenate, zip(*found, strict=True))) if found[1:] else found[0]


def _by_letters(
    batch: Batch, questions: Sequence[Question], asked: Ints
) -> tuple[Ints, Ints, Ints, Array]:
    """Words and terms with a run of letters in common, how alike that makes them, and whether they
    open alike. A key is a question's number, then a run."""
    rows = [
        (number << _RUN_BITS | run, at, worth, opens)
        for number, question in enumerate(questions)
        for at, term in enumerate(question.terms)
        for run, worth, opens in _rows(term)
    ]
    table = np.fromiter(chain.from_iterable(sorted(rows)), np.intp).reshape(len(rows), -1)
    row_key, row_term, row_worth, row_opens = table.T
    letters = all_letters(batch.reading.words).astype(np.uint32)
    gap = where(letters == GAP)
    run = letters[:-2] << 16 | letters[1:-1] << 8 | letters[2:]
    is_wanted = np.zeros(1 << _FILTER_BITS, np.bool_)
    is_wanted[_slot((row_key % (1 << _RUN_BITS)).astype(np.uint32))] = True
    at = where(is_wanted.take(_slot(run)))
    key = run[at].astype(np.intp)
    if len(questions) > 1:
        article_gap = gap[batch.sentence_first_word[batch.article_sentence[1:-1]]]
        cuts = np.concatenate(([0], at.searchsorted(article_gap), [len(at)]))
        key |= (asked << _RUN_BITS).repeat(sizes_of(cuts))
    first = row_key.searchsorted(key)
    found = where(row_key.take(first, mode="clip") == key)
    first, at = first[found], at[found]
    count = row_key.searchsorted(key[found], "right") - first
    row = spans(first, count)
    pair = (gap.searchsorted(at, "right") - 1).repeat(count) * MOST_TERMS + row_term[row]
    order = pair.argsort(kind="stable")
    pair, row = pair[order], row[order]
    start = run_offsets(run_starts(pair))[:-1]
    word, term = np.divmod(pair[start], MOST_TERMS)
    shared = np.minimum(np.add.reduceat(row_worth[row], start) >> 8, _ALL_RUNS)
    return word, term, shared, np.add.reduceat(row_opens[row], start) > 0


@lru_cache(maxsize=1 << 14)
def _rows(term: Term) -> list[tuple[int, int, bool]]:
    """Each run, its worth in 256ths of likeness, and whether a form of the term opens with it."""
    worth = (_ALL_RUNS << 8) // len(term.runs) if term.script else 0  # 1991 is not nearly 1990
    runs = dict.fromkeys(term.openings, 0) | dict.fromkeys(term.runs, worth)
    return [(run, each, run in term.openings) for run, each in runs.items()]


def _slot(run: Array) -> Array:
    slot: Array = (run * _FILTER_FACTOR) >> (32 - _FILTER_BITS)
    return slot


def _content_words(batch: Batch, word: Ints) -> tuple[Ints, Ints]:
    """Which of these are in the batch and no stop words, unless in capitals; their sentences."""
    words = batch.reading.words
    start, last = words.start[word], words.end[word] - 1
    counts = (batch.reading.word_roles[word] & STOP_WORD) == 0
    counts |= (words.characters.kind[last] == kinds.UPPER) & (last > start)
    content = where(counts)
    inside, sentence = batch.locate(start[content])
    return content[inside], sentence


def _spellings(batch: Batch, word: Ints) -> list[str]:
    text, start = batch.text, batch.reading.words.start[word]
    end = np.minimum(batch.reading.words.end[word], start + _LONGEST_WORD)
    return [text[first:stop] for first, stop in zip(start.tolist(), end.tolist(), strict=True)]


@lru_cache(maxsize=1 << 16)
def _is_same(word: str, term: str, language: int) -> bool:
    """The same word in another form or spelling. The two open alike."""
    if word == term:
        return True
    if _is_spelled_alike(word, term):
        return True
    return not base_forms(word, language).isdisjoint(base_forms(term, language))


def _is_spelled_alike(word: str, term: str) -> bool:
    if len(wanted := letters_of(term)) < _SPELLED_ALIKE or not term[0].isalpha():
        return False
    if (own := letters_of(word)) == wanted:
        return not word.isascii() or len(wanted) >= _MISTYPED  # dinner is no diner
    # An Indian word takes more endings, and joins more words, than any list can hold.
    if not term.isascii() and own.startswith(wanted):
        return True
    is_near = abs(len(own) - len(wanted)) <= 1 and own[-1:] == wanted[-1:]
    return len(wanted) >= _MISTYPED and is_near and OSA.distance(own, wanted) <= 1


def _by_sound(batch: Batch, questions: Sequence[tuple[Question, int]], asked: Ints) -> list[Hits]:
    """Each term against the words of its articles that are in another script."""
    words, names = batch.reading.words, ("", *kinds.scripts())
    typed = {term.script for question, _ in questions for term in question.terms} - {""}
    is_other = np.array([bool(name and typed - {name}) for name in names])
    script = kinds.ALPHABET.script[words.characters.code[words.start]]
    if not len(word := where(is_other.take(script))):
        return []
    is_spelled = words.characters.kind[words.start[word]] > kinds.DIGIT
    word = word[is_spelled & ((batch.reading.word_roles[word] & STOP_WORD) == 0)]
    inside, sentence = batch.locate(words.start[word])
    word = word[inside]
    word_cell = asked[batch.sentence_article[sentence]] * len(names) + script[word]
    found = []
    for cell in where(np.bincount(word_cell)).tolist():
        number, own = divmod(cell, len(names))
        question, language = questions[number]
        terms = {
            at: t.word for at, t in enumerate(question.terms) if t.script not in ("", names[own])
        }
        if terms:
            here = where(word_cell == cell)
            place, term, is_sure = sounds_like(_spellings(batch, word[here]), terms, language)
            likeness = np.where(is_sure, SAME, _ALL_RUNS // 2)
            found.append(Hits(word[here[place]], sentence[here[place]], term, likeness))
    return found
