"""The key words and phrases of each article of a batch."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from saaransh.arrays import Ints, run_starts, where
from saaransh.terms.keywords.kin import Kin
from saaransh.terms.keywords.phrases import phrase_bounds
from saaransh.terms.keywords.scores import ranked_terms
from saaransh.terms.keywords.words import KeyWords, read_key_words
from saaransh.text.sentences import Batch


def keyphrases(batch: Batch, top: int) -> list[list[str]]:
    """For each article, its best phrases, of which no two share a word."""
    if not batch.sentence_words.all():
        batch = batch.keep(where(batch.sentence_words))
    if not batch.sentences:
        return [[] for _ in range(batch.articles)]
    words = read_key_words(batch)
    term = ranked_terms(batch, words)
    bounds = _shown_phrases(batch, words)[term]
    article_term = words.term_article[term].searchsorted(np.arange(batch.articles + 1))
    return [
        list(islice(_distinct(batch.text, words, bounds[start:end]), min(top, end - start)))
        for start, end in pairwise(article_term.tolist())
    ]


def find_keyphrases(batch: Batch, top: int) -> list[str]:
    """Those of a batch of one article."""
    return keyphrases(batch, top)[0]


def _shown_phrases(batch: Batch, words: KeyWords) -> Ints:
    """For each term, the first and last words of its longest phrase, in lower case if it can be."""
    first, last = phrase_bounds(batch, words)
    word = where(words.is_key)
    word = word[np.lexsort((words.is_capitalized[word], (first - last)[word], words.term[word]))]
    word = word[run_starts(words.term[word])]
    bounds = np.zeros((len(words.term_article), 2), np.intp)
    bounds[words.term[word]] = np.column_stack((first[word], last[word]))
    return bounds


def _distinct(text: str, words: KeyWords, bounds: Ints) -> Iterator[str]:
    stems_taken, roots_taken = set[int](), Kin()
    for first, last in map(np.ndarray.tolist, bounds):
        own = [word for word in range(first, last + 1) if words.is_key.item(word)]
        stems = set(map(words.stem.item, own))
        if not stems_taken.isdisjoint(stems):
            continue
        roots = [words.entries[words.term_entry.item(words.term.item(word))][2] for word in own]
        if not any(root in roots_taken for root in roots):
            yield " ".join(text[words.start.item(first) : words.end.item(last)].split())
            stems_taken |= stems
            roots_taken.add(roots)
