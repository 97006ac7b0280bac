"""A table of plain text, and how each format writes it. What a user named stays text in all."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from tabulate import LATEX_ESCAPE_RULES, tabulate

SEEN = "†"
SEEN_KEY = f". {SEEN} has seen some of these rows in training"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_<>\[\]|~$]|&(?=#?\w+;)")
# A bracket or a star that opens a row would be read as part of the \\ before it.
_LATEX = str.maketrans(
    LATEX_ESCAPE_RULES
    | {sign: f"{{{sign}}}" for sign in "[]*`"}
    | {"|": r"\textbar{}", "_": r"\_", SEEN: r"\dag{}"}
)
# Shrinks a table that is too wide, in a document that has graphicx.
_LATEX_FITTED = (
    r"\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi"
    r"\usebox0"
)


class Entry(NamedTuple):
    text: str
    is_best: bool = False


class Grid(NamedTuple):
    title: str
    header: list[str]
    blocks: list[list[list[Entry]]]  # of rows
    labels: int  # how many columns come before the numbers


def measure_name(measure: str) -> str:
    return measure.replace("f1", "F1")


def score_text(score: float) -> str:
    return f"{score:.4f}"


def as_text(grid: Grid) -> str:
    return f"{grid.title}\n\n{_tabulated(grid, 'simple', str, '*{}')}"


def as_markdown(grid: Grid) -> str:
    return f"### {markdown_text(grid.title)}\n\n{_tabulated(grid, 'pipe', markdown_text, '**{}**')}"


def as_html(grid: Grid) -> str:
    body = _tabulated(grid, "unsafehtml", html.escape, "<strong>{}</strong>")
    body = re.sub(" +</td>", "</td>", body)  # so that the style can tell an empty cell
    return f'<h2>{html.escape(grid.title)}</h2>\n<div class="scroll">{body}</div>'


def as_latex(grid: Grid) -> str:
    blocks = [[list(map(_latex_text, grid.header))]]
    blocks += [_written(block, _latex_text, r"\textbf{{{}}}") for block in grid.blocks]
    body = "\\midrule\n".join("".join(f"{' & '.join(row)} \\\\\n" for row in b) for b in blocks)
    return (
        "\\begin{table*}\n\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}\n"
        f"\\caption{{{_latex_text(grid.title)}}}\n"
        f"\\sbox0{{\\begin{{tabular}}{{{''.join(side[0] for side in _sides(grid))}}}\n"
        f"\\toprule\n{body}\\bottomrule\n\\end{{tabular}}}}\n{_LATEX_FITTED}\n\\end{{table*}}"
    )


def markdown_text(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", _one_line(text))


def _latex_text(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", _one_line(text).translate(_LATEX))


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


def _sides(grid: Grid) -> list[str]:
    return ["left"] * grid.labels + ["right"] * (len(grid.header) - grid.labels)


def _written(rows: list[list[Entry]], escape: Callable[[str], str], best: str) -> list[list[str]]:
    return [[(best if is_best else "{}").format(escape(t)) for t, is_best in row] for row in rows]


def _tabulated(grid: Grid, style: str, escape: Callable[[str], str], best: str) -> str:
    body = [row for block in grid.blocks for row in _written(block, escape, best)]
    header = list(map(escape, grid.header))
    return tabulate(body, header, style, colalign=_sides(grid), disable_numparse=True)
