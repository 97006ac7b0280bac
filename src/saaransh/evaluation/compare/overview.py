"""The one table of methods by languages."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from saaransh.evaluation.compare.comparison import Comparison, Row
from saaransh.evaluation.compare.grid import SEEN, SEEN_KEY, Entry, Grid, measure_name, score_text
from saaransh.evaluation.scores import LABELS

_SHOWN = ("rouge1", "rouge2", "rouge4", "rougeL", "bertscore")


class _Column(NamedTuple):
    title: str
    contests: list[list[Row]]


def overview(tables: Sequence[Comparison], measure: str) -> Grid:
    """A block of rows for each metric, and within a sweep for each length."""
    columns = _columns(tables)
    blocks = []
    for metric in (name for name in _SHOWN if name in tables[0].rows[0].cells):
        for contests in zip(*(column.contests for column in columns), strict=True):
            labels = [
                (Entry(LABELS[metric] * (not at)), Entry(system.name), Entry(system.length))
                for at, system in enumerate(row.run.system for row in contests[0])
            ]
            scores = zip(*(_scores(rows, metric, measure) for rows in contests), strict=True)
            blocks.append([[*left, *right] for left, right in zip(labels, scores, strict=True)])
    title = f"Methods by languages: mean {measure_name(measure)}, with the best marked"
    title += " at each length" * (len(columns[0].contests) > 1)
    if any(row.seen for table in tables for row in table.rows):
        title += f"{SEEN_KEY}, and is not ranked"
    if any(table.uneven_lengths() for table in tables if table.is_one_language):
        title += ". Mean lengths differ by over 10%"
    header = ["Metric", "Method", "Length", *(column.title for column in columns)]
    return Grid(title, header, blocks, labels=3)


def _columns(tables: Sequence[Comparison]) -> list[_Column]:
    shown = [table for table in tables if table.is_one_language]
    files_with = Counter(table.lang for table in shown)
    return [
        _Column(
            table.lang + f" ({table.experiment.dataset.name})" * (files_with[table.lang] > 1),
            table.contests(),
        )
        for table in shown
    ]


def _scores(rows: list[Row], metric: str, measure: str) -> list[Entry]:
    """Scores that print alike are tied."""
    texts = [score_text(getattr(row.cells[metric], measure)) for row in rows]
    best = max(float(text) for text, row in zip(texts, rows, strict=True) if not row.seen)
    return [
        Entry(SEEN + text) if row.seen else Entry(text, is_best=float(text) == best > 0)
        for text, row in zip(texts, rows, strict=True)
    ]
