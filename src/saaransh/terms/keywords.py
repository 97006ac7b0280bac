"""The key words and phrases of one text.

A phrase scores its occurrences, in any inflected form, times 1 + log2(its key words), and up to
twice that for appearing early.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from saaransh.arrays import (
    Bools,
    Floats,
    Hashes,
    Ints,
    chain,
    equal_runs,
    offsets_of,
    scramble,
    sizes_of,
    where,
)
from saaransh.terms.inflection import base_forms, is_acronym, is_long_enough, loosely, spellings
from saaransh.text.languages import guests, languages
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import ABBREVIATION, QUOTATIVE, SPEECH_VERB

_LONGEST_PHRASE = 4
_OPENING_WORDS = 50  # the bonus for appearing early has halved by then


@dataclass(frozen=True)
class _Phrases:
    """Candidates, each with its occurrences."""

    occurrence_word: Ints  # where it starts
    phrase_occurrence: Ints  # offsets
    phrase_words: Ints
    phrase_score: Floats


def find_keyphrases(batch: Batch, top: int) -> list[str]:
    """The best phrases of a batch of one article, none of them part of another."""
    stem, is_key = _read_stems(batch)
    phrases = _find_phrases(batch, stem, is_key)
    chosen: list[str] = []
    word_taken = np.zeros(len(stem), np.bool_)
    stems_alone, stems_taken = set[int](), set[int]()
    first_word = phrases.occurrence_word[phrases.phrase_occurrence[:-1]]
    for phrase in np.lexsort((first_word, -phrases.phrase_score)):
        start = phrases.occurrence_word[slice(*phrases.phrase_occurrence[phrase : phrase + 2])]
        word = start[:, None] + np.arange(phrases.phrase_words[phrase])
        stems = set(stem[word[0][is_key[word[0]]]].tolist())
        overlaps = word_taken[word].any(axis=1).mean() >= 0.5
        if overlaps or stems <= stems_taken or stems & stems_alone:
            continue
        chosen.append(_usual_form(batch, word))
        if len(chosen) == top:
            break
        word_taken[word] = True
        stems_taken |= stems
        if len(stems) == 1:
            stems_alone |= stems
    return chosen


def _read_stems(batch: Batch) -> tuple[Hashes, Bools]:
    """For each word, a hash that its inflected forms share, and whether it can be a keyword."""
    language = int(batch.article_language[0])
    _, example, distinct, count = np.unique(
        batch.word_hash, return_index=True, return_inverse=True, return_counts=True
    )
    words = spellings(batch, example)
    forms = [base_forms(word, language) for word in words]
    support = Counter[str]()
    for own, occurrences in zip(forms, count.tolist(), strict=True):
        support.update(dict.fromkeys(own, occurrences))
    number = {form: at for at, form in enumerate(sorted(support), 1)}
    stem = [number[max(own, key=lambda form: (support[form], form))] for own in forms]

    plain = _plain_words(language)
    is_plain = np.array([not plain.isdisjoint(own) for own in forms])
    is_whole = np.array([is_long_enough(word) for word in words])
    is_number = np.array([word[0].isdigit() for word in words])
    is_listed = batch.word_is_stop | (batch.word_roles & (SPEECH_VERB | QUOTATIVE) > 0)
    is_listed |= (batch.word_roles & ABBREVIATION > 0) & (_character_after(batch) == ord("."))
    is_key = ((is_whole & ~is_plain & ~is_number)[distinct] & ~is_listed) | is_acronym(batch)
    if languages()[language].script not in ("LATIN", ""):
        # These languages end a sentence with its verb.
        is_key[batch.sentence_word[1:][batch.sentence_words > 2] - 1] = False
    if not is_key.any():
        is_key = ~is_number[distinct] & ~batch.word_is_stop
    return scramble(np.array(stem, np.uint64))[distinct], is_key


@cache
def _plain_words(language: int) -> frozenset[str]:
    own = languages()[language]
    listed = " ".join(each.plain_words for each in (own, *guests(own)))
    # Case endings stack on the pronouns of Indian languages, beyond what a list can hold.
    # A language that we have no file for shares many with the one whose script it uses.
    indian = [own] if own.script else [own, *guests(own)]
    inflecting_stop_words = " ".join(each.stop_words for each in indian if each.script != "LATIN")
    return frozenset(map(loosely, f"{listed} {inflecting_stop_words}".split()))


def _character_after(batch: Batch) -> Ints:
    words = batch.reading.words
    return words.characters.code[words.end[batch.word_source]]


def _find_phrases(batch: Batch, stem: Hashes, is_key: Bools) -> _Phrases:
    """Key words, and the runs from one to another that repeat or are capitalized as names."""
    words, after = batch.reading.words, _character_after(batch)
    start, end = words.start[batch.word_source], words.end[batch.word_source]
    kind = words.characters.kind
    joins_next = (kind[end] == kinds.SPACE) | (kind[end] == kinds.NEWLINE) | (after == ord("-"))
    joins_next[:-1] &= start[1:] - end[:-1] == 1
    joins_next[batch.sentence_word[1:] - 1] = False
    is_name = is_key & (kind[start] == kinds.UPPER)
    keys_before, names_before = offsets_of(is_key), offsets_of(is_name)

    columns = []
    word = where(is_key)
    hashes = stem[word]
    for size in range(1, _LONGEST_PHRASE + 1):
        keys = keys_before[word + size] - keys_before[word]
        whole = where(is_key[word + size - 1] & (keys >= size - 1))
        order, starts_phrase = equal_runs(hashes[whole], np.zeros_like(whole))
        first = whole[order[starts_phrase]]
        count = sizes_of(np.append(where(starts_phrase), len(order)))
        named = names_before[word[first] + size] - names_before[word[first]] == size
        # A name said once should not outrank the topic.
        weight = np.where(count > 1, 1 + np.log2(keys[first]), 1.25 * named if size > 1 else 1)
        score = count * weight * (1 + _OPENING_WORDS / (_OPENING_WORDS + word[first]))
        kept = score > 0
        occurrence = word[whole[order]][kept.repeat(count)]
        columns.append((occurrence, count[kept], np.full(kept.sum(), size), score[kept]))
        longer = joins_next[word + size - 1]
        word = word[longer]
        hashes = chain(hashes[longer], stem[word + size])
    occurrence, count, length, score = map(np.concatenate, zip(*columns, strict=True))
    return _Phrases(occurrence, offsets_of(count), length, score)


def _usual_form(batch: Batch, word: Ints) -> str:
    """Of (occurrences, words), the shortest common spelling, which is the least inflected."""
    words = batch.reading.words
    starts = words.start[batch.word_source[word[:, 0]]].tolist()
    ends = words.end[batch.word_source[word[:, -1]]].tolist()
    seen = Counter(" ".join(batch.text[a:b].split()) for a, b in zip(starts, ends, strict=True))
    most = max(seen.values())
    # An English inflection can be a word in its own right, as "building" is.
    common = [form for form, count in seen.items() if 3 * count >= most or not form.isascii()]
    return min(common, key=lambda form: (len(form), not form.islower(), -seen[form]))
