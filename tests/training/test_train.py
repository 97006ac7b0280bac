import re

import pytest

from saaransh.evaluation.dataset import Dataset, Example, clean
from saaransh.training import trial

pytest.importorskip("sklearn")


def test_it_learns_a_house_style_and_repeats_itself(run, labelled, tmp_path):
    done = run("train", labelled(), "-o", "one.npz")
    rouge1 = {
        name: float(f1) for name, f1 in re.findall(r"^(\S.*?) +(\d\.\d+) ", done.stdout, re.M)
    }
    assert "16 held-out rows" in done.stdout
    assert rouge1["one.npz"] > max(rouge1["lead"], rouge1["shipped coverage"]) + 0.3

    run("train", "labelled.csv", "-o", "two.npz")
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    assert run("batch", "labelled.csv", "-o", "out.csv", "--model", "one.npz").returncode == 0


@pytest.mark.parametrize(
    ("table", "output", "cause"),
    [
        ({"rows": 20}, "m.npz", "Too few rows to train on: 20"),
        ({"header": ("Article", "Notes")}, "m.npz", "summary"),
        ({}, "labelled.csv", "also an input"),
        ({}, "nowhere/m.npz", "folder does not exist"),
    ],
)
def test_bad_input_gets_one_line(run, labelled, tmp_path, table, output, cause):
    done = run("train", labelled(**table), "-o", output)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
    assert not (tmp_path / "m.npz").exists()


def test_no_held_out_article_is_trained_on(monkeypatch):
    monkeypatch.setattr(trial, "MAX_TRAINING_CHARS", 1000)
    rows = [Example(str(n), "", f"Article {n:04}", [f"Gist {n}"], "") for n in range(150)]
    splits = trial.split_rows([Dataset("a", rows[:100], 0, 0), Dataset("b", rows[50:], 0, 0)], 0)
    training = {row.text for split in splits for row in split.training}
    assert not training & {row.text for split in splits for row in split.held_out}
    assert [(len(s.training), len(s.held_out), s.unused) for s in splits] == [
        (41, 20, 39),
        (40, 10, 0),
    ]


def test_an_article_of_only_entities_counts_as_missing():
    rows = [Example("1", "", "&nbsp;", ["Gist"], ""), Example("2", "", "Rain fell.", ["Rain"], "")]
    assert clean("a", rows).missing == 1


def test_a_large_table_gets_the_room_that_small_ones_leave(monkeypatch):
    monkeypatch.setattr(trial, "MAX_TRAINING_CHARS", 1200)
    rows = [Example(str(n), "", f"Article {n:04}", [f"Gist {n}"], "") for n in range(110)]
    splits = trial.split_rows([Dataset("a", rows[:10], 0, 0), Dataset("b", rows[10:], 0, 0)], 0)
    assert [split.unused for split in splits] == [0, 0]
