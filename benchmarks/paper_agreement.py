"""Does `paper` choose what scikit-learn's TF-IDF and an exact SVD choose, given the same words?

The tests use the same recipe.
"""

from collections import Counter

import numpy as np
from corpus import ilsum_articles
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import print_table

import saaransh
from saaransh.pipeline.engine import candidate_batch
from saaransh.text.sentences import read_batch

MOST_TERMS = 2000


def candidates(text):
    """The places of the sentences that count, and their words, as hashes."""
    batch, place = candidate_batch(read_batch([text]), {})
    return place, [words.tolist() for words in np.split(batch.word_hash, batch.sentence_word[1:-1])]


def ngrams(words):
    return [tuple(words[at : at + n]) for n in (1, 2, 3, 4) for at in range(len(words) - n + 1)]


def frequent_terms(sentences):
    """By our tie rule: the shorter n-gram, then the first to occur. scikit-learn's is arbitrary."""
    total = Counter(term for words in sentences for term in ngrams(words))
    return sorted(total, key=lambda term: (-total[term], len(term)))[:MOST_TERMS]


def tfidf(sentences, documents=None, printed=False):
    documents = documents or sentences
    plain = {"use_idf": False, "norm": None} if printed else {}
    vectorizer = TfidfVectorizer(
        analyzer=ngrams, lowercase=False, vocabulary=frequent_terms(documents), **plain
    )
    fitted, matrix = vectorizer.fit_transform(documents), vectorizer.transform(sentences).toarray()
    if printed:
        idf = np.log(len(documents) / (1 + fitted.getnnz(axis=0)))
        return matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1) * idf
    return matrix


def svd_scores(matrix, components=1):
    """The scores, and whether the components are unique: no tie, and no loadings that sum to 0."""
    left, value, right = np.linalg.svd(matrix, full_matrices=False)
    loading, live = right[:components].sum(axis=1), value[:components] > 1e-6
    gap = -np.diff(np.append(value, 0))[:components]
    unique = (gap[live] > 1e-6).all() and (abs(loading[live]) > 1e-6).all()
    return (left[:, :components] * value[:components] * np.sign(loading)).sum(axis=1), unique


def top_share(score):
    best = np.argsort(-score.round(9), kind="stable")
    return sorted(best[: max(1, len(score) * 15 // 100)].tolist())


def main(articles=None):
    texts, tally, worst = ilsum_articles()[:articles], Counter(), 0.0
    for text, summary in zip(texts, saaransh.summarize_many(texts, method="paper"), strict=True):
        place, sentences = candidates(text)
        score, unique = svd_scores(tfidf(sentences))
        ours = [summary.sentences[at] for at in place]
        same = top_share(score) == [at for at, each in enumerate(ours) if each.selected]
        tally["same" if same else "other" if unique else "tied"] += 1
        if unique:
            worst = max(worst, abs(score - [each.score for each in ours]).max())
    print_table(
        "paper against TfidfVectorizer and an exact SVD",
        ["Articles", "Same sentences", "Differ, top values tied", "Differ", "Largest score gap"],
        [[len(texts), tally["same"], tally["tied"], tally["other"], f"{worst:.0e}"]],
    )


if __name__ == "__main__":
    main()
