import random
from itertools import combinations

import numpy as np
import pytest

from saaransh.arrays import owners
from saaransh.pipeline.digest import grouping, vectors
from saaransh.pipeline.digest.profiles import KINDS, read_profiles
from saaransh.pipeline.digest.usual import usual_shares
from saaransh.pipeline.inputs import Article


def made_up(sizes, seed=0):
    """Each article draws on its own story's made-up names."""
    rng = random.Random(seed)

    def name():
        return "".join(rng.choice("kstpnmrl") + rng.choice("aiu") for _ in range(6))

    articles = []
    for story, size in enumerate(sizes):
        names = [name() for _ in range(24)]
        for _ in range(size):
            words = sorted(rng.sample(names, 20)) + [name() for _ in range(6)]
            articles.append((story, Article(" ".join(words) + ".", " ".join(names[:3]), "en")))
    rng.shuffle(articles)
    profiles = read_profiles([article for _, article in articles], 1)
    weighed = vectors.weigh(profiles, np.arange(len(articles)))
    return np.array([story for story, _ in articles]), weighed, profiles.article_language


def dense(rows, values):
    matrix = np.zeros((rows.rows, rows.entry_term.max() + 1))
    matrix[owners(rows.row_entry), rows.entry_term] = values
    return matrix


def together(group):
    return group[:, None] == group


def test_products_and_means_match_dense_matrices(monkeypatch):
    monkeypatch.setattr(vectors, "_DENSE_TERMS", 100)
    story, rows, _ = made_up([2] * 60 + [15] * 3)
    weight, others = dense(rows, rows.entry_weight), 1 - np.eye(rows.rows)
    np.testing.assert_allclose(rows.likeness(), weight @ weight.T * others, atol=1e-5)
    found = dense(rows, rows.entry_headline) @ (weight > 0).T * others
    np.testing.assert_allclose(rows.headline_found(), found, atol=1e-5)
    headline = dense(rows, rows.entry_headline) ** 0.5
    np.testing.assert_allclose(rows.headline_likeness(), headline @ headline.T * others, atol=1e-5)
    means = rows.means(story)
    np.testing.assert_allclose(
        dense(means, means.entry_weight)[7], weight[story == 7].mean(0), atol=1e-6
    )


@pytest.mark.parametrize("seed", range(5))
def test_average_link_matches_the_obvious_one(seed):
    points = np.random.default_rng(seed).normal(size=(30, 4))
    likeness = np.exp(-np.square(points[:, None] - points).sum(2) / 3) * (1 - np.eye(30))
    groups = [[row] for row in range(30)]
    while True:
        mean, one, other = max(
            (likeness[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2)
        )
        if mean < grouping._IN_ONE_LANGUAGE:
            break
        groups.remove(other)
        one += other
    found = grouping._average_link(likeness.astype(np.float32), np.zeros(30, np.intp))
    assert sorted(map(sorted, groups)) == sorted(
        np.flatnonzero(found == g).tolist() for g in set(found)
    )


def test_blocks_lose_no_story_even_one_larger_than_a_block(monkeypatch):
    monkeypatch.setattr(vectors, "BLOCK", 40)
    monkeypatch.setattr(grouping, "BLOCK", 40)
    story, rows, language = made_up([1] * 80 + [2] * 30 + [5] * 10 + [70])
    blocks = list(vectors.blocks(rows))
    assert max(map(len, blocks)) <= 40
    assert sorted(np.concatenate(blocks)) == list(range(rows.rows))
    assert (together(grouping.find_stories(rows, language)) == together(story)).all()


def pair(likeness, headlines_agree):
    """Two rows whose texts hold both headlines, which are the same or have nothing in common."""
    return vectors.Vectors(
        np.array([0, 2, 4]),
        np.array([0, 1, 0, 1], np.int32),
        np.full(4, (likeness / 2) ** 0.5, np.float32),
        np.array([1, 0, 1, 0] if headlines_agree else [1, 0, 0, 1], np.float32),
    )


@pytest.mark.parametrize("language", [(0, 0), (0, 1)])
@pytest.mark.parametrize(
    ("likeness", "headlines_agree", "stories"),
    [(0.35, True, 1), (0.35, False, 2), (0.8, False, 1), (0.1, True, 2)],
)
def test_texts_on_one_subject_need_headlines_that_agree(
    language, likeness, headlines_agree, stories
):
    found = grouping.find_stories(pair(likeness, headlines_agree), np.array(language))
    assert len(set(found)) == stories


def test_a_stray_neither_stays_in_a_story_nor_holds_one_together():
    language = np.array([2, 0, 1, 0, 0, 1])
    likeness = np.full((6, 6), 0.05, np.float32)
    likeness[1, 2] = likeness[2, 1] = likeness[3, 4] = likeness[4, 3] = 0.9
    found = grouping._without_strays(np.array([0, 0, 0, 3, 3, 3]), likeness, language)
    assert found.tolist() == [0, 1, 1, 3, 4, 5]


def test_the_usual_shares_fit_todays_terms(samples):
    """Else `benchmarks/build_digest.py` must be run again."""
    profiles = read_profiles([Article(text) for _, text in samples.values()], 1)
    terms = profiles.terms
    known = usual_shares(terms["hash"], profiles.article_language[terms["article"]], 0) > 0
    for number, kind in enumerate(KINDS):
        if kind.letters <= 3 and kind.form != "number" and not kind.next_letters:
            assert known[terms["kind"] == number].mean() > 0.8


def test_partial_translations_meet_and_topics_stay_apart(corpus):
    import digest as benchmark

    precision, recall = benchmark.precision_and_recall(
        benchmark.partial_copies(range(86), 1 / 2, 12)
    )
    assert precision >= 0.9 and recall >= 0.75
    assert benchmark.precision_and_recall(benchmark.topics())[0] >= 0.95
