"""A batch that 0.1.0 was killed in: `batch articles.csv.gz -o summaries.csv --words 12`."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from saaransh import summarize_many
from saaransh.files.tables import Table

STORED = Path(__file__).parent
COMMAND = ("batch", "articles.csv.gz", "-o", "summaries.csv", "--jobs", 1, "--resume", "--words")


@pytest.fixture
def saved(tmp_path):
    """The id and summary of each finished row."""
    for name in ("articles.csv.gz", "summaries.csv.partial"):
        shutil.copy(STORED / name, tmp_path)
    _, *lines = (tmp_path / "summaries.csv.partial").read_bytes().splitlines(keepends=True)
    return [entry[3] for line in lines if line.endswith(b"\n") for entry in json.loads(line)]


def test_its_finished_rows_are_kept_and_the_rest_are_finished(run, tmp_path, saved):
    done = run(*COMMAND, 12)
    rows = list(Table(tmp_path / "articles.csv.gz"))
    rest = rows[len(saved) :]
    summaries = summarize_many([row.text for row in rest], words=12)
    with open(tmp_path / "summaries.csv", encoding="utf-8", newline="") as file:
        _, *written = csv.reader(file)
    assert saved and rest
    assert written == saved + [[row.id, s.text] for row, s in zip(rest, summaries, strict=True)]
    assert f"({len(saved)} from the earlier run)" in done.stderr
    assert "two versions of Saaransh, 0.1.0 and" in done.stderr
    assert "1 row had no article and got an empty summary: line 5." in done.stderr
    assert not (tmp_path / "summaries.csv.partial").exists()


def test_other_options_are_still_refused(run, tmp_path, saved):
    assert "the options changed" in run(*COMMAND, 13).stderr
    journal = "summaries.csv.partial"
    assert (tmp_path / journal).read_bytes() == (STORED / journal).read_bytes()
