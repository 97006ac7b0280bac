"""Comparisons as text, Markdown, LaTeX, CSV rows or JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from saaransh.evaluation.compare import grid
from saaransh.evaluation.compare.comparison import ALL, Cell, Comparison, Row
from saaransh.evaluation.compare.experiment import Experiment
from saaransh.evaluation.compare.grid import SEEN, SEEN_KEY, Entry, Grid, score_text
from saaransh.evaluation.compare.notes import notes
from saaransh.evaluation.compare.overview import overview
from saaransh.evaluation.scores import LABELS

FORMS = {"text": grid.as_text, "markdown": grid.as_markdown, "latex": grid.as_latex}
_TESTED = ("rouge1", "rouge2", "bertscore")
_LINE = 100


def caption(table: Comparison) -> str:
    facts = table.facts()
    lang = "all languages" if table.lang == ALL else table.lang
    band = "" if table.band == ALL else f" of {table.band} words"
    articles = f"{facts['articles']:,} article{'s' * (facts['articles'] != 1)}"
    return (
        f"{facts['file']}, {lang}: {articles}{band}; "
        f"references average {facts['reference_words']:.0f} words"
    )


def detail(table: Comparison, measure: str) -> Grid:
    """Every system by every metric, with lengths, speeds and tests."""
    metrics, baseline = table.rows[0].cells, table.experiment.baseline.name
    header = ["Method", "Length", *map(_short, metrics), "Words", "Articles/s"]
    header += [f"{_short(name)} vs {baseline}" for name in _TESTED if name in metrics]
    body = [list(map(Entry, _line(row, measure))) for row in table.rows]
    title = caption(table) + SEEN_KEY * any(row.seen for row in table.rows)
    return Grid(title, header, [body], labels=2)


def marked_name(row: Row) -> str:
    return row.run.system.name + f" {SEEN}" * bool(row.seen)


def _short(metric: str) -> str:
    return LABELS[metric].replace("ROUGE", "R")


def _line(row: Row, measure: str) -> list[str]:
    speed = row.run.articles_per_second
    return [
        marked_name(row),
        row.run.system.length,
        *(score_text(getattr(cell, measure)) for cell in row.cells.values()),
        f"{row.words:.1f}",
        "" if speed is None else f"{speed:,.{0 if speed >= 10 else 1}f}",
        *(_test(row.cells[name]) for name in _TESTED if name in row.cells),
    ]


def _test(cell: Cell) -> str:
    if cell.vs_baseline is None or cell.p_value is None:
        return ""
    return f"{cell.vs_baseline:+.4f} " + (
        "p<0.001" if cell.p_value < 0.001 else f"p={cell.p_value:.3f}"
    )


def as_document(
    experiments: Sequence[Experiment], tables: Sequence[Comparison], measure: str, form: str
) -> str:
    grids = [detail(table, measure) for table in tables]
    # On a terminal, an overview of one column would only repeat the table above it.
    if form != "text" or sum(table.is_one_language for table in tables) > 1:
        grids.append(overview(tables, measure))
    written, remarks = list(map(FORMS[form], grids)), list(notes(experiments, tables, measure))
    if form == "latex":
        if not all(map(str.isascii, written)):
            remarks.append("A name in another script than Latin needs XeLaTeX and a font for it.")
        ending = [_wrap(remark, "% ", "%   ") for remark in remarks]
    elif form == "markdown":
        ending = [f"- {grid.markdown_text(remark)}" for remark in remarks]
    else:
        ending = [_wrap(remark, "", "  ") for remark in remarks]
    return "\n\n".join([*written, "\n".join(ending)])


def _wrap(text: str, first: str, rest: str) -> str:
    return textwrap.fill(
        text,
        _LINE,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def as_records(tables: Sequence[Comparison]) -> Iterator[dict[str, Any]]:
    """A flat record for each row of each table."""
    for table in tables:
        facts = table.facts()
        for row in table.rows:
            cells = {
                f"{metric}_{name}": value
                for metric, cell in row.cells.items()
                for name, value in cell._asdict().items()
            }
            yield facts | row.facts() | cells | {"signature": table.experiment.signature}


def as_json(experiments: Sequence[Experiment], tables: Sequence[Comparison]) -> dict[str, Any]:
    def methods(table: Comparison) -> list[dict[str, Any]]:
        return [
            row.facts() | {metric: cell._asdict() for metric, cell in row.cells.items()}
            for row in table.rows
        ]

    files = [
        {
            "file": experiment.dataset.name,
            "kept": len(experiment.dataset.examples),
            "missing": experiment.dataset.missing,
            "repeated": experiment.dataset.repeated,
            "unusable": [{"id": key, "cause": why} for key, why in experiment.dataset.unusable],
            "bertscore_truncated": experiment.bertscore_truncated,
            "signature": experiment.signature,
        }
        for experiment in experiments
    ]
    return {
        "files": files,
        "tables": [table.facts() | {"methods": methods(table)} for table in tables],
        "notes": list(notes(experiments, tables, "f1")),
    }
