"""The paper's method as one would write it with scikit-learn, given whole words."""

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import best_seconds

from peers.classic import WholeWords

SOLVERS = {
    "exact": lambda matrix: abs(np.linalg.svd(matrix.toarray(), full_matrices=False)[0][:, 0]),
    "randomized": lambda matrix: TruncatedSVD(1, random_state=0).fit_transform(matrix)[:, 0],
}


def summarize(text, solver):
    sentences = [each for each in WholeWords.to_sentences(text) if each.strip()]
    vectorizer = TfidfVectorizer(
        tokenizer=WholeWords.to_words, token_pattern=None, ngram_range=(1, 4), max_features=2000
    )
    score = SOLVERS[solver](vectorizer.fit_transform(sentences))
    best = np.argsort(-score, kind="stable")[: max(1, int(0.15 * len(sentences)))]
    return " ".join(sentences[at] for at in sorted(best))


def seconds(texts, solvers, repeats):
    """With whichever solver is quicker."""
    with np.errstate(invalid="ignore"):
        return min(
            best_seconds(lambda s=solver: [summarize(text, s) for text in texts], repeats)
            for solver in solvers
        )
