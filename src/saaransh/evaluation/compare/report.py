"""A comparison as one HTML page that loads nothing and runs no script."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

import numpy as np

from saaransh.arrays import Floats
from saaransh.evaluation.compare.comparison import Comparison, Row
from saaransh.evaluation.compare.display import detail, marked_name
from saaransh.evaluation.compare.experiment import Experiment, Run
from saaransh.evaluation.compare.grid import as_html, measure_name
from saaransh.evaluation.compare.notes import notes
from saaransh.evaluation.compare.overview import overview
from saaransh.evaluation.resampling import intervals
from saaransh.evaluation.rouge import shared_spans
from saaransh.evaluation.scores import LABELS, Triple

_CHARTED = ("rouge1", "rouge2", "rougeL", "bertscore")
_EXAMPLE_QUANTILES = (0.75, 0.5, 0.25)
_SHOWN_ARTICLE_CHARS = 20_000


def render(experiments: Sequence[Experiment], tables: Sequence[Comparison], measure: str) -> str:
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    remarks = "".join(f"<li>{escape(note)}</li>" for note in notes(experiments, tables, measure))
    sections = "\n".join(_section(table, measure) for table in tables)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summarization methods compared</title>
<style>{style}</style>
<h1>Summarization methods compared</h1>
<ul class="notes">{remarks}</ul>
<section class="overview">{as_html(overview(tables, measure))}</section>
{sections}
</html>
"""


def _section(table: Comparison, measure: str) -> str:
    charts = [
        _score_chart(table, name, measure) for name in _CHARTED if name in table.rows[0].cells
    ]
    return f"""<section>
{as_html(detail(table, measure))}
<div class="charts">{"".join(charts)}{_duel_chart(table, measure)}</div>
{"".join(_examples(table, measure)) if table.is_one_language else ""}
</section>"""


def _values(run: Run, metric: str, measure: str) -> Floats:
    values: Floats = run.scores[metric][Triple._fields.index(measure)]
    return values


def _chart(title: str, bars: Iterable[tuple[Row, str, str]]) -> str:
    lines = "".join(
        f'<span>{_name(row)}</span><span class="track">{bar}</span><span>{value}</span>'
        for row, bar, value in bars
    )
    return (
        f'<figure><figcaption>{title}</figcaption><div class="bars">{lines}</div></figure>'
        if lines
        else ""
    )


def _name(row: Row) -> str:
    return f"{escape(marked_name(row))} <small>{row.run.system.length}</small>"


def _score_chart(table: Comparison, metric: str, measure: str) -> str:
    bounds = intervals(
        np.array([_values(r.run, metric, measure)[table.example] for r in table.rows])
    )
    top = max(high for _, high in bounds) or 1

    def bar(row: Row, interval: tuple[float, float]) -> tuple[Row, str, str]:
        system, mean, (low, high) = row.run.system, getattr(row.cells[metric], measure), interval
        kind = "ceiling" if system.is_ceiling else "baseline" if system.is_baseline else "method"
        whisker = f"left:{low / top:.2%};width:{(high - low) / top:.2%}"
        shapes = f'<i class="{kind}{" seen" * bool(row.seen)}" style="width:{mean / top:.2%}"></i>'
        return row, f'{shapes}<b style="{whisker}"></b>', f"{mean:.3f}"

    title = f"{LABELS[metric]} {measure_name(measure)}, with 95% intervals"
    return _chart(title, map(bar, table.rows, bounds, strict=True))


def _duel_chart(table: Comparison, measure: str) -> str:
    bars = []
    for row in table.rows:
        if row.baseline is not None:
            ours, theirs = (_values(run, "rouge1", measure) for run in (row.run, row.baseline))
            gain = (ours - theirs)[table.example]
            shares = {
                "won": np.mean(gain > 0),
                "tied": np.mean(gain == 0),
                "lost": np.mean(gain < 0),
            }
            shapes = (f'<i class="{name}" style="width:{x:.2%}"></i>' for name, x in shares.items())
            bars.append((row, "".join(shapes), " / ".join(f"{x:.0%}" for x in shares.values())))
    against = f"{escape(table.experiment.baseline.name)}, by ROUGE-1 {measure_name(measure)}"
    return _chart(f"Articles won / tied / lost against {against}", bars)


def _examples(table: Comparison, measure: str) -> Iterator[str]:
    """Articles at fixed quantiles of the mean score, so that none is picked for flattering."""
    runs = [row.run for row in table.rows if not row.run.system.is_ceiling]
    mean = np.mean([_values(run, "rouge1", measure) for run in runs], axis=0)
    ranked = table.example[mean[table.example].argsort(kind="stable")].tolist()
    yield (
        "<h3>Examples</h3><p class='notes'>At the upper quartile, median and lower quartile of "
        "the methods' mean ROUGE-1. Words that a reference shares are <mark>marked</mark>.</p>"
    )
    for at in dict.fromkeys(ranked[round(q * (len(ranked) - 1))] for q in _EXAMPLE_QUANTILES):
        yield _example(table, at, measure)


def _example(table: Comparison, at: int, measure: str) -> str:
    example = table.experiment.dataset.examples[at]

    def prose(html: str) -> str:
        return f'<p lang="{table.lang}" dir="auto">{html}</p>'

    cards = [
        f'<div class="card reference"><h5>Reference</h5>{prose(escape(text))}</div>'
        for text in example.references
    ]
    for row in table.rows:
        score = f"<small>ROUGE-1 {_values(row.run, 'rouge1', measure)[at]:.3f}</small>"
        summary = prose(_marked(row.run.summaries[at], example.references))
        cards.append(f'<div class="card"><h5><span>{_name(row)}</span>{score}</h5>{summary}</div>')
    article = example.text[:_SHOWN_ARTICLE_CHARS] + "…" * (len(example.text) > _SHOWN_ARTICLE_CHARS)
    title = f'<bdi lang="{table.lang}">{escape(example.title)}</bdi>'
    return f"""<article>
<h4><small>id {escape(example.id)}</small> {title}</h4>
<div class="cards">{"".join(cards)}</div>
<details><summary>Article</summary>{prose(escape(article))}</details>
</article>"""


def _marked(summary: str, references: list[str]) -> str:
    spans = {span for reference in references for span in shared_spans(summary, reference)[0]}
    pieces, done = list[str](), 0
    for start, end in sorted(spans):
        pieces += escape(summary[done:start]), f"<mark>{escape(summary[start:end])}</mark>"
        done = end
    return "".join([*pieces, escape(summary[done:])])
