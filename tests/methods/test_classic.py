"""Each classic method against a slow, obvious version of its published definition."""

from collections import Counter
from fractions import Fraction
from math import exp, log, sqrt

import numpy as np
import pytest
from methods import made_up
from methods.made_up import best, chosen, content, scores, text_of

from saaransh import summarize
from saaransh.methods.textrank import reciprocal_factors


def pagerank(links):
    degree = links.sum(axis=1, keepdims=True)
    passed_on, rank = links / np.where(degree > 0, degree, 1), np.ones(len(links))
    for _ in range(250):
        rank = 0.15 + 0.85 * rank @ passed_on
    return rank


def textrank(sentences):
    def link(one, other):
        divisor = log(max(len(one), 2)) + log(max(len(other), 2))
        return 0.0 if one is other else len(set(one) & set(other)) / divisor

    words = content(sentences)
    return pagerank(np.array([[link(one, other) for other in words] for one in words]))


def lexrank(sentences):
    words = content(sentences)
    holding = Counter(word for each in words for word in set(each))
    vectors = [{w: each.count(w) * log(len(words) / holding[w]) for w in each} for each in words]

    def dot(one, other):
        return sum(value * other.get(word, 0) for word, value in one.items())

    def cosine(one, other):
        product = dot(one, other)
        return product / sqrt(dot(one, one) * dot(other, other)) if product else 0.0

    return pagerank(np.array([[cosine(one, other) for other in vectors] for one in vectors]))


def lsa(sentences, rank=3):
    words = content(sentences)
    terms = sorted({word for each in words for word in each})
    matrix = [[each.count(term) for each in words] for term in terms]
    _, value, right = np.linalg.svd(matrix, full_matrices=False)
    left_out = value[rank] if rank < len(value) else 0
    kept = value > left_out + 1e-9
    return np.sqrt(((right[kept] * value[kept, None]) ** 2).sum(axis=0))


def luhn(sentences):
    frequency = Counter(word for each in content(sentences) for word in each)

    def score(words):
        clusters = []
        for place in [at for at, word in enumerate(words) if frequency[word] > 1]:
            if not clusters or place - clusters[-1][-1] - 1 > 4:
                clusters.append([])
            clusters[-1].append(place)
        return max((len(each) ** 2 / (each[-1] - each[0] + 1) for each in clusters), default=0)

    return np.array([score(words) for words in sentences])


def shares(words):
    total = Counter(word for each in words for word in each)
    return {word: Fraction(count, total.total()) for word, count in total.items()}


def sumbasic(words, taken, left):
    share = shares(words)
    for at in taken:
        for word in set(words[at]):
            share[word] **= 2
    likeliest = max((share[word] for at in left for word in words[at]), default=None)
    holding = [at for at in left if any(share[word] == likeliest for word in words[at])] or left
    return max(holding, key=lambda at: sum(map(share.get, words[at])) / max(1, len(words[at])))


def likeness(words, summary):
    share, count = shares(words), Counter(word for at in summary for word in words[at])
    mass = count.total() + 0.01 * len(share)
    return exp(-sum(p * log(p * mass / (count[word] + 0.01)) for word, p in share.items()))


def kl(words, taken, left):
    return max(left, key=lambda at: round(likeness(words, [*taken, at]), 9) if words[at] else 0)


@pytest.mark.parametrize("definition", [textrank, lexrank, lsa, luhn])
@pytest.mark.parametrize("size", [*range(2, 20), 64, 300])  # 300 is solved by sparse products
def test_scores_follow_the_definition(definition, size):
    sentences = made_up.sentences(size, size, vocabulary=8 * size, longest=20)
    summary = summarize(text_of(sentences), method=definition.__name__, lang="en", sentences=2)
    expected = definition(sentences)
    assert scores(summary) == pytest.approx(expected, abs=1e-7)
    assert chosen(summary) == best(expected, 2)


@pytest.mark.parametrize("rank", [1, 2, 7, 11, 12, 50])
def test_lsa_takes_any_rank(rank):
    sentences = made_up.sentences(rank, 12)
    summary = summarize(text_of(sentences), method="lsa", lang="en", components=rank)
    assert scores(summary) == pytest.approx(lsa(sentences, rank), abs=1e-6)


@pytest.mark.parametrize("next_sentence", [sumbasic, kl])
@pytest.mark.parametrize(("unit", "room"), [("sentences", 5), ("words", 30)])
@pytest.mark.parametrize("seed", range(12))
def test_greedy_choices_follow_the_definition(next_sentence, unit, room, seed):
    sentences = made_up.sentences(seed, 6 + 2 * seed)
    summary = summarize(
        text_of(sentences), method=next_sentence.__name__, lang="en", **{unit: room}
    )
    cost, taken = [len(words) if unit == "words" else 1 for words in sentences], []
    while left := [at for at in range(len(cost)) if at not in taken and cost[at] <= room]:
        taken.append(next_sentence(content(sentences), taken, left))
        room -= cost[taken[-1]]
    assert chosen(summary) == sorted(taken)


def test_greedy_methods_show_the_scores_of_the_first_turn():
    sentences = made_up.sentences(0, 10, stop_share=0)
    text, share = text_of(sentences), shares(sentences)
    means = [float(sum(map(share.get, words)) / len(words)) for words in sentences]
    assert scores(summarize(text, method="sumbasic")) == pytest.approx(means)
    alone = [likeness(sentences, [at]) for at in range(10)]
    assert scores(summarize(text, method="kl")) == pytest.approx(alone)


def test_factors_multiply_to_textranks_divisor():
    value = np.log(np.arange(2, 1001))
    factors = reciprocal_factors(value)
    assert abs(factors @ factors.T * (value[:, None] + value) - 1).max() < 1e-11
