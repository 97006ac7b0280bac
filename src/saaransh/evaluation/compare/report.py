"""A comparison as one HTML page that loads nothing and runs no script."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

import numpy as np

from saaransh.evaluation.compare.comparison import ALL, Comparison, Row
from saaransh.evaluation.compare.display import caption, grid, notes
from saaransh.evaluation.compare.experiment import Experiment
from saaransh.evaluation.compare.systems import BASELINE, CEILING
from saaransh.evaluation.rouge import shared_spans
from saaransh.evaluation.scores import LABELS

_CHARTED = ("rouge1", "rouge2", "rougeL", "bertscore")
_EXAMPLE_QUANTILES = (0.75, 0.5, 0.25)
_SHOWN_ARTICLE_CHARS = 20_000


def render(experiments: Sequence[Experiment], tables: Sequence[Comparison], measure: str) -> str:
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    remarks = "".join(f"<li>{escape(note)}</li>" for note in notes(experiments, measure))
    sections = "\n".join(_section(table, measure) for table in tables)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summarization methods compared</title>
<style>{style}</style>
<h1>Summarization methods compared</h1>
<ul class="notes">{remarks}</ul>
{sections}
</html>
"""


def _section(table: Comparison, measure: str) -> str:
    charts = [_score_chart(table, name) for name in _CHARTED if name in table.rows[0].cells]
    show_examples = table.band == ALL and table.lang != ALL
    return f"""<section>
<h2>{escape(caption(table))}</h2>
<div class="scroll">{grid(table, measure, "html")}</div>
<div class="charts">{"".join(charts)}{_duel_chart(table)}</div>
{"".join(_examples(table)) if show_examples else ""}
</section>"""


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
    return f"{escape(row.run.system.name)} <small>{row.run.system.length}</small>"


def _score_chart(table: Comparison, metric: str) -> str:
    top = max(row.cells[metric].f1_high for row in table.rows) or 1

    def bar(row: Row) -> tuple[Row, str, str]:
        cell, name = row.cells[metric], row.run.system.name
        kind = name if name in (BASELINE, CEILING) else "method"
        whisker = f"left:{cell.f1_low / top:.2%};width:{(cell.f1_high - cell.f1_low) / top:.2%}"
        shapes = (
            f'<i class="{kind}" style="width:{cell.f1 / top:.2%}"></i><b style="{whisker}"></b>'
        )
        return row, shapes, f"{cell.f1:.3f}"

    return _chart(f"{LABELS[metric]} F1, with 95% intervals", map(bar, table.rows))


def _duel_chart(table: Comparison) -> str:
    bars = []
    for row in table.rows:
        if row.baseline is not None:
            gain = (row.run.scores["rouge1"][2] - row.baseline.scores["rouge1"][2])[table.example]
            shares = {
                "won": np.mean(gain > 0),
                "tied": np.mean(gain == 0),
                "lost": np.mean(gain < 0),
            }
            shapes = (f'<i class="{name}" style="width:{x:.2%}"></i>' for name, x in shares.items())
            bars.append((row, "".join(shapes), " / ".join(f"{x:.0%}" for x in shares.values())))
    return _chart("Articles won / tied / lost against lead, by ROUGE-1 F1", bars)


def _examples(table: Comparison) -> Iterator[str]:
    """Articles at fixed quantiles of the mean score, so that none is picked for flattering."""
    mean = np.mean([row.run.scores["rouge1"][2] for row in table.rows[:-1]], axis=0)
    ranked = table.example[mean[table.example].argsort(kind="stable")].tolist()
    yield (
        "<h3>Examples</h3><p class='notes'>At the upper quartile, median and lower quartile of "
        "the methods' mean ROUGE-1. Words that a reference shares are <mark>marked</mark>.</p>"
    )
    for at in dict.fromkeys(ranked[round(q * (len(ranked) - 1))] for q in _EXAMPLE_QUANTILES):
        yield _example(table, at)


def _example(table: Comparison, at: int) -> str:
    example = table.experiment.dataset.examples[at]

    def prose(html: str) -> str:
        return f'<p lang="{table.lang}" dir="auto">{html}</p>'

    cards = [
        f'<div class="card reference"><h5>Reference</h5>{prose(escape(text))}</div>'
        for text in example.references
    ]
    for row in table.rows:
        score = f"<small>ROUGE-1 {row.run.scores['rouge1'][2, at]:.3f}</small>"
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
