"""What a method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from saaransh.arrays import Floats, Ints
from saaransh.options import LENGTH_OPTIONS, Options
from saaransh.ranking.budget import Budget
from saaransh.terms.corpus import CorpusTerms
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch


class Ranking(NamedTuple):
    score: Floats  # (sentences,) shown to the user
    priority: Floats  # (sentences,) the order of choosing, highest first; see `selection.select`


def query_bonus(relevance: Floats) -> Floats:
    """Lifts any match above every score between 0 and 1, and a good match above a poor one."""
    return (relevance > 0) + 8 * relevance


@dataclass(frozen=True)
class Task:
    """Articles to summarize. Each has at least one sentence, and each sentence a word."""

    batch: Batch
    budget: Budget
    options: Options
    titles: Sequence[str]  # (articles,) empty where there is none
    matches: Matches | None = None  # None without a query
    corpus: CorpusTerms | None = None
    in_order: ClassVar[bool] = True  # whether the sentences are whole documents, as written

    @property
    def relevance(self) -> Floats | None:
        return self.matches.relevance if self.matches else None

    def steer(self, score: Floats) -> Floats:
        """Scores raised so that sentences which answer the query come first."""
        if self.relevance is None:
            return score
        starts, article = self.batch.article_sentence[:-1], self.batch.sentence_article
        spread = np.maximum.reduceat(score, starts) - np.minimum.reduceat(score, starts)
        unit = np.where(spread > 0, spread, 1)[article]
        raised: Floats = score + unit * query_bonus(self.relevance)
        return raised

    def by_score(self, score: Floats) -> Ranking:
        return Ranking(score, self.steer(score))

    def regroup(self, sentence: Ints, article_sentence: Ints, budget: Budget) -> Self:
        """The same work on some of the sentences, cut into articles by new offsets."""
        origin = self.batch.sentence_article[sentence[article_sentence[:-1]]]
        return replace(
            self,
            batch=self.batch.keep(sentence, article_sentence),
            budget=budget,
            titles=[self.titles[article] for article in origin.tolist()],
            matches=self.matches.keep(sentence) if self.matches else None,
        )

    def join(self, first: Ints) -> Self:
        """The same work with each of these sentences joined to those up to the next."""
        cost = np.add.reduceat(self.budget.sentence_cost, first)
        return replace(
            self,
            batch=self.batch.join(first),
            budget=replace(self.budget, sentence_cost=cost),
            matches=self.matches.join(first) if self.matches else None,
        )

    def places(self) -> tuple[Ints, Ints]:
        """How many sentences, and how many words, stand before each in its document."""
        batch = self.batch
        words_before = batch.sentence_word[:-1] - batch.sentence_word[batch.sentence_document]
        return batch.sentence_place, words_before

    def extent(self) -> tuple[Ints, Ints]:
        """How many words of its whole document stand before each sentence, and how many after."""
        before, length = self.places()[1], self.batch.sentence_words
        document = self.batch.sentence_document
        return before, np.bincount(document, length).astype(np.intp)[document] - before - length

    @property
    def fills(self) -> bool:
        """Whether a cap was asked for, and so is to be used."""
        return not self.budget.exact and not self.options.keys().isdisjoint(LENGTH_OPTIONS)


@dataclass(frozen=True, kw_only=True)
class Excerpt(Task):
    """Pieces of a long text. They were cut anywhere, so coming first in one is no merit."""

    in_order: ClassVar[bool] = False
    opening_start: Ints  # where each document's opening sentence starts, in `batch.text`

    def places(self) -> tuple[Ints, Ints]:
        """All but the openings count as a third sentence, 40 words in."""
        later = ~np.isin(self.batch.sentence_start, self.opening_start)
        return 2 * later, 40 * later

    def extent(self) -> tuple[Ints, Ints]:
        batch, words = self.batch, self.batch.reading.words
        text, first = words.characters.text_at(batch.sentence_start), batch.sentence_first_word
        return first - words.text_word[text], words.text_word[
            text + 1
        ] - first - batch.sentence_words
