"""Counts how common each word and pair is, and how it and its sentences fare in summaries."""

from collections.abc import Iterable, Iterator

import numpy as np

from saaransh.arrays import Array, Hashes, sums
from saaransh.model.features.evidence import Terms
from saaransh.model.priors import Priors
from saaransh.text.languages import languages
from saaransh.training.lessons import PARTS, Lesson

# Rarer terms are left out: they would only recall the training articles.
_LEAST_ARTICLES, _LEAST_SHARE = 3, 0.01
_MOST_TERMS = 120_000
_SMOOTHING, _MERIT_SMOOTHING = 4, 4
# What is known of each term of each article. `found` and `merit` stand beside what is usual
# for a term as frequent and as early, in a sentence as early.
_FACT = np.dtype(
    [("hash", "u8"), ("part", "u1"), ("language", "u1"), ("found", "?")]
    + [(name, "f2") for name in ("usually_found", "merit", "usual_merit", "copied", "leading")]
    + [("weight", "f4")]
)


def count_priors(lessons: Iterable[Lesson]) -> tuple[Priors, list[Priors]]:
    """Those of all the lessons, and for each part those of the other parts."""
    articles, blocks = np.zeros((PARTS, len(languages()))), list[Array]()
    for lesson in lessons:
        np.add.at(articles[lesson.part], lesson.evidence.batch.article_language, 1)
        blocks += _facts(lesson)
    hashes = _often_seen(blocks)
    index = Priors.of(hashes, np.zeros(0)).lookup
    facts = np.concatenate([block[index.find(block["hash"]) < index.absent] for block in blocks])
    term = index.find(facts["hash"])

    def without(part: int) -> Priors:
        known = facts["part"] != part
        language_articles = articles[np.arange(PARTS) != part].sum(axis=0)
        return _priors(hashes, term[known], facts[known], language_articles)

    return without(-1), [without(part) for part in range(PARTS)]


def _facts(lesson: Lesson) -> Iterator[Array]:
    evidence, batch = lesson.evidence, lesson.evidence.batch
    merit, place = lesson.sentence_target[2], evidence.sentence_place
    merit = (
        merit
        / (np.add.reduceat(merit, batch.article_sentence[:-1]) / batch.article_sentences + 1e-6)[
            batch.sentence_article
        ]
    )
    size = np.minimum(batch.sentence_words // 6, 7)
    usual_merit = _mean_of_like(merit, np.log2(1 + place).astype(np.intp) * 8 + size)

    starts = batch.article_sentence[:-1]
    copied = np.maximum.reduceat(lesson.sentence_target[1], starts)
    leading = lesson.sentence_target[2][starts]

    def per_term(values: Array, terms: Terms) -> Array:
        counts = terms.counts
        total = sums(counts.entry_term, values[counts.entry_sentence], counts.terms)
        mean: Array = np.minimum(total / counts.term_sentences, 10)
        return mean

    for terms, count in (
        (evidence.words, lesson.word_in_summary),
        (evidence.pairs, lesson.pair_in_summary),
    ):
        first_place = place[batch.word_sentence[terms.counts.term_word]]
        like = np.minimum(terms.counts.term_total, 6) * 4 + np.minimum(first_place, 3)
        facts = np.empty(len(count), _FACT)
        facts["hash"], facts["part"] = terms.hash, lesson.part
        facts["language"] = batch.article_language[terms.article]
        facts["found"], facts["usually_found"] = count > 0, _mean_of_like(count > 0, like)
        facts["merit"], facts["usual_merit"] = per_term(merit, terms), per_term(usual_merit, terms)
        facts["copied"], facts["leading"] = copied[terms.article], leading[terms.article]
        facts["weight"] = lesson.weight
        yield facts


def _mean_of_like(values: Array, like: Array) -> Array:
    means: Array = (np.bincount(like, values) / np.maximum(np.bincount(like), 1))[like]
    return means


def _often_seen(blocks: list[Array]) -> Hashes:
    hashes = np.concatenate([block["hash"] for block in blocks])
    hashes.sort()
    apart = _LEAST_ARTICLES - 1
    return np.unique(hashes[apart:][hashes[apart:] == hashes[:-apart]])


def _priors(hashes: Hashes, term: Array, facts: Array, language_articles: Array) -> Priors:
    def total(values: Array) -> Array:
        return sums(term, values, len(hashes))

    def ratio(actual: str, usual: str, smoothing: float) -> Array:
        logarithm: Array = np.log(
            (total(facts[actual]) + smoothing) / (total(facts[usual]) + smoothing)
        )
        return logarithm

    def habit(name: str) -> Array:
        """How far the articles that hold a term are from the mean of their language."""
        weight, language = facts["weight"], facts["language"]
        usual = np.bincount(language, weight * facts[name]) / (np.bincount(language, weight) + 1e-9)
        mean: Array = total(weight * (facts[name] - usual[language])) / (total(weight) + 1e-9)
        mean *= 10 * articles / (articles + _SMOOTHING)
        return mean

    share, articles = total(1 / language_articles[facts["language"]]), total(np.ones(len(term)))
    kept = ((articles >= _LEAST_ARTICLES) & (share >= _LEAST_SHARE)).nonzero()[0]
    kept = np.sort(kept[np.argsort(-share[kept], kind="stable")[:_MOST_TERMS]])
    values = np.array(
        [
            np.log(share[kept] / (0.8 * _LEAST_SHARE)) / 2,
            ratio("found", "usually_found", _SMOOTHING)[kept],
            ratio("merit", "usual_merit", _MERIT_SMOOTHING)[kept],
            habit("copied")[kept],
            habit("leading")[kept],
        ]
    )
    return Priors.of(
        hashes[kept], np.pad(values, ((0, 0), (0, 1))).astype(np.float16).astype(np.float32)
    )
