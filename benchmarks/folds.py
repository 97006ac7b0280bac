"""The labelled sets, their folds, and how a method is scored on them."""

import tempfile
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import corpus
import numpy as np

from saaransh import rouge, summarize_many
from saaransh.evaluation.dataset import Example
from saaransh.model.storage import save_model
from saaransh.training.fitting import fit

CLASSIC = ("lead", "lexrank", "textrank", "sumbasic")
SHARES = (1 / 2, 2 / 3, 5 / 6, 1)
GENRES = {
    "News": "bnlpc corpures ilsum inshorts mahadi mehta ratadiya xlsum",
    "Law": "billsum inabs ukabs",
    "Science": "scisumm scitldr",
    "Meetings": "qmsum",
    "Wikipedia": "wiki",
    "Stories, textbooks and others": "chq gum nctb squality uschindi",
}
# Left out together, which takes three fits in place of twenty. Each group mixes genres.
SOURCE_GROUPS = (
    "ilsum mehta mahadi ukabs scisumm chq squality",
    "xlsum bnlpc ratadiya inabs qmsum gum",
    "wiki inshorts corpures billsum scitldr nctb uschindi",
)
_HEADLINE_ROWS = 150


@cache
def labelled_sets():
    """No language is given: it is detected, as it is for users."""
    return {
        name: [Example(row["id"], row["title"], row["text"], [row["summary"]], "") for row in rows]
        for name, rows in corpus.sets("labelled").items()
    }


def headline_sets():
    """Even rows of scraped news, each with its headline as its summary. Only trained on."""
    return [
        [
            Example("", "", row["text"], [row["title"]], "")
            for row in rows[::2][:_HEADLINE_ROWS]
            if row["title"].strip() and len(row["text"]) > 200
        ]
        for rows in corpus.sets("headlines").values()
    ]


@cache
def budget(name):
    """1.5 times the set's mean summary, to the nearest five words."""
    mean = np.mean([len(row.references[0].split()) for row in labelled_sets()[name]])
    return 5 * round(1.5 * mean / 5)


def is_held_out(example):
    """The fixed tenth that no shipped model trains on."""
    return zlib.crc32(example.text.encode()) % 10 == 0


def source(name):
    return name.partition(".")[0]


def groups(names):
    """All the sets, and then those of each genre."""
    by_genre = {
        genre: [name for name in names if source(name) in sources.split()]
        for genre, sources in GENRES.items()
    }
    return {"All sets": list(names), **by_genre}


def summaries(rows, **options):
    found = summarize_many(
        [row.text for row in rows], titles=[row.title for row in rows], **options
    )
    return [each.text for each in found]


def points(rows, **options):
    """ROUGE-1 + ROUGE-2 F1, summed over the rows."""
    scores = rouge(summaries(rows, **options), [row.references for row in rows])
    return 100 * (scores.rouge1.f1 + scores.rouge2.f1) * len(rows)


def points_by_length(name, rows, **options):
    return np.array(
        [points(rows, words=round(budget(name) * share), **options) for share in SHARES]
    )


def score_method(method, wanted=None):
    """By set, the mean points at the best of the four lengths."""
    sets = {name: list(filter(wanted, rows)) for name, rows in labelled_sets().items()}
    return {
        name: points_by_length(name, rows, method=method).max() / len(rows)
        for name, rows in sets.items()
        if rows
    }


def _is_tested(fold, name, at):
    return at % 3 == fold if isinstance(fold, int) else source(name) in fold.split()


def score_fold(fold):
    """Fits a model without a third of each set, or without some sources, and scores those rows.

    For each set: its points at each length, and then with no length given.
    """
    training, testing = headline_sets(), {}
    for name, rows in labelled_sets().items():
        training.append([row for at, row in enumerate(rows) if not _is_tested(fold, name, at)])
        testing[name] = [row for at, row in enumerate(rows) if _is_tested(fold, name, at)]
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        save_model(fit(list(filter(None, training))), file)
        file.flush()
        return {
            name: np.append(
                points_by_length(name, rows, model=file.name), points(rows, model=file.name)
            )
            for name, rows in testing.items()
            if rows
        }


def score_unseen(folds):
    """By set, the mean points at the best length and with none, from models blind to each row."""
    with ProcessPoolExecutor() as pool:
        scored = list(pool.map(score_fold, folds))
    means = {
        name: sum(fold.get(name, 0) for fold in scored) / len(rows)
        for name, rows in labelled_sets().items()
    }
    return {name: each[:-1].max() for name, each in means.items()}, {
        name: each[-1] for name, each in means.items()
    }


def mean(scores, names):
    return np.exp(np.mean([np.log(scores[name]) for name in names]))


def best_classic(classic, names):
    """The one method that does best on these sets, and its geometric mean."""
    return max(((method, mean(classic[method], names)) for method in CLASSIC), key=lambda x: x[1])
