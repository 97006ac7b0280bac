"""The ROUGE packages. Each function gives (precision, recall, F1) for each pair and metric."""

import sys

from timing import best_seconds

METRICS = ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum"]


def _google_style(scorer, candidates, references):
    pairs = zip(references, candidates, strict=True)
    return [[tuple(score) for score in scorer.score(*pair).values()] for pair in pairs]


def rouge_score(candidates, references, metrics=METRICS):
    from rouge_score.rouge_scorer import RougeScorer

    return _google_style(RougeScorer(metrics), candidates, references)


def multilingual_rouge(candidates, references, metrics=METRICS):
    from multilingual_rouge.rouge_scorer import RougeScorer

    return _google_style(RougeScorer(metrics), candidates, references)


def pypi_rouge(candidates, references, metrics=METRICS):
    from rouge import Rouge

    sys.setrecursionlimit(20_000)
    names = [f"rouge-{metric[5].lower()}" for metric in metrics]
    scores = Rouge(list(dict.fromkeys(names))).get_scores(candidates, references)
    return [[tuple(pair[name][part] for part in "prf") for name in names] for pair in scores]


def seconds(package, candidates, references):
    """For ROUGE-1, -2, -4 and -L, after a call that pays for the imports."""
    score = globals()[package]
    score(candidates[:1], references[:1])
    return best_seconds(lambda: score(candidates, references, METRICS[:4]), repeats=1)
