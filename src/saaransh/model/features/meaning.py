"""What sentence vectors and the paper's SVD add to the model, for `hybrid`."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Floats, Ints
from saaransh.model.encoder import Encoder
from saaransh.model.features.evidence import Evidence
from saaransh.model.network import stack
from saaransh.terms.svd import reduce_rows
from saaransh.terms.tfidf import ngram_tfidf
from saaransh.text.sentences import Batch

# Below this cosine a sentence is taken to have nothing to do with the query.
_RELATED = 0.25


class Meaning(NamedTuple):
    features: Array  # (features, sentences)
    vectors: Array  # (sentences, width)


def find_meaning(evidence: Evidence, encoder: Encoder) -> Meaning:
    batch, titles = evidence.batch, evidence.passages.task.titles
    vectors = encoder(batch.sentence_texts(np.arange(batch.sentences)))
    titles = [" ".join(title.split()) for title in titles]
    title_vectors = encoder(titles) * np.array([bool(title) for title in titles])[:, None]
    bounds = batch.article_sentence[1:-1]
    articles = zip(
        np.split(vectors, bounds),
        title_vectors,
        np.split(evidence.sentence_place, bounds),
        strict=True,
    )
    svd = reduce_rows(ngram_tfidf(batch), 1)[:, 0]
    best = np.maximum.reduceat(svd, batch.article_sentence[:-1])[batch.sentence_article]
    closeness = np.concatenate([_closeness(*article) for article in articles], axis=1)
    return Meaning(stack(svd / (best + 1e-9), closeness), vectors)


def _closeness(vectors: Array, title: Array, place: Ints) -> Array:
    """Each sentence's cosines with the centre, the title, the opening and its neighbours."""
    centre = vectors.mean(axis=0)
    to_centre, to_title = vectors @ centre / (np.linalg.norm(centre) + 1e-9), vectors @ title
    cosine = vectors @ vectors.T
    np.fill_diagonal(cosine, 0)
    early, to_next = 1 / (1 + place), np.pad(np.diagonal(cosine, 1), (0, 1))
    return stack(
        4 * stack(to_centre - 0.6, to_title, to_title - to_title.max()),
        _standardized(to_centre),
        _standardized(to_title),
        _standardized(np.sort(cosine, axis=1)[:, -3:].mean(axis=1)),
        _standardized(cosine @ early / early.sum()),
        3 * stack(np.tril(cosine).max(axis=1), np.triu(cosine).max(axis=1)),
        3 * stack(cosine[0] * (place[0] == 0), np.roll(to_next, 1), to_next),
    )


def _standardized(values: Array) -> Array:
    standardized: Array = (values - values.mean()) / (values.std() + 0.02)
    return standardized


def match_meaning(batch: Batch, query: str, encoder: Encoder) -> Floats:
    """From 0, halfway between an article's mean and best cosine with the query, to 1."""
    vectors = encoder([query, *batch.sentence_texts(np.arange(batch.sentences))])
    cosine = (vectors[1:] * vectors[0]).sum(axis=1, dtype=np.float64).round(4)
    starts, article = batch.article_sentence[:-1], batch.sentence_article
    best = np.maximum.reduceat(cosine, starts)
    mean = np.add.reduceat(cosine, starts) / batch.article_sentences
    floor = np.maximum((mean + best) / 2 - 1e-6, _RELATED)
    relevance: Floats = (
        np.maximum(cosine - floor[article], 0) / np.maximum(best - floor, 1e-9)[article]
    )
    return relevance
