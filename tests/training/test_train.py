import re
from pathlib import Path

import pytest

from saaransh import split_sentences, summarize
from saaransh.cli import train
from saaransh.evaluation import seen
from saaransh.evaluation.compare.study import compare
from saaransh.evaluation.dataset import Dataset, Example, clean
from saaransh.training import trial

pytest.importorskip("sklearn")
OLD_MODEL = Path(__file__).parents[1] / "stored" / "coverage-format-1.npz"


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

    study = compare(tmp_path / "labelled.csv", methods=[], systems={"one": tmp_path / "one.npz"})
    assert "the model of one has seen 64 of these 80 rows" in " ".join(study.notes())


@pytest.mark.parametrize("has_seen", [False, True])
def test_the_shipped_model_wins_only_on_unseen_rows(
    samples, has_seen, tmp_path, monkeypatch, capsys
):
    texts = [" ".join(s.text for s in reversed(split_sentences(t))) for _, t in samples.values()]
    rows = [Example("", "", text, [summarize(text, words=30).text], "") for text in texts]
    monkeypatch.setattr(seen, "SHIPPED_ROWS", str(tmp_path / "seen.npy"))
    monkeypatch.setattr(train, "suited_cap", lambda _: 30)
    seen.record_shipped_rows([rows[:2] * has_seen])
    train._report(trial.Split("t.csv", rows, rows, 0), "coverage", str(OLD_MODEL), "")
    said = capsys.readouterr().err
    assert ("shipped model has seen 2 of these 13 rows" in said) == has_seen
    assert ("shipped coverage did better" in said) != has_seen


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
