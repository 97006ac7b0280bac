"""What articles are compared by: the sounds of their words, and the hashes of their sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import (
    Array,
    Hashes,
    Ints,
    chain,
    equal_runs,
    running_totals,
    sums,
    where,
)
from saaransh.pipeline.candidates import find_candidates
from saaransh.pipeline.inputs import Article, in_batches
from saaransh.pipeline.workers import map_in_order
from saaransh.terms.inflection import spellings
from saaransh.terms.sounds import sound_forms
from saaransh.text.sentences import Batch, read_batch


class Kind(NamedTuple):
    """A kind of term: the first letters of one form of a word, which leaves its endings out."""

    form: str  # a field of `SoundForms`
    letters: int
    weight: float
    rare_share: float  # of articles that hold one of these that is not known to be common
    next_letters: int = 0  # of the following word, for a pair


# Any one form matches many words by chance, but seldom the same ones as the others do.
KINDS = (
    Kind("key", 3, 2.0, 0.015),
    Kind("key", 5, 1.5, 0.005),
    Kind("key", 3, 2.0, 0.003, next_letters=2),
    Kind("voiced", 2, 3.0, 0.02),
    Kind("voiced", 4, 1.0, 0.005),
    Kind("vowelled", 3, 1.5, 0.015),
    Kind("number", 2, 3.0, 0.01),
)
TERM_ROW = np.dtype(
    [("article", "i4"), ("hash", "u8"), ("count", "f2"), ("kind", "i1"), ("in_headline", "?")]
)
SENTENCE_ROW = np.dtype([("article", "i4"), ("hash", "u8"), ("words", "i4")])

_KEY_WORDS = 250  # of an article; news tells its story first, and a long tail only adds chance
_OPENING_WORDS = 25  # count up to twice, as a title's do
_HEADLINE_WORDS = 14  # of the opening, where there is no title
_TAIL_WORDS = 12  # stand for a sentence, whatever dateline it was given
_LETTERS = 8  # at most, in a term
_MOST_CACHED = 500_000


class Profiles(NamedTuple):
    article_language: Ints
    terms: Array  # a `TERM_ROW` for each distinct term of each article
    sentences: Array  # a `SENTENCE_ROW` for each sentence of prose, in order


def read_profiles(articles: Sequence[Article], jobs: int) -> Profiles:
    parts, done = list(map_in_order(_Reader(), in_batches(articles), jobs)), 0
    for part in parts:
        part.terms["article"] += done
        part.sentences["article"] += done
        done += len(part.article_language)
    return Profiles(*map(np.concatenate, zip(*parts, strict=True)))


class _Reader:
    """Keeps the terms of the words that it has met, since most come again in each batch."""

    def __init__(self) -> None:
        self._known: dict[int, bytes] = {}

    def __call__(self, articles: list[Article]) -> Profiles:
        count = len(articles)
        texts = [each.title for each in articles] + [each.text for each in articles]
        whole = read_batch(texts, [each.lang for each in articles] * 2)
        batch = whole.keep(find_candidates(whole, {}))
        body = batch.keep(where(batch.sentence_article >= count))
        return Profiles(whole.article_language[count:], self._terms(batch), _sentences(body))

    def _terms(self, batch: Batch) -> Array:
        """The batch has the titles, then the texts."""
        word = where(~batch.word_is_stop)
        place = running_totals(np.ones(len(word), np.intp), batch.word_article[word])
        is_text, article = np.divmod(batch.word_article[word], batch.articles // 2)
        kept = where(place <= _KEY_WORDS)
        kept = kept[article[kept].argsort(kind="stable")]
        word, place, is_text, article = word[kept], place[kept], is_text[kept], article[kept]
        has_title = sums(article, is_text == 0, batch.articles) > 0
        in_headline = np.where(has_title[article], is_text == 0, place <= _HEADLINE_WORDS)

        own, as_next = self._hashes(batch, word)
        follows = (np.roll(word, -1) == word + 1) & (np.roll(article, -1) == article)
        for column, kind in enumerate(KINDS):
            if kind.next_letters:
                first, second = own[:, column], np.roll(as_next[:, column], -1)
                own[:, column] = chain(first, second) * (follows & (first > 0) & (second > 0))
        at, of_kind = own.nonzero()
        order, starts = equal_runs(own[at, of_kind], article[at])
        at, of_kind, term = at[order], of_kind[order], starts.cumsum() - 1
        rows = np.empty(np.count_nonzero(starts), TERM_ROW)
        rows["article"], rows["kind"] = article[at[starts]], of_kind[starts]
        rows["hash"] = own[at[starts], of_kind[starts]]
        rows["count"] = sums(term, 1 + _OPENING_WORDS / (_OPENING_WORDS + place[at]), len(rows))
        rows["in_headline"] = sums(term, in_headline[at], len(rows)) > 0
        return rows

    def _hashes(self, batch: Batch, word: Ints) -> tuple[Hashes, Hashes]:
        """Two of (words, kinds): its own term, and what it adds to a pair. 0 stands for none."""
        if len(self._known) > _MOST_CACHED:
            self._known.clear()
        distinct, example, which = np.unique(batch.word_hash[word], True, True)
        hashes = distinct.tolist()
        new = [at for at, each in enumerate(hashes) if each not in self._known]
        found = map(bytes, _word_hashes(spellings(batch, word[example[new]])))
        self._known.update(zip((hashes[at] for at in new), found, strict=True))
        flat = np.frombuffer(b"".join(map(self._known.__getitem__, hashes)), np.uint64)
        table = flat.reshape(-1, 2, len(KINDS))
        return table[which, 0], table[which, 1]


def _word_hashes(words: list[str]) -> Hashes:
    codes = {
        name: np.array(forms, f"U{_LETTERS}")
        .view(np.uint32)
        .reshape(-1, _LETTERS)
        .astype(np.uint64)
        for name, forms in sound_forms(words)._asdict().items()
    }
    hashes = np.zeros((len(words), 2, len(KINDS)), np.uint64)
    for column, kind in enumerate(KINDS):
        code = codes[kind.form]
        for side, letters in enumerate((kind.letters, kind.next_letters)):
            term = np.full(len(words), column + 1, np.uint64)
            for letter in code.T[: _LETTERS if kind.form == "number" else letters]:
                term = chain(term, letter)
            hashes[:, side, column] = term * (code[:, letters - 1] > 0)
    return hashes


def _sentences(body: Batch) -> Array:
    total = np.concatenate((np.zeros(1, np.uint64), body.word_hash.cumsum()))
    end = body.sentence_word[1:]
    rows = np.empty(body.sentences, SENTENCE_ROW)
    rows["article"], rows["words"] = body.sentence_article - body.articles // 2, body.sentence_words
    rows["hash"] = total[end] - total[end - body.sentence_words.clip(max=_TAIL_WORDS)]
    return rows
