"""What sentence vectors and the paper's SVD add to the model, for `hybrid`."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Floats, Ints
from saaransh.model.encoder import Encoder
from saaransh.model.features.evidence import Evidence
from saaransh.model.network import Features
from saaransh.terms.svd import reduce_rows
from saaransh.terms.tfidf import ngram_tfidf
from saaransh.text.sentences import Batch


class Meaning(NamedTuple):
    features: Features
    vectors: Array  # (sentences, width) scaled so that two repeat if their product is 1 or more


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
    each = [_closeness(*article) for article in articles]
    closeness = {name: np.concatenate([own[name] for own in each]) for name in each[0]}
    repeat = encoder.levels(batch.article_language).repeat[batch.sentence_article]
    scaled = vectors / np.sqrt(repeat, dtype=np.float32)[:, None]
    return Meaning({"svd": svd / (best + 1e-9), **closeness}, scaled)


def _closeness(vectors: Array, title: Array, place: Ints) -> Features:
    """Each sentence's cosines with the centre, the title, the opening and its neighbours."""
    centre = vectors.mean(axis=0)
    to_centre, to_title = vectors @ centre / (np.linalg.norm(centre) + 1e-9), vectors @ title
    cosine = vectors @ vectors.T
    np.fill_diagonal(cosine, 0)
    early, to_next = 1 / (1 + place), np.pad(np.diagonal(cosine, 1), (0, 1))
    return {
        "near_centre": 4 * (to_centre - 0.6),
        "near_title": 4 * to_title,
        "behind_nearest_title": 4 * (to_title - to_title.max()),
        "near_centre_for_article": _standardized(to_centre),
        "near_title_for_article": _standardized(to_title),
        "near_three_nearest": _standardized(np.sort(cosine, axis=1)[:, -3:].mean(axis=1)),
        "near_early_sentences": _standardized(cosine @ early / early.sum()),
        "nearest_before": 3 * np.tril(cosine).max(axis=1),
        "nearest_after": 3 * np.triu(cosine).max(axis=1),
        "near_opening": 3 * cosine[0] * (place[0] == 0),
        "near_previous": 3 * np.roll(to_next, 1),
        "near_next": 3 * to_next,
    }


def _standardized(values: Array) -> Array:
    standardized: Array = (values - values.mean()) / (values.std() + 0.02)
    return standardized


def match_meaning(batch: Batch, query: str, encoder: Encoder) -> Floats:
    """From 0, halfway between an article's mean and best cosine with the query, to 1."""
    cosine = encoder.cosines(query, batch.sentence_texts(np.arange(batch.sentences))).round(4)
    starts, article = batch.article_sentence[:-1], batch.sentence_article
    best = np.maximum.reduceat(cosine, starts)
    mean = np.add.reduceat(cosine, starts) / batch.article_sentences
    floor = np.maximum((mean + best) / 2 - 1e-6, encoder.levels(batch.article_language).related)
    relevance: Floats = (
        np.maximum(cosine - floor[article], 0) / np.maximum(best - floor, 1e-9)[article]
    )
    return relevance
