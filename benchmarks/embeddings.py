"""`hybrid` beside `coverage`, and the choice of its encoder. Slow: see `vectors`."""

import time

import corpus
import folds
import numpy as np
from timing import best_seconds, print_table
from vectors import cached_encoder

from saaransh import summarize, summarize_many
from saaransh.model.encoder import DEFAULT_ENCODER, Encoder

ENCODERS = (DEFAULT_ENCODER, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
SET_CHARS = 25_000


def sample(rows):
    """The first of the fixed tenth, since encoding is slow."""
    held_out = list(filter(folds.is_held_out, rows))
    return held_out[: np.cumsum([len(row.text) for row in held_out]).searchsorted(SET_CHARS) + 1]


def compare_methods():
    sets = {name: some for name, rows in folds.labelled_sets().items() if (some := sample(rows))}
    with cached_encoder(DEFAULT_ENCODER):
        coverage, hybrid = (
            {
                name: folds.points_by_length(name, rows, method=method).max()
                for name, rows in sets.items()
            }
            for method in ("coverage", "hybrid")
        )
    ratio = folds.mean(hybrid, sets) / folds.mean(coverage, sets)
    row = [sum(map(len, sets.values())), f"{ratio:.3f}"]
    print_table("The shipped models", ["Rows", "hybrid over coverage"], [row])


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
