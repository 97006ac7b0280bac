"""`hybrid` beside `coverage` and k-means, and the choice of its encoder. Slow: see `vectors`."""

import tempfile
import time

import corpus
import folds
import numpy as np
from folds import BUDGETS, best_lead, f1, geometric_mean, show, summaries
from sklearn.cluster import KMeans
from timing import best_seconds, print_table
from vectors import cached_encoder

from saaransh import summarize, summarize_many
from saaransh.evaluation.bertscore import BertScorer
from saaransh.model.encoder import DEFAULT_ENCODER, Encoder
from saaransh.pipeline.engine import candidate_batch
from saaransh.text.sentences import read_batch

ENCODERS = (DEFAULT_ENCODER, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
BERTSCORE_ROWS = 10  # of each set


def k_means(text, words, encoder):
    """The first sentence, and the one nearest each cluster's centre, as many as fit."""
    batch, _ = candidate_batch(read_batch([text]), {})
    sentences = batch.sentence_texts(np.arange(batch.sentences))
    vectors, length = encoder(sentences), batch.sentence_tokens
    clusters = min(len(sentences), max(1, round(words / length.mean())))
    nearest = KMeans(clusters, random_state=0).fit(vectors).transform(vectors).argmin(axis=0)
    chosen = []
    for at in dict.fromkeys([0, *nearest.tolist()]):
        if length[[*chosen, at]].sum() <= words:
            chosen.append(at)
    return " ".join(sentences[at] for at in sorted(chosen)) or " ".join(text.split()[:words])


def cross_validated(sets, method, encoder=""):
    with tempfile.TemporaryDirectory() as folder:
        parts = folds.fit_folds(folds.cross_validation(sets), folder, encoder)
        return {
            name: [
                text
                for rows, model in parts[name]
                for text in summaries(rows, method=method, model=model, words=BUDGETS[name])
            ]
            for name in sets
        }


def compare_methods():
    sets = folds.labelled_sets()
    rows = {
        name: [row for fold in range(3) for row in each[fold::3]] for name, each in sets.items()
    }
    texts = {"coverage": cross_validated(sets, "coverage")}
    with cached_encoder(DEFAULT_ENCODER) as encoder:
        texts["hybrid"] = cross_validated(sets, "hybrid", DEFAULT_ENCODER)
        texts["k-means"] = {
            name: [k_means(row.text, BUDGETS[name], encoder) for row in rows[name]] for name in sets
        }
    lead = {name: best_lead(rows[name], BUDGETS[name]) for name in sets}
    bert, table = BertScorer(), []
    references = [row.references for name in sets for row in rows[name][:BERTSCORE_ROWS]]
    for method, made in texts.items():
        ratio = geometric_mean(f1(made[name], rows[name]) / lead[name] for name in sets)
        sample = [text for name in sets for text in made[name][:BERTSCORE_ROWS]]
        table.append([method, show(ratio, 3), f"{bert.score(sample, references).score.f1:.4f}"])
    print_table("Cross-validated", ["Method", "ROUGE-1 / -2 over best lead", "BERTScore"], table)


def compare_encoders():
    """How often an English sentence is nearest to its own translation, among 200."""
    sets = {name[-2:]: rows for name, rows in corpus.sets("sentences").items()}
    aligned = [
        at
        for at in range(len(sets["en"]))
        if len({len(rows[at]["sentences"]) for rows in sets.values()}) == 1
    ]
    lines = {
        lang: [line for at in aligned for line in rows[at]["sentences"]][:200]
        for lang, rows in sets.items()
    }
    english, table = lines.pop("en"), []
    for name in ENCODERS:
        encoder, start = Encoder(name), time.perf_counter()
        queries = encoder(english)
        found = [(queries @ encoder(each).T).argmax(axis=1) for each in lines.values()]
        rate = 200 * (len(lines) + 1) / (time.perf_counter() - start)
        right = [f"{np.mean(each == np.arange(200)):.0%}" for each in found]
        table.append([name.partition("/")[2], *right, f"{rate:.0f}"])
    print_table("Translations found", ["Encoder", *lines, "Sentences/s"], table)


def compare_cost():
    """Run first, while the encoder has met none of these sentences."""
    texts, table = corpus.ilsum_articles()[::100], []
    for method in ("coverage", "hybrid"):
        summarize("A warm-up.", method=method)
        seconds = best_seconds(lambda m=method: list(summarize_many(texts, method=m)), repeats=1)
        table.append([method, f"{seconds / len(texts) * 1e3:,.1f}"])
    print_table("Time, on every core", ["Method", "Milliseconds an ILSUM article"], table)


def main():
    compare_cost()
    compare_encoders()
    compare_methods()


if __name__ == "__main__":
    main()
