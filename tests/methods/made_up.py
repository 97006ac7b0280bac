"""Seeded texts of made-up words, whose sentences and words are known without our reader."""

import numpy as np

STOP_WORDS = ("the", "of", "with")


def sentences(seed, count, vocabulary=40, longest=14, stop_share=0.25):
    """Distinct lists of words."""
    random = np.random.default_rng(seed)
    share = 1 / np.arange(3, vocabulary + 3)
    found = {}
    while len(found) < count:
        drawn = random.choice(vocabulary, random.integers(1, longest + 1), p=share / share.sum())
        words = (STOP_WORDS[n % 3] if random.random() < stop_share else f"word{n}x" for n in drawn)
        found[tuple(words)] = None
    return [list(words) for words in found]


def text_of(sentences):
    return " ".join(" ".join(words).capitalize() + "." for words in sentences)


def content(sentences):
    return [[word for word in words if word not in STOP_WORDS] for words in sentences]


def scores(summary):
    return np.array([sentence.score for sentence in summary.sentences])


def chosen(summary):
    return [sentence.index for sentence in summary.sentences if sentence.selected]


def best(score, count):
    return sorted(np.argsort(-np.round(score, 9), kind="stable")[:count].tolist())
