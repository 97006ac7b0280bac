"""The greedy best extract: the sentences a method would choose if it could see the reference.

Sentences are added while ROUGE-1 + ROUGE-2 F1 rises (Nallapati et al. 2017), in our own words.
A search that is greedy can miss the very best extract, so this ceiling is a little low.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from saaransh.arrays import Floats, Hashes, Ints, chain, equal_runs, owners, run_starts, sums, where
from saaransh.options import Options
from saaransh.pipeline.engine import article_origins, candidate_batch
from saaransh.pipeline.inputs import Article, in_batches
from saaransh.pipeline.stream import read_articles
from saaransh.ranking.budget import plan_budget
from saaransh.ranking.selection import NEVER, grow, select, summary_texts
from saaransh.text.sentences import Batch
from saaransh.text.words.hashing import read_words

_ANY_LENGTH: Options = {"ratio": 1.0}


class _Overlap:
    """The F1 of one n-gram order for each article's growing extract."""

    def __init__(
        self, batch: Batch, ours: tuple[Hashes, Ints], theirs: tuple[Hashes, Ints]
    ) -> None:
        """`ours` has each term's hash and sentence; `theirs` its hash and article."""
        self._article = batch.sentence_article
        article = np.concatenate((self._article[ours[1]], theirs[1]))
        order = article.argsort(kind="stable")
        position, starts = equal_runs(np.concatenate((ours[0], theirs[0]))[order], article[order])
        term, term_type = order[position], starts.cumsum() - 1
        in_reference = term >= len(ours[0])
        self._type_wanted = sums(term_type, in_reference, len(term))
        useful = where(~in_reference & (self._type_wanted[term_type] > 0))
        sentence, term_type = ours[1][term[useful]], term_type[useful]
        # An entry is one type in one sentence.
        entry = where(run_starts(term_type, sentence))
        self._entry_count = np.diff(entry, append=len(useful))
        self._entry_sentence, self._entry_type = sentence[entry], term_type[entry]
        self._sentence_terms = np.bincount(ours[1], minlength=batch.sentences)
        self._hits = np.zeros(batch.articles)
        self._terms = np.bincount(theirs[1], minlength=batch.articles)  # of both sides

    def gains(self) -> Floats:
        hits, terms = self._hits[self._article], self._terms[self._article]
        new = sums(self._entry_sentence, self._new_hits(), len(self._article))
        after = (hits + new) / np.maximum(terms + self._sentence_terms, 1)
        gain: Floats = 2 * (after - hits / np.maximum(terms, 1))
        return gain

    def take(self, sentence: Ints) -> None:
        entry = where(np.isin(self._entry_sentence, sentence))
        new = self._new_hits()[entry]
        self._type_wanted[self._entry_type[entry]] -= new
        self._hits += sums(self._article[self._entry_sentence[entry]], new, len(self._hits))
        self._terms[self._article[sentence]] += self._sentence_terms[sentence]

    def _new_hits(self) -> Floats:
        hits: Floats = np.minimum(self._entry_count, self._type_wanted[self._entry_type])
        return hits


def best_extracts(
    articles: Iterable[Article], references: Iterable[str], options: Options
) -> Iterator[str]:
    """One for each article, no longer than the length in `options`, if there is one."""
    references = iter(references)
    for some in in_batches(articles):
        whole, own = read_articles(some), [next(references) for _ in some]
        batch, sentence = candidate_batch(whole, options)
        origin = article_origins(whole, batch, sentence)
        extracts = _extract(batch, [own[at] for at in origin], options) if origin else []
        by_origin = dict(zip(origin, extracts, strict=True))
        yield from (by_origin.get(at, "") for at in range(whole.articles))


def _extract(batch: Batch, references: list[str], options: Options) -> list[str]:
    budget = plan_budget(batch, options, _ANY_LENGTH)
    # A count of sentences is only a cap here: one more may lower the score.
    cap = replace(budget, unit="words") if budget.exact else budget
    words = read_words(references)
    ours, theirs = (batch.word_hash, batch.word_sentence), (words.hash, owners(words.text_word))
    orders = _Overlap(batch, ours, theirs), _Overlap(batch, _bigrams(*ours), _bigrams(*theirs))

    def gains() -> Floats:
        gain = orders[0].gains() + orders[1].gains()
        return np.where(gain > 0, gain, NEVER)

    def take(sentence: Ints) -> None:
        for order in orders:
            order.take(sentence)

    chosen, truncated = select(batch, cap, grow(batch, cap, gains, take))
    return summary_texts(batch, cap, chosen, truncated)


def _bigrams(word_hash: Hashes, word_group: Ints) -> tuple[Hashes, Ints]:
    first = where(word_group[1:] == word_group[:-1])
    return chain(word_hash[first], word_hash[first + 1]), word_group[first]
