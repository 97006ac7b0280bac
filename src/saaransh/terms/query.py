"""How well each sentence answers a query.

A sentence earns ln(1 + N / n) for each query word that it holds in any inflected form, where n of
its article's N sentences hold that word. Stop words earn nothing. A match also gains half of the
lead that the sentence before it has.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from saaransh.arrays import Floats, Ints, offsets_of, run_starts, sums, where
from saaransh.terms.counts import tabulate
from saaransh.terms.inflection import base_forms, is_acronym, loosely, spellings
from saaransh.terms.matches import Matches
from saaransh.text.languages import languages
from saaransh.text.sentences import Batch, read_batch

_WEAKEST = 0.3  # beside the best match; less is a chance word


def match_words(batch: Batch, queries: Sequence[str]) -> Matches:
    """Each article has its own query, which may be empty."""
    relevance, found = np.zeros(batch.sentences), [batch.word_source[:0]]
    for query in dict.fromkeys(filter(None, queries)):
        asks = np.array([each == query for each in queries])
        sentence = where(asks[batch.sentence_article])
        part = batch.keep(sentence, offsets_of(batch.article_sentences[asks]))
        relevance[sentence] = _relevance(part, query, found)
    word = np.sort(np.concatenate(found))
    return Matches(relevance, relevance > 0, word, np.ones(len(word)))


def _relevance(batch: Batch, query: str, found: list[Ints]) -> Floats:
    """From 0 to 1 at an article's best sentence; all 0 in an article that does not match."""
    score = np.zeros(batch.sentences)
    counts_as_match = ~batch.word_is_stop | is_acronym(batch)
    word_language = batch.article_language[batch.word_article]
    for language in set(batch.article_language.tolist()):
        word = where(counts_as_match & (word_language == language))
        word, term = _matches(batch, word, query, language)
        score += _score(batch, word, term)
        found.append(batch.word_source[word])
    # What a sentence asks about is often named in the one before.
    before = np.roll(score, 1) * (batch.sentence_place > 0)
    score += (score > 0) * np.maximum(before - score, 0) / 2
    best = np.maximum.reduceat(score, batch.article_sentence[:-1])
    relevance: Floats = score / np.where(best > 0, best, 1)[batch.sentence_article]
    return relevance * (relevance >= _WEAKEST)


@lru_cache(maxsize=64)
def _query_terms(query: str, language: int) -> dict[str, int]:
    """For each base form of the query's words, the number of the word. Repeats share one."""
    batch = read_batch([query], [languages()[language].code])
    terms: dict[str, int] = {}
    for number, word in enumerate(spellings(batch, where(~batch.word_is_stop | is_acronym(batch)))):
        forms = base_forms(word, language)
        term = min(terms.get(form, number) for form in forms)
        for form in forms:
            terms.setdefault(form, term)
    return terms


def _matches(batch: Batch, word: Ints, query: str, language: int) -> tuple[Ints, Ints]:
    """Those of these words that match the query, and the query word that each matches."""
    terms = _query_terms(query, language)
    # Inflection leaves the first letter alone, which rules out most words at once.
    words, initials = batch.reading.words, {form[:1] for form in terms}
    first_code = words.characters.code[words.start[batch.word_source[word]]]
    possible = np.bincount(first_code) > 0
    possible[possible] = [loosely(chr(code))[:1] in initials for code in where(possible).tolist()]
    word = word[possible[first_code]]

    _, example, distinct = np.unique(batch.word_hash[word], return_index=True, return_inverse=True)
    found = [
        min((terms[form] for form in base_forms(spelling, language) if form in terms), default=-1)
        for spelling in spellings(batch, word[example])
    ]
    term = np.array(found, np.intp)[distinct]
    return word[term >= 0], term[term >= 0]


def _score(batch: Batch, word: Ints, term: Ints) -> Floats:
    order = term.argsort(kind="stable")
    counts = tabulate(batch, word[order], run_starts(term[order], batch.word_article[word[order]]))
    sentences = batch.article_sentences[batch.word_article[counts.term_word]]
    rarity = np.log1p(sentences / counts.term_sentences)
    return sums(counts.entry_sentence, rarity[counts.entry_term], batch.sentences)
