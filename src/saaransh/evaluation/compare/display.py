"""Comparisons as text, Markdown, LaTeX, CSV rows or JSON."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from tabulate import LATEX_ESCAPE_RULES, tabulate

from saaransh.evaluation.compare.comparison import ALL, Cell, Comparison, Row
from saaransh.evaluation.compare.experiment import Experiment
from saaransh.evaluation.scores import LABELS

_TESTED = ("rouge1", "rouge2")
_STYLES = {"text": "simple", "markdown": "pipe", "latex": "latex_booktabs"}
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


def grid(table: Comparison, measure: str, style: str) -> str:
    """The table alone, in one of tabulate's styles."""
    header = ["Method", "Length", *(_short(name) for name in table.rows[0].cells)]
    header += ["Words", "Articles/s", *(f"{_short(name)} vs lead" for name in _TESTED)]
    body = [_line(row, measure) for row in table.rows]
    align = ["left", "left"] + ["right"] * (len(header) - 2)
    return tabulate(body, header, style, colalign=align, disable_numparse=True)


def _short(metric: str) -> str:
    return LABELS[metric].replace("ROUGE", "R")


def _line(row: Row, measure: str) -> list[str]:
    speed = row.run.articles_per_second
    return [
        row.run.system.name,
        row.run.system.length,
        *(f"{getattr(cell, measure):.4f}" for cell in row.cells.values()),
        f"{row.words:.1f}",
        "" if speed is None else f"{speed:,.{0 if speed >= 10 else 1}f}",
        *(_test(row.cells[name]) for name in _TESTED),
    ]


def _test(cell: Cell) -> str:
    if cell.vs_lead is None or cell.p_value is None:
        return ""
    return f"{cell.vs_lead:+.4f} " + (
        "p<0.001" if cell.p_value < 0.001 else f"p={cell.p_value:.3f}"
    )


def notes(experiments: Sequence[Experiment], measure: str) -> Iterator[str]:
    """What a reader needs in order to trust the tables."""
    for experiment in experiments:
        name, kept, missing, repeated, unusable = experiment.dataset
        rows = len(kept) + missing + repeated + len(unusable)
        yield (
            f"{name}: kept {len(kept):,} of {rows:,} rows; dropped "
            f"{missing:,} with a missing and {repeated:,} with a repeated article or summary."
        )
        yield from experiment.dataset.tell_unusable()
        if experiment.bertscore_truncated is not None:
            yield (
                f"{name}: {experiment.bertscore_truncated:,} of "
                f"{len(kept) * len(experiment.runs):,} pairs were longer than "
                "BERTScore's model reads."
            )
    yield (
        f"Scores are mean {measure.replace('f1', 'F1')}. 'vs lead' is the difference in F1 from "
        "lead at the same length setting, with a two-sided paired randomization test."
    )
    if len({run.system.length for run in experiments[0].runs[:-1]}) > 1:
        yield (
            "Each method ran at its own default length. Length moves ROUGE, so compare only rows "
            "with the same Length, or give all methods one, such as --words 75."
        )
    yield (
        "The ceiling is a greedy extract chosen by looking at the reference. "
        "Speed is over the whole file, in one process."
    )
    yield from dict.fromkeys(f"Signature: {experiment.signature}" for experiment in experiments)


def as_document(
    experiments: Sequence[Experiment], tables: Sequence[Comparison], measure: str, form: str
) -> str:
    parts = [(caption(table), grid(table, measure, _STYLES[form])) for table in tables]
    remarks = list(notes(experiments, measure))
    if form == "latex":
        blocks = [_latex_table(*part) for part in parts]
        ending = [_wrap(remark, "% ", "%   ") for remark in remarks]
    elif form == "markdown":
        blocks = [f"### {_markdown(title)}\n\n{body}" for title, body in parts]
        ending = [f"- {_markdown(remark)}" for remark in remarks]
    else:
        blocks = [f"{title}\n\n{body}" for title, body in parts]
        ending = [_wrap(remark, "", "  ") for remark in remarks]
    return "\n\n".join([*blocks, "\n".join(ending)])


def _wrap(text: str, first: str, rest: str) -> str:
    return textwrap.fill(
        text,
        _LINE,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]]", r"\\\g<0>", text)


def _latex_table(title: str, body: str) -> str:
    title = title.translate(str.maketrans(LATEX_ESCAPE_RULES))
    return (
        f"\\begin{{table*}}\n\\centering\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}\n"
        f"\\caption{{{title}}}\n{body}\n\\end{{table*}}"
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
        "notes": list(notes(experiments, "f1")),
    }
