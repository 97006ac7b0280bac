"""The recipes of docs/library.md, run as printed, and that page's list of names."""

import csv
import re
from pathlib import Path

import pytest

import saaransh
from saaransh.methods import METHODS
from saaransh.options import declared

PAGE = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")


def recipe(module):
    blocks = re.findall(r"```python\n(.*?)```", PAGE.partition("## Recipes")[2], re.DOTALL)
    (block,) = (block for block in blocks if block.split()[1] == module)
    return block


@pytest.mark.parametrize(
    ("module", "read"),
    [
        ("pandas", lambda names: names["frame"].to_dict("list")["summary"]),
        ("polars", lambda names: names["frame"]["summary"]),
        ("datasets", lambda names: names["dataset"]["summary"]),
    ],
)
def test_a_recipe_equals_single_calls(module, read, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    library = pytest.importorskip(module)
    if module == "datasets":
        monkeypatch.setattr(library.config, "HF_HUB_OFFLINE", True)
        monkeypatch.setattr(library.config, "HF_DATASETS_CACHE", tmp_path)
    # The empty rows fill the first batch of `datasets`.
    rows = [("", "")] * 1000 + [*samples.values(), ("", samples["hi"][1]), ("A title", "")]
    with open("test.csv", "w", encoding="utf-8", newline="") as file:
        numbered = [(at, *row) for at, row in enumerate(rows)]
        csv.writer(file).writerows([("id", "Heading", "Article"), *numbered])
    names = {}
    exec(recipe(module), names)
    summaries = [summary if isinstance(summary, str) else None for summary in read(names)]
    assert summaries == [
        saaransh.summarize(text, title=title, words=40).text if text else None
        for title, text in rows
    ]


def test_the_page_names_everything_public():
    names = (*saaransh.__all__, *declared(), *METHODS)
    assert [name for name in names if not re.search(f"`{name}[`(]", PAGE)] == []
