"""`paper` against scikit-learn's TfidfVectorizer and an exact SVD."""

import numpy as np
import pytest
from methods import made_up
from methods.made_up import chosen, scores, text_of
from paper_agreement import frequent_terms, ngrams, svd_scores, tfidf, top_share
from sklearn.feature_extraction.text import TfidfVectorizer

from saaransh import summarize, summarize_many
from saaransh.terms.svd import _first_component, _lanczos

WEIGHTINGS = pytest.mark.parametrize("weighting", ["sklearn", "printed"])


def agrees(summary, matrix, components=1):
    """Asserts that it does, unless the SVD has no single answer."""
    expected, unique = svd_scores(matrix, components)
    if unique:
        assert scores(summary) == pytest.approx(expected, abs=1e-7)
        assert chosen(summary) == top_share(expected)
    return unique


def paper(sentences, /, **options):
    return summarize(text_of(sentences), method="paper", lang="en", **options)


def test_the_recipe_is_the_stock_vectorizer():
    sentences = made_up.sentences(0, 20)
    stock = TfidfVectorizer(ngram_range=(1, 4), max_features=2000)
    assert agrees(paper(sentences), stock.fit_transform(map(" ".join, sentences)).toarray())


@WEIGHTINGS
@pytest.mark.parametrize("components", [1, 2, 3, 50])
def test_articles_agree(weighting, components):
    compared = 0
    for size in range(1, 31):
        sentences = made_up.sentences(size, size, vocabulary=5 + size % 4 * 20)
        summary = paper(sentences, weighting=weighting, components=components)
        compared += agrees(summary, tfidf(sentences, printed=weighting == "printed"), components)
    assert compared >= (20 if components < 50 else 5)


@WEIGHTINGS
@pytest.mark.parametrize("components", [1, 3])
@pytest.mark.parametrize(
    ("size", "vocabulary", "longest"),
    [(60, 300, 30), (100, 5000, 70), (200, 12, 60), (270, 200, 14), (500, 30, 30)],
    ids=["cut in lone n-grams", "in lone words", "in repeated terms", "long", "long and cut"],
)
def test_capped_and_long_articles_agree(weighting, components, size, vocabulary, longest):
    sentences = made_up.sentences(size, size, vocabulary, longest)
    assert len({term for words in sentences for term in ngrams(words)}) > 2000
    summary = paper(sentences, weighting=weighting, components=components)
    assert agrees(summary, tfidf(sentences, printed=weighting == "printed"), components)


@WEIGHTINGS
@pytest.mark.parametrize("articles", [3, 25])
def test_corpus_scope_agrees(weighting, articles, monkeypatch):
    monkeypatch.setattr("saaransh.pipeline.inputs._BATCH_ARTICLES", 4)
    corpus = [made_up.sentences(seed, 14, vocabulary=150) for seed in range(articles)]
    documents = [words for sentences in corpus for words in sentences]
    assert (len(frequent_terms(documents)) == 2000) == (articles == 25)
    options = {"method": "paper", "lang": "en", "scope": "corpus", "weighting": weighting}
    summaries = summarize_many(map(text_of, corpus), **options)
    compared = sum(
        agrees(summary, tfidf(sentences, documents, weighting == "printed"))
        for sentences, summary in zip(corpus, summaries, strict=True)
    )
    assert compared >= 0.8 * articles


def test_a_corpus_of_one_is_the_article():
    sentences = made_up.sentences(1, 20)
    assert scores(paper(sentences, scope="corpus")) == pytest.approx(scores(paper(sentences)))


@pytest.mark.parametrize("gap", [1e-1, 1e-3, 1e-5, 1e-7])
@pytest.mark.parametrize("solver", ["squaring", "lanczos"])
def test_nearly_tied_singular_values_are_told_apart(solver, gap):
    block = np.random.default_rng(0).random((8, 8))
    gram = np.kron(np.diag([1 - gap, 1, 0.5]), block @ block.T)
    value, vector = np.linalg.eigh(gram)
    found = _first_component(gram[None]) if solver == "squaring" else _lanczos(gram.dot, 24, 1)
    assert abs(found.ravel()) == pytest.approx(abs(vector[:, -1]) * value[-1] ** 0.5, abs=1e-6)


@pytest.mark.parametrize("twins", [1, 150])
def test_tied_topics_score_alike_and_the_earlier_wins(twins):
    sentences = [
        [f"{topic}{pair}x", f"{topic}{pair}{own}"]
        for pair in range(twins)
        for topic in ("lake", "road")
        for own in "yz"
    ]
    summary = paper(sentences, sentences=2)
    assert scores(summary) == pytest.approx(scores(summary)[0])
    assert scores(summary)[0] > 0
    assert chosen(summary) == [0, 1]


def test_one_text_is_a_corpus_of_one(samples):
    for _, text in samples.values():
        (in_batch,) = summarize_many([text], method="paper", scope="corpus")
        assert summarize(text, method="paper", scope="corpus") == in_batch


def test_a_longer_neighbour_does_not_change_the_rounding(samples):
    texts = [text for _, text in samples.values()]
    options = {"method": "paper", "components": 50}
    *in_batch, _ = summarize_many([*texts, " ".join(texts[:5])], **options)
    assert in_batch == [summarize(text, **options) for text in texts]
