import random
import re
import shutil
import unicodedata

import numpy as np
import pytest

from saaransh import split_sentences, summarize
from saaransh.evaluation import seen
from saaransh.evaluation.compare.study import compare
from saaransh.evaluation.dataset import Example
from saaransh.files.output import write_table
from saaransh.model.storage import shipped_path

SHIPPED = {"method": "coverage"}


def row(text, summary="A gist."):
    return Example("", "", text, [summary], "")


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Makes these rows the ones that the shipped model has seen."""
    monkeypatch.setattr(seen, "SHIPPED_ROWS", str(tmp_path / "seen.npy"))
    return lambda rows: seen.record_shipped_rows([rows])


def test_a_row_is_known_however_it_was_saved(samples, ship):
    rng, texts = random.Random(3), [text for _, text in samples.values()]
    ship(list(map(row, texts[::2])))
    for form in ("NFC", "NFD", "NFKC"):
        spaced = (
            re.sub(r"\s", lambda _: rng.choice(["\r\n", "  ", "\xa0", " \u200b"]), t) for t in texts
        )
        copies = [row(unicodedata.normalize(form, f"\ufeff{text} "), "Other.") for text in spaced]
        found = seen.seen_by(SHIPPED, seen.row_hashes(copies))
        assert found.tolist() == [at % 2 == 0 for at in range(len(texts))]


def test_a_cut_copy_is_known_by_its_summary(samples, ship):
    text = samples["hi"][1]
    ship([row(text[:800])])
    hashes = seen.row_hashes([row(text), row(text, "Another."), row(text[300:])])
    assert seen.seen_by(SHIPPED, hashes).tolist() == [True, False, False]
    assert not seen.seen_by({"method": "paper"}, hashes).any()


def test_a_copy_of_the_shipped_model_has_seen_its_rows(ship, tmp_path):
    ship([row("Rain fell.")])
    copy = shutil.copy(shipped_path("coverage"), tmp_path)
    assert seen.seen_by(SHIPPED | {"model": copy}, seen.row_hashes([row("Rain fell.")])).all()


def test_hashes_never_change():
    assert seen.row_hashes([row("नदी बही। Rain fell.")]).tolist() == [
        [16056814493309034490, 4532915594289668216]
    ]


def test_the_shipped_list_is_there():
    assert len(np.load(seen.SHIPPED_ROWS)) > 20_000


def test_the_shipped_list_has_the_corpus(corpus):
    rows = [
        row(r["text"], r["summary"]) for rows in corpus.sets("labelled").values() for r in rows[:3]
    ]
    assert seen.seen_by(SHIPPED, seen.row_hashes(rows)).all()


def test_a_model_does_not_win_a_language_whose_rows_it_has_seen(samples, ship, tmp_path):
    texts = [samples[lang][1] for lang in ("hi", "ta")]
    # References that the model matches exactly, and that lead does not.
    texts = [" ".join(each.text for each in reversed(split_sentences(text))) for text in texts]
    rows = [[text, summarize(text, words=30).text] for text in texts]
    write_table(tmp_path / "t.csv", ["text", "summary"], rows)
    ship([row(texts[0])])
    study = compare(tmp_path / "t.csv", methods="coverage", words=30)
    assert [table["methods"][1]["seen"] for table in study.to_dict()["tables"]] == [1, 1, 0]
    assert "shipped model of coverage has seen 1 of these 2 rows" in " ".join(study.notes())
    assert re.search(r"coverage .* †1\.0000 \| +\*\*1\.0000\*\*", study.render("markdown"))
    assert r"\dag{}1.0000 & \textbf{1.0000}" in study.render("latex")
