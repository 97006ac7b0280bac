"""Which words can be keywords, and which are forms of one word."""

from itertools import chain as flatten
from typing import NamedTuple

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Hashes,
    Ints,
    chain,
    equal_runs,
    first_maxima,
    offsets_of,
    owners,
    sizes_of,
    spans,
    sums,
)
from saaransh.terms.inflection import is_acronym, spellings
from saaransh.terms.keywords import vocabulary
from saaransh.text.languages import languages
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import ABBREVIATION, DATE, QUOTATIVE, SPEECH_VERB


class KeyWords(NamedTuple):
    """Each array has an element for each word of the batch, unless it is named for a term.

    A term is one spelling in one article. Terms are numbered in reading order.
    """

    start: Ints  # in the text
    end: Ints
    term: Ints
    stem: Ints  # a number that its inflected forms in the article share
    is_key: Bools
    is_capitalized: Bools
    joins_next: Bools  # with only a blank or a hyphen between
    term_article: Ints
    term_entry: Ints
    entries: list[vocabulary.Entry]  # shared by the whole batch


def read_key_words(batch: Batch) -> KeyWords:
    words = batch.reading.words
    _, code, kind, _ = words.characters
    start, end = words.start[batch.word_source], words.end[batch.word_source]
    joins_next = (kind[end] == kinds.SPACE) | (kind[end] == kinds.NEWLINE) | (code[end] == ord("-"))
    joins_next[:-1] &= start[1:] - end[:-1] == 1
    joins_next[batch.sentence_word[1:] - 1] = False
    is_capitalized = kind[start] == kinds.UPPER

    term, term_word = classes_of(batch.word_hash, batch.word_article)
    term_article = batch.word_article[term_word]
    term_language = batch.article_language[term_article]
    in_language = chain(batch.word_hash[term_word], term_language.astype(np.uint64))
    _, example, term_entry = np.unique(in_language, return_index=True, return_inverse=True)
    spelled = spellings(batch, term_word[example])
    entries = list(map(vocabulary.look_up, spelled, term_language[example].tolist(), strict=True))
    traits = np.array([entry[0] for entry in entries], np.uint8)[term_entry][term]

    is_listed = batch.word_is_stop | (batch.word_roles & (SPEECH_VERB | QUOTATIVE) > 0)
    is_listed |= (batch.word_roles & DATE > 0) & (kind[start] != kinds.LOWER)
    is_short = (code[end] == ord(".")) | (kind[start] == kinds.CASELESS)
    is_listed |= (batch.word_roles & ABBREVIATION > 0) & is_short
    # An ending is tied with a hyphen to a number or a Latin word: "2019-ലെ".
    is_tied = (code[start - 1] == ord("-")) & (kind[start] == kinds.CASELESS)
    is_tied &= (kind[start - 2] >= kinds.DIGIT) & (kind[start - 2] < kinds.CASELESS)
    is_listed |= (traits & vocabulary.FRAGMENT > 0) | is_tied
    is_general = (traits & vocabulary.PLAIN > 0) | _is_verb(
        batch, term, traits, is_capitalized, joins_next
    )
    is_key = ~is_listed & ~is_general
    # As "New" is in "New York".
    opens_name = joins_next & is_capitalized & np.roll(is_capitalized & is_key, -1)
    opens_name[batch.sentence_word[:-1]] = False
    is_key |= (opens_name & ~is_listed) | is_acronym(batch)
    has_none = sums(batch.word_article, is_key, batch.articles) == 0
    is_key |= has_none[batch.word_article] & ~batch.word_is_stop & (kind[start] != kinds.DIGIT)

    stem = _stems([entry[1] for entry in entries], term_entry, np.bincount(term), term_article)[
        term
    ]
    return KeyWords(
        start,
        end,
        term,
        stem,
        is_key,
        is_capitalized,
        joins_next,
        term_article,
        term_entry,
        entries,
    )


def classes_of(hashes: Hashes, article: Ints) -> tuple[Ints, Ints]:
    """A number for each hash that its equals in the article share, and the first of each number.

    The numbers rise in reading order.
    """
    order, starts_class = equal_runs(hashes, article)
    first = np.empty_like(order)
    first[order] = order[starts_class][starts_class.cumsum() - 1]
    is_first = first == np.arange(len(first))
    return (is_first.cumsum() - 1)[first], is_first.nonzero()[0]


def _stems(
    entry_bases: list[list[str]], term_entry: Ints, term_count: Ints, term_article: Ints
) -> Ints:
    """For each term, a number for the one of its base forms that most words may have."""
    entry_base = offsets_of(np.array(list(map(len, entry_bases))))
    bases = np.fromiter(map(hash, flatten.from_iterable(entry_bases)), np.int64).view(np.uint64)
    term_bases = sizes_of(entry_base)[term_entry]
    term_choice = offsets_of(term_bases)
    choice, choice_term = bases[spans(entry_base[term_entry], term_bases)], owners(term_choice)
    base, first = classes_of(choice, term_article[choice_term])
    support = sums(base, term_count[choice_term], len(first))
    return base[first_maxima(support[base], term_choice)]


def _is_verb(
    batch: Batch, term: Ints, traits: Array, is_capitalized: Bools, joins_next: Bools
) -> Bools:
    """Listed as one, or ending like one, or standing where verbs do most of the time."""

    def follows(trait: int) -> Bools:
        return np.roll((traits & trait > 0) & joins_next, 1)

    def share(flags: Bools) -> Array:
        return (np.bincount(term, flags) / np.bincount(term))[term]

    in_place = follows(vocabulary.VERB_LEAD)
    in_place |= joins_next & np.roll(traits & vocabulary.NOUN_LEAD > 0, -1)
    ends_on_verb = np.array([each.script not in ("LATIN", "") for each in languages()])
    is_clause = batch.sentence_marked & (batch.sentence_words > 2)
    is_clause &= ends_on_verb[batch.article_language][batch.sentence_article]
    in_place[batch.sentence_word[1:][is_clause] - 1] = True
    looks_like = (share(in_place) > 0.5) | (traits & vocabulary.VERB_ENDING > 0)
    is_name = is_capitalized.copy()
    is_name[batch.sentence_word[:-1]] = False
    is_noun = share(is_name | follows(vocabulary.NOUN_LEAD)) >= 0.5
    is_verb: Bools = (looks_like | (traits & vocabulary.VERB > 0)) & ~is_noun
    return is_verb
