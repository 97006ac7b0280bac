"""An experiment's means, intervals and tests, for each language and article length."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from saaransh.arrays import Floats, Ints, where
from saaransh.evaluation.compare.experiment import Experiment, Run, count_words
from saaransh.evaluation.compare.systems import BASELINE, CEILING
from saaransh.evaluation.resampling import intervals, paired_p_values

ALL = "all"
_SHORTEST_OF_BAND = {"under 250": 0, "250 to 499": 250, "500 to 999": 500, "1000 or more": 1000}


class Cell(NamedTuple):
    """One system by one metric. All but the first two are about F1."""

    precision: float
    recall: float
    f1: float
    f1_low: float
    f1_high: float
    vs_lead: float | None
    p_value: float | None


class Row(NamedTuple):
    run: Run
    baseline: Run | None  # `lead` at the same length
    words: float
    cells: dict[str, Cell]

    def facts(self) -> dict[str, Any]:
        return {
            "method": self.run.system.name,
            "length": self.run.system.length,
            "words": self.words,
            "articles_per_second": self.run.articles_per_second,
        }


@dataclass(frozen=True)
class Comparison:
    """One table: every system over some of a file's articles."""

    experiment: Experiment
    lang: str
    band: str  # of article length, in words
    example: Ints  # the articles it covers
    rows: list[Row]

    @property
    def reference_words(self) -> float:
        examples = self.experiment.dataset.examples
        texts = [text for at in self.example.tolist() for text in examples[at].references]
        return float(count_words(texts).mean())

    def facts(self) -> dict[str, Any]:
        return {
            "file": self.experiment.dataset.name,
            "lang": self.lang,
            "article_words": self.band,
            "articles": len(self.example),
            "reference_words": self.reference_words,
        }


def compare(experiment: Experiment, by_length: bool = False) -> Iterator[Comparison]:
    """A table a language, the commonest first, after one of the whole file if it mixes them."""
    langs = np.array(experiment.langs)
    groups = {lang: langs == lang for lang, _ in Counter(experiment.langs).most_common()}
    if len(groups) > 1:
        groups = {ALL: np.ones(len(langs), np.bool_)} | groups
    bands = {ALL: np.ones(len(langs), np.bool_)}
    if by_length:
        words = count_words([example.text for example in experiment.dataset.examples])
        band = np.digitize(words, list(_SHORTEST_OF_BAND.values()))
        bands |= {name: band == number for number, name in enumerate(_SHORTEST_OF_BAND, 1)}
    for lang, in_lang in groups.items():
        for name, in_band in bands.items():
            if len(example := where(in_lang & in_band)):
                rows = [_row(run, _baseline(run, experiment), example) for run in experiment.runs]
                yield Comparison(experiment, lang, name, example, rows)


def _baseline(run: Run, experiment: Experiment) -> Run | None:
    if run.system.name in (BASELINE, CEILING):
        return None
    return next(other for other in experiment.runs if other.system.length == run.system.length)


def _row(run: Run, baseline: Run | None, example: Ints) -> Row:
    def values(run: Run) -> Floats:
        return np.array(list(run.scores.values()))[:, :, example]

    ours = values(run)
    tests: list[tuple[float | None, float | None]] = [(None, None)] * len(ours)
    if baseline is not None:
        gain = ours[:, 2] - values(baseline)[:, 2]
        tests = list(zip(gain.mean(axis=1).tolist(), paired_p_values(gain), strict=True))
    columns = zip(run.scores, ours.mean(axis=2).tolist(), intervals(ours[:, 2]), tests, strict=True)
    cells = {name: Cell._make((*means, *bounds, *test)) for name, means, bounds, test in columns}
    return Row(run, baseline, float(run.words[example].mean()), cells)
