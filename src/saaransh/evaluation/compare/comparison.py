"""An experiment's means, intervals and tests, for each language and article length."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from saaransh.arrays import Floats, Ints, where
from saaransh.evaluation.compare.experiment import Experiment, Run, count_words
from saaransh.evaluation.compare.systems import LEAD
from saaransh.evaluation.resampling import intervals, paired_p_values

ALL = "all"
_UNEVEN = 1.1  # the longest mean length over the shortest
_SHORTEST_OF_BAND = {"under 250": 0, "250 to 499": 250, "500 to 999": 500, "1000 or more": 1000}


class Cell(NamedTuple):
    """One system by one metric. All but the first two are about F1."""

    precision: float
    recall: float
    f1: float
    f1_low: float
    f1_high: float
    vs_lead: float | None  # `vs_baseline`, where the baseline is `lead`
    p_value: float | None
    vs_baseline: float | None


class Row(NamedTuple):
    run: Run
    baseline: Run | None
    words: float
    seen: int  # articles that its model was trained on
    cells: dict[str, Cell]

    def facts(self) -> dict[str, Any]:
        return {
            "method": self.run.system.name,
            "length": self.run.system.length,
            "words": self.words,
            "articles_per_second": self.run.articles_per_second,
            "seen": self.seen,
            "baseline": self.baseline and self.baseline.system.name,
            "baseline_length": self.baseline and self.baseline.system.length,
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

    @property
    def is_one_language(self) -> bool:
        """Whether it has all of a file's articles in one language."""
        return self.band == ALL and self.lang != ALL

    def contests(self) -> list[list[Row]]:
        """The rows that are ranked together: all, or in a sweep each length's with the outside."""
        rows = [row for row in self.rows if not row.run.system.is_ceiling]
        if not self.experiment.is_sweep:
            return [rows]
        lengths = [row.run.system.length for row in self.rows if row.run.system.is_ceiling]
        return [
            [row for row in rows if row.run.system.is_outside or row.run.system.length == length]
            for length in lengths
        ]

    def uneven_lengths(self) -> list[tuple[Row, Row]]:
        """The shortest and the longest row of each contest where they are over 10% apart."""
        ordered = [sorted(rows, key=lambda row: row.words) for rows in self.contests()]
        return [(r[0], r[-1]) for r in ordered if round(r[-1].words - _UNEVEN * r[0].words, 9) > 0]

    def facts(self) -> dict[str, Any]:
        return {
            "file": self.experiment.dataset.name,
            "lang": self.lang,
            "article_words": self.band,
            "articles": len(self.example),
            "reference_words": self.reference_words,
            "lengths_differ": bool(self.uneven_lengths()),
        }


def comparisons(experiment: Experiment, by_length: bool = False) -> Iterator[Comparison]:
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
                rows = [_row(run, baseline_of(run, experiment), example) for run in experiment.runs]
                yield Comparison(experiment, lang, name, example, rows)


def baseline_of(run: Run, experiment: Experiment) -> Run | None:
    """The baseline at the same length setting or, with none, the nearest in mean length."""
    if run.system.is_baseline or run.system.is_ceiling:
        return None
    return min(
        (other for other in experiment.runs if other.system.is_baseline),
        key=lambda other: (
            other.system.length != run.system.length,
            abs(other.words.mean() - run.words.mean()),
        ),
    )


def _row(run: Run, baseline: Run | None, example: Ints) -> Row:
    def values(run: Run) -> Floats:
        return np.array(list(run.scores.values()))[:, :, example]

    ours = values(run)
    tests: list[tuple[float | None, ...]] = [(None, None, None)] * len(ours)
    if baseline is not None:
        gains = ours[:, 2] - values(baseline)[:, 2]
        tests = [
            (gain if baseline.system.name == LEAD else None, p_value, gain)
            for gain, p_value in zip(
                gains.mean(axis=1).tolist(), paired_p_values(gains), strict=True
            )
        ]
    columns = zip(run.scores, ours.mean(axis=2).tolist(), intervals(ours[:, 2]), tests, strict=True)
    cells = {name: Cell._make((*means, *bounds, *test)) for name, means, bounds, test in columns}
    return Row(run, baseline, float(run.words[example].mean()), int(run.seen[example].sum()), cells)
