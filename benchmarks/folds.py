"""The labelled sets, their folds, and the lead that methods are held against."""

import tempfile
import zlib

import corpus
import numpy as np

from saaransh import rouge, summarize_many
from saaransh.evaluation.dataset import Example
from saaransh.model.storage import save_model
from saaransh.training.fitting import fit

# The `--words` at which each set is scored: 1.5 times its mean summary, to the nearest five.
BUDGETS = {
    "bnlpc.bn": 105,
    "ilsum.hi": 60,
    "inshorts.en": 85,
    "mahadi.bn": 90,
    "mehta.gu": 225,
    "ratadiya.mr": 160,
    "wiki.kn": 90,
    "xlsum.bn": 35,
    "xlsum.en": 35,
    "xlsum.gu": 35,
    "xlsum.hi": 40,
    "xlsum.mr": 35,
    "xlsum.ta": 35,
    "xlsum.te": 30,
    "xlsum.ur": 50,
}


def labelled_sets():
    """No language is given: it is detected, as it is for users."""
    return {
        name: [Example(row["id"], row["title"], row["text"], [row["summary"]], "") for row in rows]
        for name, rows in corpus.sets("labelled").items()
    }


def is_held_out(example):
    """The fixed tenth that no shipped model trains on."""
    return zlib.crc32(example.text.encode()) % 10 == 0


def source(name):
    return name.partition(".")[0]


def cross_validation(sets, folds=3):
    """Each fold's sets to train on and sets to test on."""
    for fold in range(folds):
        training = [
            [row for at, row in enumerate(rows) if at % folds != fold] for rows in sets.values()
        ]
        yield training, {name: rows[fold::folds] for name, rows in sets.items()}


def leaving_sources_out(sets):
    for out in sorted(set(map(source, sets))):
        training = [rows for name, rows in sets.items() if source(name) != out]
        yield training, {name: rows for name, rows in sets.items() if source(name) == out}


def fit_folds(folds, folder, encoder=""):
    """For each set, its rows in parts, each with the file of a model that has not seen them."""
    parts = {}
    for training, testing in folds:
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".npz", delete=False) as file:
            save_model(fit(training, encoder=encoder), file)
        for name, rows in testing.items():
            parts.setdefault(name, []).append((rows, file.name))
    return parts


def summaries(rows, titled=True, **options):
    titles = [row.title if titled else None for row in rows]
    return [
        each.text for each in summarize_many([row.text for row in rows], titles=titles, **options)
    ]


def f1(candidates, rows):
    """ROUGE-1 and ROUGE-2 F1, in points."""
    scores = rouge(candidates, [row.references for row in rows])
    return 100 * np.array([scores.rouge1.f1, scores.rouge2.f1])


def best_lead(rows, budget):
    """The best of eight leads, for each metric apart.

    They are `lead` at 1/2, 2/3, 5/6 and all of the budget, and the same with an overlong first
    sentence cut to fit, where `lead` would pass over it.
    """
    firsts, scores = [text.split() for text in summaries(rows, method="lead", sentences=1)], []
    for share in (1 / 2, 2 / 3, 5 / 6, 1):
        words = round(budget * share)
        whole = summaries(rows, method="lead", words=words)
        pairs = zip(firsts, whole, strict=True)
        cut = [" ".join(first[:words]) if len(first) > words else text for first, text in pairs]
        scores += [f1(whole, rows), f1(cut, rows)]
    return np.max(scores, axis=0)


def geometric_mean(ratios):
    return np.exp(np.log(list(ratios)).mean(axis=0))


def show(pair, digits=1):
    return " / ".join(f"{value:.{digits}f}" for value in pair)
